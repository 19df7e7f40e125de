package recut.hive;

import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;
import recut.internal.RowEnding;
import recut.internal.Settings;
import recut.internal.hive.LineCounts;

/**
 * Hive's text output, but each row ends with the table's {@code recut.record-delimiter}. A row or a
 * table that would not be read back as it was written is refused.
 */
public class RecutOutputFormat extends HiveIgnoreKeyTextOutputFormat<NullWritable, Text> {
  @Override
  public RecordWriter getHiveRecordWriter(
      JobConf job,
      Path file,
      Class<? extends Writable> valueClass,
      boolean isCompressed,
      Properties table,
      Progressable progress)
      throws IOException {
    for (String count : new String[] {LineCounts.HEADER, LineCounts.FOOTER}) {
      if (LineCounts.count(table, count) > 0) {
        throw new IOException(
            table.getProperty("name") + ": rows cannot be written to a table with " + count);
      }
    }
    // Not the job's options, which may be those of a table that it reads.
    Map<String, String> options = Settings.optionsAmong(table);
    RowEnding ending = new RowEnding(table.getProperty("name"), options);
    // Hive names and compresses the file, and writes one byte after each row.
    Properties lastByte = new Properties();
    lastByte.setProperty("line.delim", Byte.toString(ending.lastByte()));
    RecordWriter out =
        super.getHiveRecordWriter(job, file, valueClass, isCompressed, lastByte, progress);
    if (ending.hasHeader) {
      out.write(ending.allButLastByte(ending.header(table.getProperty("columns").split(","))));
    }
    return new RecordWriter() {
      @Override
      public void write(Writable row) throws IOException {
        out.write(ending.allButLastByte((Text) row));
      }

      @Override
      public void close(boolean abort) throws IOException {
        out.close(abort);
      }
    };
  }

  /** What is inherited would end rows with LF. Hive does not call it. */
  @Override
  public org.apache.hadoop.mapred.RecordWriter<NullWritable, Text> getRecordWriter(
      FileSystem fs, JobConf job, String name, Progressable progress) throws IOException {
    throw new IOException(getClass().getName() + " writes only Hive tables");
  }
}
