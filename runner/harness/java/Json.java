package hotpath;

/** The little JSON that the harness writes. */
public final class Json {
    private Json() {}

    public static String number(double value) {
        return Double.isFinite(value) ? Double.toString(value) : "null";
    }

    public static String quoted(String text, int maxLength) {
        return quoted(text.substring(0, Math.min(text.length(), maxLength)));
    }

    public static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter == '"' || letter == '\\') {
                json.append('\\').append(letter);
            } else if (letter < ' ') {
                json.append(String.format("\\u%04x", (int) letter));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
