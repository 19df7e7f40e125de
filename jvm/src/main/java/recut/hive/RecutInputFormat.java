package recut.hive;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat.AvoidSplitCombination;

/**
 * The input format for a Hive table, which is set up by its {@code recut.NAME} properties. It
 * differs from its superclass only in telling Hive not to make splits of its own.
 */
public class RecutInputFormat extends recut.hadoop.mapred.RecutInputFormat
    implements AvoidSplitCombination {
  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }
}
