package recut.internal.run;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import recut.internal.Codecs;
import recut.internal.Settings;

/** A part file, in the folder that Hadoop publishes if this attempt succeeds. */
final class Part implements Sink {
  private final OutputStream out;

  Part(TaskInputOutputContext<?, ?, ?, ?> task, Settings settings, String name)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    String compression = settings.text("compress");
    CompressionCodec codec = compression == null ? null : Codecs.named(conf, compression);
    String suffix = codec == null ? "" : codec.getDefaultExtension();
    Path path = new Path(FileOutputFormat.getWorkOutputPath(task), name + suffix);
    OutputStream file = path.getFileSystem(conf).create(path, false);
    out = new BufferedOutputStream(codec == null ? file : codec.createOutputStream(file), 1 << 16);
  }

  static String name(char phase, int number) {
    return String.format(Locale.ROOT, "part-%c-%05d", phase, number);
  }

  /** A way into this part for lines, which it counts. */
  Sink forLines(Counter count, long longest) {
    return new Lines(longest) {
      @Override
      void takeLine(byte[] bytes, int from, int to) throws IOException {
        Part.this.write(bytes, from, to);
        count.increment(1);
      }

      @Override
      public void finish() throws IOException, InterruptedException {
        super.finish();
        Part.this.finish();
      }

      @Override
      public void close() {
        Part.this.close();
      }
    };
  }

  @Override
  public void write(byte[] bytes, int from, int to) throws IOException {
    out.write(bytes, from, to - from);
  }

  @Override
  public void finish() throws IOException {
    out.close();
  }

  @Override
  public void close() {
    IOUtils.closeStream(out);
  }
}
