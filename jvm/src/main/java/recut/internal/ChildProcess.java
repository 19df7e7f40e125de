package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * A shell command, as the stream of its stdin. The C library runs it, since Java's pipes cannot be
 * given up while a background process holds their other ends. One thread uses it.
 */
public final class ChildProcess extends OutputStream {
  /** Is given whole lines of the command's stdout or stderr, during a write or the finish. */
  public interface Receiver {
    void take(boolean isLog, byte[] lines) throws IOException;
  }

  /** The C library's {@code child_outcome}. */
  public static final class Outcome {
    public final int status;
    public final int signal;
    public final boolean leftInput;
    public final boolean leftProcess;
    public final boolean cutOutput;

    private Outcome(int[] values) {
      status = values[0];
      signal = values[1];
      leftInput = values[2] != 0;
      leftProcess = values[3] != 0;
      cutOutput = values[4] != 0;
    }
  }

  private final Receiver receiver;
  private long handle;
  private boolean exited;

  public ChildProcess(
      String name,
      byte[] command,
      Map<String, String> variables,
      long longestLine,
      Receiver receiver)
      throws IOException {
    this.receiver = receiver;
    StringBuilder entries = new StringBuilder();
    variables.forEach((variable, value) -> entries.append(variable + "=" + value + "\0"));
    byte[] encoded = entries.toString().getBytes(UTF_8);
    handle = Native.startChild(name.getBytes(UTF_8), command, encoded, longestLine, receiver);
  }

  private long handle() throws IOException {
    if (handle == 0) {
      throw new IOException("the command is closed");
    }
    return handle;
  }

  /** Drops what comes after the command's exit. */
  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    exited = exited || !Native.writeToChild(handle(), bytes, from, length, receiver);
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  /** Whether a write has found that it has exited. */
  public boolean hasExited() {
    return exited;
  }

  /** Ends its input, and waits for its exit and the rest of its output. */
  public Outcome finish() throws IOException {
    int[] values = new int[5];
    Native.finishChild(handle(), values, receiver);
    return new Outcome(values);
  }

  /** Kills it if it still runs. */
  @Override
  public void close() {
    if (handle != 0) {
      Native.closeChild(handle);
      handle = 0;
    }
  }
}
