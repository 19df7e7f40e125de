import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import recut.hadoop.RecutInputFormat;

/**
 * Records end in |-| and a line end, and may hold line ends. They come out sorted, one to a line.
 * Takes INPUT OUTPUT.
 */
public final class Delimited extends Configured implements Tool {
  @Override
  public int run(String[] paths) throws Exception {
    Job job = Job.getInstance(getConf(), "delimited");
    job.setJarByClass(Delimited.class);
    job.setInputFormatClass(RecutInputFormat.class);
    job.getConfiguration().set("recut.record-delimiter", "|-|\\n");
    job.getConfiguration().set("recut.as", "line");
    job.setMapperClass(FiveLines.RecordAsKey.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new Delimited(), arguments));
  }
}
