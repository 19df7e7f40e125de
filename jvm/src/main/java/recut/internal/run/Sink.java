package recut.internal.run;

import java.io.Closeable;
import java.io.IOException;

/** Takes a task's bytes on their way. Closing one that was not finished abandons them. */
interface Sink extends Closeable {
  void write(byte[] bytes, int from, int to) throws IOException, InterruptedException;

  /** Passes on all that is left, and finishes the sink after it. */
  void finish() throws IOException, InterruptedException;
}
