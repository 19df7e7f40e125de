package recut.internal.run;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.LoggerFactory;

/** A user's command: what is written to it is its stdin, and its stdout goes to another sink. */
final class Command implements Sink {
  private static final int PIECE = 1 << 16;

  private final String name;
  private final boolean quiet;
  private final TaskAttemptContext task;
  private final Sink output;
  private final CommandLog log;
  private final Path script;
  private final Process process;
  private final OutputStream input;
  private final Thread[] pumps;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private boolean stoppedReading;

  /** It takes over {@code output}. */
  Command(Step step, byte[] text, Sink output) throws IOException {
    this.output = output;
    name = step.name;
    quiet = step.settings.text("quiet") != null;
    task = step.task;
    log = new CommandLog(task);
    // As a file the command keeps its bytes, which an argument would lose to the locale.
    script = Files.write(Files.createTempFile("recut-command", ".sh"), text);
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", script.toString());
    builder.environment().putAll(step.environment());
    process = builder.start();
    input = new BufferedOutputStream(process.getOutputStream(), PIECE);
    pumps =
        new Thread[] {pump(process.getInputStream(), output), pump(process.getErrorStream(), log)};
  }

  private Thread pump(InputStream from, Sink to) {
    Thread thread = new Thread(() -> drain(from, to), name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private void drain(InputStream from, Sink to) {
    byte[] piece = new byte[PIECE];
    try {
      for (int length; (length = from.read(piece)) >= 0; task.progress()) {
        to.write(piece, 0, length);
      }
    } catch (Throwable e) {
      failure.compareAndSet(null, e);
      // The shell's children then end on their next write.
      IOUtils.closeStream(from);
      process.destroyForcibly();
    }
  }

  @Override
  public void write(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    try {
      if (!stoppedReading) {
        input.write(bytes, from, to - from);
      }
    } catch (IOException e) {
      stoppedReading = true;
      awaitSuccess();
    }
  }

  @Override
  public void finish() throws IOException, InterruptedException {
    try {
      input.close();
    } catch (IOException e) {
      stoppedReading = true;
    }
    awaitSuccess();
    if (stoppedReading && !quiet) {
      LoggerFactory.getLogger("recut").warn("{} ended before it had read all its input", name);
    }
    output.finish();
  }

  private void awaitSuccess() throws IOException, InterruptedException {
    int status = process.waitFor();
    for (Thread pump : pumps) {
      pump.join();
    }
    if (failure.get() != null) {
      throw new IOException(name + ": " + failure.get().getMessage(), failure.get());
    }
    log.finish();
    if (status != 0) {
      throw new IOException(name + " exited with status " + status + log.end());
    }
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    Files.deleteIfExists(script);
    output.close();
  }
}
