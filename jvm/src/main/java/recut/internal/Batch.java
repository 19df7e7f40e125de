package recut.internal;

/** The records that one call into the C library gave. The next call overwrites them. */
public final class Batch {
  byte[] bytes = new byte[0];
  int length;
  int count;

  /** For each record, where its value begins and ends in the bytes. */
  int[] bounds = new int[0];

  long[] keys = new long[0];

  /** JSON lines for the bad records set aside among these. */
  byte[] rejects;

  /** In a form, the records stand back to back here, each with its terminator. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public int count() {
    return count;
  }

  /** Called from C, which then fills the arrays returned. */
  private Object[] prepare(int length, int count, byte[] rejects) {
    if (bytes.length < length) {
      bytes = new byte[withSlack(length)];
    }
    if (keys.length < count) {
      keys = new long[withSlack(count)];
      bounds = new int[2 * keys.length];
    }
    this.length = length;
    this.count = count;
    this.rejects = rejects;
    return new Object[] {bytes, bounds, keys};
  }

  private static int withSlack(int size) {
    return size < 1 << 24 ? size + size / 4 : size;
  }
}
