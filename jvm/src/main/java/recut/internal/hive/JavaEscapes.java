package recut.internal.hive;

/** The escapes that Hive gives a table's properties, by Commons Lang's {@code escapeJava}. */
final class JavaEscapes {
  private static final String LETTERS = "btnfr\"/\\";
  private static final String MEANINGS = "\b\t\n\f\r\"/\\";

  private JavaEscapes() {}

  /** What cannot have come from escaping, such as {@code ^\d}, is returned as it is. So is null. */
  static String undo(String text) {
    if (text == null) {
      return null;
    }
    StringBuilder plain = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      int letter = at + 1 < text.length() ? LETTERS.indexOf(text.charAt(at + 1)) : -1;
      if (c < ' ' || c > 0x7F || c == '"') {
        return text;
      } else if (c != '\\') {
        plain.append(c);
      } else if (letter >= 0) {
        plain.append(MEANINGS.charAt(letter));
        at++;
      } else if (text.substring(at + 1, Math.min(at + 6, text.length())).matches("u[0-9A-F]{4}")) {
        plain.append((char) Integer.parseInt(text.substring(at + 2, at + 6), 16));
        at += 5;
      } else {
        return text;
      }
    }
    return plain.toString();
  }
}
