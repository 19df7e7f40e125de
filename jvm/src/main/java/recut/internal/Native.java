package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * The C library. A handle is for one thread at a time, and must not be used once it is closed. A
 * {@code place} receives an offset and a length.
 */
final class Native {
  private static final String OVERRIDE = "recut.library";

  static {
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    try {
      String chosen = System.getProperty(OVERRIDE);
      if (chosen != null) {
        System.load(chosen);
      } else {
        loadFromJar(platform);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(
          String.format(
              "recut cannot load its native library on %s: %s%n  it is unpacked in java.io.tmpdir,"
                  + " which must allow programs to run; or name a librecut-jni.so with -D%s=PATH",
              platform, e.getMessage(), OVERRIDE));
    }
  }

  private Native() {}

  private static void loadFromJar(String platform) throws IOException {
    try (InputStream packed = Native.class.getResourceAsStream(platform + "/librecut-jni.so")) {
      if (packed == null) {
        throw new IOException("the jar holds none for this system");
      }
      // A private file for each class loader, since the JVM binds a library's path to one of them.
      Path copy = Files.createTempFile("librecut-jni", ".so");
      try {
        try (OutputStream out = Files.newOutputStream(copy)) {
          IOUtils.copyBytes(packed, out, 1 << 16);
        }
        System.load(copy.toAbsolutePath().toString());
      } finally {
        Files.delete(copy);
      }
    }
  }

  /**
   * Called from C. {@code isOfBytes} if the file itself cannot be read, decompressed or decoded.
   */
  private static Throwable failure(byte[] text, boolean isOfBytes, Throwable cause) {
    String message = new String(text, UTF_8);
    if (cause == null) {
      return isOfBytes ? new StreamCorruptedException(message) : new IOException(message);
    }
    return cause instanceof Error ? cause : new IOException(message + ": " + cause, cause);
  }

  /** Called from C. */
  private static void warn(byte[] text) {
    Warnings.give(new String(text, UTF_8));
  }

  /** {@code limits} receives the split size, the longest record and the threads (0 if unset). */
  static native void checkSettings(byte[] settings, byte[] names, long[] limits) throws IOException;

  /** Fails if that many rejects are more than the settings allow. */
  static native void checkRejects(byte[] settings, long accepted, long rejected) throws IOException;

  /** Takes one setting, and returns the ordinal of its {@link Settings.Role}. */
  static native int roleOf(byte[] setting) throws IOException;

  /** The bytes of an option that is text, or one byte for a switch that is on; else none. */
  static native byte[] optionValue(byte[] settings, byte[] name) throws IOException;

  /** Where a reader would find the first delimiter; {@code length} if nowhere. */
  static native int findDelimiter(byte[] delimiter, boolean exact, byte[] bytes, int length)
      throws IOException;

  /** Takes a file or a planner. Returns null unless its framing has matched nothing in the file. */
  static native byte[] mismatch(long handle);

  /** Whether the file's name or first bytes are those of a codec that this library reads. */
  static native boolean knowsCodec(byte[] name, byte[] head) throws IOException;

  /** The size is negative for bytes that one of Hadoop's codecs has decompressed. */
  static native long openFile(
      byte[] settings, byte[] name, FileBytes bytes, long size, boolean forPlanTasks)
      throws IOException;

  static native void enterSplit(long file, byte[] split) throws IOException;

  static native byte[] runPlanTask(long file, byte[] planTask) throws IOException;

  /** The index of a file that its planner has left whole. The file is open for plan tasks. */
  static native byte[] indexInOrder(long file, long size, long modified) throws IOException;

  /** What an output in the settings' form starts with. They must name a form. */
  static native byte[] heading(long file) throws IOException;

  /** Call it before the first batch. {@link Tables} explains the arguments. */
  static native void beginTable(long file, byte[] wanted, int flags) throws IOException;

  static native byte[] evidence(long file) throws IOException;

  static native byte[] framingOf(byte[] name) throws IOException;

  static native byte[] mergeEvidence(byte[][] parts) throws IOException;

  static native byte[] sparkSchema(byte[] settings, byte[] name, byte[] evidence)
      throws IOException;

  static native boolean nextBatch(long file, boolean keysAreLines, Batch batch) throws IOException;

  static native void closeFile(long file);

  /** A negative time matches any index. A plan for an index chooses its own split size. */
  static native long openPlanner(
      byte[] settings,
      byte[] name,
      long size,
      long modified,
      long splitSize,
      int purpose,
      byte[] index)
      throws IOException;

  /** Returns how many plan tasks are to be run and returned; 0 once the plan is complete. */
  static native int nextRound(long planner) throws IOException;

  static native byte[] planTask(long planner, int which, long[] place) throws IOException;

  static native void returnPlanTask(long planner, int which, byte[] done) throws IOException;

  /** Returns 0 for a file that can only be read whole. */
  static native int splitCount(long planner);

  static native boolean hasOffsets(long planner);

  static native byte[] split(long planner, int which, long[] place) throws IOException;

  /** For a plan that has splits. Returns null if the last of them is damaged. */
  static native byte[] encodeIndex(long planner) throws IOException;

  static native void closePlanner(long planner);

  /** {@code variables} holds NAME=VALUE, with a NUL after each. */
  static native long startChild(
      byte[] name, byte[] command, byte[] variables, long longestLine, ChildProcess.Receiver to)
      throws IOException;

  static native boolean writeToChild(
      long child, byte[] bytes, int from, int length, ChildProcess.Receiver to) throws IOException;

  static native void finishChild(long child, int[] outcome, ChildProcess.Receiver to)
      throws IOException;

  static native void closeChild(long child);

  static native boolean outputHasLostReader();
}
