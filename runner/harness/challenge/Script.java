/** Takes down named values: integers, strings, and arrays of either. While timing it keeps only a digest. */
final class Script {
    private static final int MOST_TEXT = 200_000;

    private final boolean inWords;
    private final StringBuilder text = new StringBuilder();
    private long place;
    private long digest;

    Script(boolean inWords) {
        this.inWords = inWords;
    }

    void put(String name, long... values) {
        begin(name, values.length);
        for (int i = 0; i < values.length; i++) {
            add(values[i], i > 0);
        }
    }

    void put(String name, int[] values) {
        begin(name, values.length);
        for (int i = 0; i < values.length; i++) {
            add(values[i], i > 0);
        }
    }

    void put(String name, String... values) {
        begin(name, values.length);
        for (int i = 0; i < values.length; i++) {
            add(values[i], i > 0);
        }
    }

    /** Text that had to be cut short still differs whenever the values do. */
    String line() {
        if (!inWords) {
            return Long.toString(digest);
        }
        return text.length() < MOST_TEXT ? text.toString() : text.substring(0, MOST_TEXT) + "\tdigest = " + digest;
    }

    private void begin(String name, int count) {
        mix(count);
        if (inWords) {
            text.append('\t').append(name).append(" = ");
        }
    }

    /** The digest is timed with the answer, so no step of it waits for the one before. */
    private void mix(long value) {
        place += 0x9e3779b97f4a7c15L;
        long bits = (value ^ place) * 0xbf58476d1ce4e5b9L;
        digest += bits ^ (bits >>> 32);
    }

    private boolean hasRoom() {
        return inWords && text.length() < MOST_TEXT;
    }

    private void add(long value, boolean follows) {
        mix(value);
        if (hasRoom()) {
            text.append(follows ? ", " : "").append(value);
        }
    }

    private void add(String value, boolean follows) {
        for (int i = 0; i < value.length(); i++) {
            mix(value.charAt(i));
        }
        mix(value.length());
        if (hasRoom()) {
            text.append(follows ? ", \"" : "\"");
            value.replace("\\", "\\\\").replace("\"", "\\\"").chars().forEach(code -> text.append(
                    code >= ' ' && code <= '~' ? Character.toString(code) : "\\x%02x".formatted(code)));
            text.append('"');
        }
    }
}
