package recut.internal.run;

import java.io.IOException;
import org.apache.hadoop.io.DataOutputBuffer;

/** Cuts bytes into lines, each with its LF; a last line that lacks one is given one. */
abstract class Lines implements Sink {
  private final DataOutputBuffer begun = new DataOutputBuffer();
  private final long longest;

  Lines(long longest) {
    this.longest = longest;
  }

  abstract void takeLine(byte[] bytes, int from, int to) throws IOException, InterruptedException;

  @Override
  public final void write(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\n') {
        endLine(bytes, from, at + 1);
        from = at + 1;
      }
    }
    checkLength(to - from);
    begun.write(bytes, from, to - from);
  }

  private void endLine(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    checkLength(to - from - 1);
    if (begun.getLength() == 0) {
      takeLine(bytes, from, to);
    } else {
      begun.write(bytes, from, to - from);
      takeLine(begun.getData(), 0, begun.getLength());
      begun.reset();
    }
  }

  private void checkLength(long more) throws IOException {
    if (begun.getLength() + more > longest) {
      throw new IOException(
          "a command wrote a line of more than " + longest + " bytes; raise --max-record");
    }
  }

  @Override
  public void finish() throws IOException, InterruptedException {
    if (begun.getLength() > 0) {
      endLine(new byte[] {'\n'}, 0, 1);
    }
  }

  @Override
  public void close() throws IOException {}
}
