package jmpp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A graph at work, with a thread for each stage: initialise it, start it, and shut it down.
 *
 * <p>If a component fails, everything stops at once. If a source fails, the sources stop and what they had read still
 * goes through. Either way, {@link #shutdown} throws the first cause.
 */
public final class Processor {
    private enum State { NEW, INITIALISED, STARTED, SHUT_DOWN }

    private final List<Stage> stages;
    private final List<Transport.Link> links;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final CountDownLatch finished;
    // Both have volatile order, so a thread that sees a failure or a state also sees all that came before it. Their
    // stores wait for the store buffer to empty, but no packet's path has one.
    private final AtomicReference<ProcessorException> failure = new AtomicReference<>();
    private volatile State state = State.NEW;

    Processor(List<Stage> stages, List<Transport.Link> links) {
        this.stages = new ArrayList<>(stages);
        // Sources open first, so that a bad input is refused before any output is overwritten.
        this.stages.sort(Comparator.comparing(stage -> stage.part instanceof Component));
        this.links = links;
        finished = new CountDownLatch(stages.size());
    }

    /** How many threads it has. */
    public int stages() {
        return stages.size();
    }

    /** Opens the files and starts the threads. No packet moves yet. */
    public synchronized void initialise() throws ProcessorException {
        advance(State.NEW, State.INITIALISED);
        for (Stage stage : stages) {
            try {
                stage.part.open();
            } catch (IOException | RuntimeException cause) {
                state = State.SHUT_DOWN;
                note(stage, cause);
                stages.forEach(this::close);
                throw failure.get();
            }
        }
        stages.forEach(stage -> threads.add(new Thread(() -> work(stage), "jmpp " + stage.name)));
        threads.forEach(Thread::start);
    }

    /** Releases the sources, and returns at once. */
    public synchronized void start() {
        advance(State.INITIALISED, State.STARTED);
        released.countDown();
    }

    /** Waits until the sources have run out and every packet is through, or until a failure has stopped it. */
    public void await() throws InterruptedException {
        if (released.getCount() > 0) {
            throw new IllegalStateException("It has not been started.");
        }
        if (!threads.isEmpty()) {
            finished.await();
        }
    }

    /** Stops the sources, lets what they have read go through, closes everything, and ends the threads. */
    public synchronized void shutdown() throws InterruptedException, ProcessorException {
        if (state == State.NEW) {
            stages.forEach(this::close);
        }
        state = State.SHUT_DOWN;
        stopSources();
        released.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
        if (failure.get() != null) {
            throw failure.get();
        }
    }

    /** The whole life cycle, for sources that run out. */
    public void run() throws InterruptedException, ProcessorException {
        initialise();
        try {
            start();
            await();
        } finally {
            shutdown();
        }
    }

    private void advance(State from, State to) {
        if (state != from) {
            throw new IllegalStateException("The order is initialise, start, shutdown, and it is " + state + ".");
        }
        state = to;
    }

    private void work(Stage stage) {
        try {
            switch (stage.part) {
                case Source source -> produce(stage, source);
                case Component component -> stage.consume(component);
            }
            if (!stage.halted) {
                stage.sendEnd();
            }
        } catch (Throwable cause) {
            note(stage, cause);
            halt();
        } finally {
            close(stage);
            finished.countDown();
        }
    }

    private void produce(Stage stage, Source source) throws InterruptedException {
        released.await();
        try {
            stage.produce(source);
        } catch (IOException | RuntimeException cause) {
            note(stage, cause);
            stopSources();
        }
    }

    private void close(Stage stage) {
        try {
            stage.part.close();
        } catch (IOException | RuntimeException cause) {
            note(stage, cause);
        }
    }

    private void note(Stage stage, Throwable cause) {
        var failed = new ProcessorException(stage.name, cause);
        if (!failure.compareAndSet(null, failed) && !(cause instanceof InterruptedException)) {
            failure.get().addSuppressed(failed);
        }
    }

    private void stopSources() {
        stages.forEach(stage -> stage.stopping = true);
    }

    private void halt() {
        stopSources();
        stages.forEach(stage -> stage.halted = true);
        links.forEach(Transport.Link::halt);
        threads.forEach(Thread::interrupt);
    }
}
