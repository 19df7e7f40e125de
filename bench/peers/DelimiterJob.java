import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What {@code recut run -d '|-|\n' INPUT -o OUTPUT} does, on Hadoop's local runner. */
public final class DelimiterJob {
  private DelimiterJob() {}

  /** Puts each record on one line. The benchmark's records hold no CR and no tab. */
  public static final class Escape extends Mapper<LongWritable, Text, Text, NullWritable> {
    private final Text line = new Text();
    private byte[] escaped = new byte[0];

    @Override
    protected void map(LongWritable offset, Text record, Context context)
        throws IOException, InterruptedException {
      if (escaped.length < 2 * record.getLength()) {
        escaped = new byte[4 * record.getLength()];
      }
      byte[] bytes = record.getBytes();
      int length = 0;
      for (int i = 0; i < record.getLength(); i++) {
        if (bytes[i] == '\n' || bytes[i] == '\\') {
          escaped[length++] = '\\';
        }
        escaped[length++] = bytes[i] == '\n' ? (byte) 'n' : bytes[i];
      }
      line.set(escaped, 0, length);
      context.write(line, NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.set("textinputformat.record.delimiter", "|-|\n");
    conf.setInt("mapreduce.local.map.tasks.maximum", 2);
    // By default the client would notice the end of the job up to five seconds late.
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 50);
    conf.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 50);
    Job job = Job.getInstance(conf);
    job.setMapperClass(Escape.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
