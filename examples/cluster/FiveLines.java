import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import recut.hadoop.RecutInputFormat;

/** Five lines make one map call; the records come out sorted, one to a line. Takes INPUT OUTPUT. */
public final class FiveLines extends Configured implements Tool {
  public static final class RecordAsKey extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text record, Context context)
        throws IOException, InterruptedException {
      context.write(record, NullWritable.get());
    }
  }

  @Override
  public int run(String[] paths) throws Exception {
    Job job = Job.getInstance(getConf(), "five lines");
    job.setJarByClass(FiveLines.class);
    job.setInputFormatClass(RecutInputFormat.class);
    job.getConfiguration().set("recut.lines", "5");
    job.getConfiguration().set("recut.join", "''");
    job.setMapperClass(RecordAsKey.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new FiveLines(), arguments));
  }
}
