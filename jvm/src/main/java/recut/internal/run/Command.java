package recut.internal.run;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import org.slf4j.LoggerFactory;
import recut.internal.ChildProcess;

/** A user's command: what is written to it is its stdin, and its stdout goes to another sink. */
final class Command implements Sink {
  private static final int PIECE = 1 << 16;

  private final Step step;
  private final Sink output;
  private final CommandLog log;
  private final ChildProcess process;
  private final OutputStream input;
  private boolean ended;

  /** It takes over {@code output}. */
  Command(Step step, byte[] text, Sink output) throws IOException {
    this.step = step;
    this.output = output;
    log = new CommandLog(step.task);
    process = new ChildProcess(step.name, text, step.environment(), step.longestLine, this::take);
    input = new BufferedOutputStream(process, PIECE);
  }

  private void take(boolean isLog, byte[] lines) throws IOException {
    try {
      (isLog ? log : output).write(lines, 0, lines.length);
      step.task.progress();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(step.name + " was interrupted");
    }
  }

  @Override
  public void write(byte[] bytes, int from, int to) throws IOException {
    input.write(bytes, from, to - from);
    if (process.hasExited()) {
      awaitSuccess();
    }
  }

  @Override
  public void finish() throws IOException, InterruptedException {
    input.flush();
    awaitSuccess();
    output.finish();
  }

  private void awaitSuccess() throws IOException {
    if (ended) {
      return;
    }
    ended = true;
    ChildProcess.Outcome how = process.finish();
    if (how.signal != 0) {
      throw failure("was killed by signal " + how.signal);
    }
    if (how.status != 0) {
      throw failure("exited with status " + how.status);
    }
    if (how.cutOutput) {
      throw failure(
          "exited while a process that it started was still writing output\n"
              + "  end the command with `wait`");
    }
    warnIf(how.leftInput, "ended before it had read all its input");
    warnIf(how.leftProcess, "left a process running, whose output was not waited for");
  }

  private IOException failure(String what) {
    return new IOException(step.name + " " + what + log.end());
  }

  private void warnIf(boolean happened, String what) {
    if (happened && step.settings.text("quiet") == null) {
      LoggerFactory.getLogger("recut").warn("{} {}", step.name, what);
    }
  }

  @Override
  public void close() throws IOException {
    process.close();
    output.close();
  }
}
