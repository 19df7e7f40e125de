package recut.internal.run;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Feeds sorted lines to the combine command, as often as Hadoop chooses to. */
public final class CombineStep extends Reducer<Text, Text, Text, Text> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Step step = new Step(task, "combine", null);
    try (Sink sink = step.into(new Pairs(task, step.longestLine))) {
      Pairs.pour(task, sink);
    }
  }
}
