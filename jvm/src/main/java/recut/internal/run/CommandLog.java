package recut.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A command's stderr: {@code reporter:} lines are heeded, and the rest go to the task's log. */
final class CommandLog extends Lines {
  private static final Pattern COUNTER =
      Pattern.compile("reporter:counter:\\s*([^,]*),([^,]*),([-+]?\\d{1,18})\\s*");
  private static final String STATUS = "reporter:status:";
  private static final int LONGEST_LINE = 64 << 20;
  private static final int LINES_KEPT = 10;
  private static final int LONGEST_KEPT = 300;

  private final TaskAttemptContext task;
  private final Deque<String> last = new ArrayDeque<>();

  CommandLog(TaskAttemptContext task) {
    super(LONGEST_LINE);
    this.task = task;
  }

  @Override
  void takeLine(byte[] bytes, int from, int to) {
    String line = new String(bytes, from, to - from - 1, UTF_8);
    Matcher counter = COUNTER.matcher(line);
    if (counter.matches()) {
      task.getCounter(counter.group(1), counter.group(2))
          .increment(Long.parseLong(counter.group(3)));
    } else if (line.startsWith(STATUS)) {
      task.setStatus(line.substring(STATUS.length()).trim());
    } else {
      String shown = line.replaceAll("[\\p{Cc}&&[^\t]]", "?");
      System.err.println(shown);
      last.addLast("\n  " + shown.substring(0, Math.min(shown.length(), LONGEST_KEPT)));
      if (last.size() > LINES_KEPT) {
        last.removeFirst();
      }
    }
  }

  /** Each of the last lines, after a line end. */
  String end() {
    return String.join("", last);
  }
}
