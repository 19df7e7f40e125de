package recut.internal.run;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import recut.internal.Batch;
import recut.internal.NewApiSplit;
import recut.internal.Records;

/** Feeds a split to the map command. A split without records starts none and writes no part. */
public final class MapStep extends Mapper<NullWritable, Records, Text, Text> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    if (!task.nextKeyValue()) {
      return;
    }
    Step step =
        new Step(task, "map", NewApiSplit.unwrap(task.getConfiguration(), task.getInputSplit()));
    Records records = task.getCurrentValue();
    boolean sorts = task.getNumReduceTasks() > 0;
    Counter written = task.getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
    try (Sink sink =
        step.into(sorts ? new Pairs(task, step.longestLine) : part(task, step, written))) {
      // Each command reads a header. Records that pass through have one for each output, and none
      // to be sorted.
      if (step.hasCommand() || !sorts && step.settings.text("output") != null) {
        writeHeading(records, sink);
      } else if (!sorts) {
        try (Part apart = new Part(task, step.settings, JobOutput.HEADING + step.number)) {
          writeHeading(records, apart);
          apart.finish();
        }
      }
      do {
        Batch batch = records.batch();
        sink.write(batch.bytes(), 0, batch.length());
        // Hadoop has counted the batch as one record.
        task.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(batch.count() - 1);
        written.increment(sorts || step.hasCommand() ? 0 : batch.count());
      } while (task.nextKeyValue());
      sink.finish();
    }
  }

  private static void writeHeading(Records records, Sink sink)
      throws IOException, InterruptedException {
    byte[] heading = records.heading();
    sink.write(heading, 0, heading.length);
  }

  private static Sink part(Mapper<?, ?, ?, ?>.Context task, Step step, Counter written)
      throws IOException, InterruptedException {
    Part part = new Part(task, step.settings, Part.name('m', step.number));
    return step.hasCommand() ? part.forLines(written, step.longestLine) : part;
  }
}
