package recut.internal;

import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Where the C library's warnings go: to this JVM's log, unless the thread has diverted them. */
public final class Warnings implements AutoCloseable {
  private static final ThreadLocal<Consumer<String>> RECEIVER =
      ThreadLocal.withInitial(() -> Warnings::log);

  private final Consumer<String> previous = RECEIVER.get();

  private Warnings() {}

  /** Gives this thread's warnings to {@code receiver} until the result is closed. */
  public static Warnings divert(Consumer<String> receiver) {
    Warnings diversion = new Warnings();
    RECEIVER.set(receiver);
    return diversion;
  }

  public static void log(String text) {
    LoggerFactory.getLogger("recut").warn(text);
  }

  static void give(String text) {
    RECEIVER.get().accept(text);
  }

  @Override
  public void close() {
    RECEIVER.set(previous);
  }
}
