package recut.internal.run;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Lines on their way through Hadoop's sort. The key is what precedes the first tab, and the value
 * is all the rest, so that the two together are the line again.
 */
final class Pairs extends Lines {
  private final TaskInputOutputContext<?, ?, Text, Text> task;
  private final Text key = new Text();
  private final Text rest = new Text();

  Pairs(TaskInputOutputContext<?, ?, Text, Text> task, long longest) {
    super(longest);
    this.task = task;
  }

  @Override
  void takeLine(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    int end = from;
    while (end < to - 1 && bytes[end] != '\t') {
      end++;
    }
    key.set(bytes, from, end - from);
    rest.set(bytes, end, to - end);
    task.write(key, rest);
  }

  /** Writes all of a task's input as lines, and finishes the sink. */
  static void pour(ReduceContext<Text, Text, ?, ?> task, Sink sink)
      throws IOException, InterruptedException {
    while (task.nextKey()) {
      for (Text rest : task.getValues()) {
        sink.write(task.getCurrentKey().getBytes(), 0, task.getCurrentKey().getLength());
        sink.write(rest.getBytes(), 0, rest.getLength());
      }
    }
    sink.finish();
  }
}
