package recut.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.StringUtils;
import recut.internal.Codecs;
import recut.internal.Settings;

/** The job of {@code recut run --engine hadoop}. */
public final class RunJob {
  /** Has the C library choose the form as the local engine does. */
  private static final String FORM_FOR_MAPPERS = "run.form";

  private RunJob() {}

  /** Each argument is an option, an {@code input} or a {@code file}, as NAME=HEXADECIMAL. */
  public static void run(Configuration conf, String[] arguments)
      throws IOException, InterruptedException {
    List<Path> inputs = new ArrayList<>();
    List<String> shipped = new ArrayList<>();
    Settings.setBytes(conf, FORM_FOR_MAPPERS, new byte[0]);
    for (String argument : arguments) {
      String name = argument.substring(0, argument.indexOf('='));
      byte[] value = StringUtils.hexStringToByte(argument.substring(name.length() + 1));
      if (name.equals("input")) {
        inputs.add(new Path(new String(value, UTF_8)));
      } else if (name.equals("file")) {
        shipped.add(new File(new String(value, UTF_8)).toURI().toString().replace(",", "%2C"));
      } else {
        Settings.setBytes(conf, name, value);
      }
    }
    if (!shipped.isEmpty()) {
      conf.set("tmpfiles", String.join(",", shipped));
    }
    Settings settings = new Settings(conf);
    try (JobOutput output = new JobOutput(conf, settings);
        Job job = Job.getInstance(conf, "recut run")) {
      describe(job, settings);
      FileInputFormat.setInputPaths(job, inputs.toArray(new Path[0]));
      output.attachTo(job);
      complete(job, settings.text("quiet") == null);
      output.publish(job);
    }
  }

  private static void describe(Job job, Settings settings) throws IOException {
    String reducers = settings.text("reducers");
    job.setJarByClass(RunJob.class);
    job.setNumReduceTasks(reducers == null ? 1 : Integer.parseInt(reducers));
    job.setInputFormatClass(BatchFormat.class);
    job.setMapperClass(MapStep.class);
    job.setReducerClass(ReduceStep.class);
    if (settings.text("combine") != null) {
      job.setCombinerClass(CombineStep.class);
    }
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    // The tasks write their parts themselves, and want only the committer.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    if (settings.text("compress") != null) {
      Codecs.named(job.getConfiguration(), settings.text("compress"));
    }
  }

  private static void complete(Job job, boolean verbose) throws IOException, InterruptedException {
    try {
      if (!job.waitForCompletion(verbose)) {
        throw new IOException(job.getJobID() + " failed: " + firstFailure(job));
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private static String firstFailure(Job job) throws IOException, InterruptedException {
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, Integer.MAX_VALUE)) {
      if (event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        String report = String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()));
        return report.split("\n\tat ", 2)[0];
      }
    }
    return "Hadoop's log says why";
  }
}
