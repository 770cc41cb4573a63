/** Records named values: integers, strings, and arrays of either. While timing it keeps only a digest. */
final class Script {
    private static final int MAX_TEXT_LENGTH = 200_000;

    private final boolean asText;
    private final StringBuilder text = new StringBuilder();
    private long position;
    private long digest;

    Script(boolean asText) {
        this.asText = asText;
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
        if (!asText) {
            return Long.toString(digest);
        }
        if (text.length() < MAX_TEXT_LENGTH) {
            return text.toString();
        }
        return text.substring(0, MAX_TEXT_LENGTH) + "\tdigest = " + digest;
    }

    private void begin(String name, int count) {
        mix(count);
        if (asText) {
            text.append('\t').append(name).append(" = ");
        }
    }

    /** The digest is timed with the answer, so no step of it waits for the one before. */
    private void mix(long value) {
        position += 0x9e3779b97f4a7c15L;
        long bits = (value ^ position) * 0xbf58476d1ce4e5b9L;
        digest += bits ^ (bits >>> 32);
    }

    private boolean hasRoom() {
        return asText && text.length() < MAX_TEXT_LENGTH;
    }

    private void add(long value, boolean needsComma) {
        mix(value);
        if (hasRoom()) {
            text.append(needsComma ? ", " : "").append(value);
        }
    }

    private void add(String value, boolean needsComma) {
        for (int i = 0; i < value.length(); i++) {
            mix(value.charAt(i));
        }
        mix(value.length());
        if (hasRoom()) {
            text.append(needsComma ? ", \"" : "\"");
            for (char letter : value.toCharArray()) {
                appendEscaped(letter);
            }
            text.append('"');
        }
    }

    private void appendEscaped(char letter) {
        if (letter == '"' || letter == '\\') {
            text.append('\\').append(letter);
        } else if (letter >= ' ' && letter <= '~') {
            text.append(letter);
        } else {
            text.append("\\x%02x".formatted((int) letter));
        }
    }
}
