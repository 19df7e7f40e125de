package recut.internal.run;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Feeds one partition's sorted lines to the reduce command, whose output is the part. */
public final class ReduceStep extends Reducer<Text, Text, Text, Text> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Step step = new Step(task, "reduce", null);
    Part part = new Part(task, step.settings, Part.name('r', step.number));
    Counter written = task.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS);
    try (Sink sink = step.into(part.forLines(written, step.longestLine))) {
      Pairs.pour(task, sink);
    }
  }
}
