package jmpp;

/** A stage failed. The cause is what it threw. */
public final class ProcessorException extends Exception {
    private static final long serialVersionUID = 1;

    ProcessorException(String stage, Throwable cause) {
        super("The stage \"" + stage + "\" failed: " + cause, cause);
    }
}
