package recut.internal.hive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import recut.hadoop.mapred.RecutInputFormat;
import recut.internal.Settings;

/** The tables that a job of Hive's reads, on MapReduce or Tez. */
final class QueryPlan {
  private QueryPlan() {}

  /** Those of the table that holds the path; null if there is none. */
  static Map<?, ?> propertiesOf(Configuration job, Path path) throws IOException {
    MapWork work = Utilities.getMapWork(job);
    if (work == null) {
      return null;
    }
    Map<?, ?> partitions = partitionsOf(work);
    for (Path folder = path; folder != null; folder = folder.getParent()) {
      PartitionDesc partition = (PartitionDesc) partitions.get(folder);
      if (partition != null) {
        return partition.getTableDesc().getProperties();
      }
    }
    return null;
  }

  /** The method's type differs between Hive 2 and 4. */
  private static Map<?, ?> partitionsOf(MapWork work) throws IOException {
    try {
      return (Map<?, ?>) MapWork.class.getMethod("getPathToPartitionInfo").invoke(work);
    } catch (ReflectiveOperationException e) {
      throw new IOException("recut cannot read the query plans of this release of Hive", e);
    }
  }

  /** Whether this release of Hive drops a table's header and footer lines from our splits. */
  static boolean appliesLineCounts() throws IOException {
    TableDesc table = new TableDesc();
    table.setInputFileFormatClass(RecutInputFormat.class);
    table.setProperties(new Properties());
    table.getProperties().setProperty(LineCounts.HEADER, "1");
    return Utilities.getHeaderCount(table) > 0;
  }

  /** Where there is no session to ask, takes out what Hive has copied into the job from tables. */
  static Map<String, String> sessionOptions(Configuration job) throws IOException {
    if (SessionState.get() != null) {
      return Settings.optionsIn(SessionState.get().getConf());
    }
    Map<String, String> options = Settings.optionsIn(job);
    for (TableDesc table : tablesOf(job, Utilities.getMapWork(job))) {
      Map<String, String> copied = Settings.optionsAmong(table.getProperties());
      options
          .entrySet()
          .removeIf(
              option -> JavaEscapes.undo(option.getValue()).equals(copied.get(option.getKey())));
    }
    return options;
  }

  /** Those that the job reads, and those that it writes. */
  private static Set<TableDesc> tablesOf(Configuration job, MapWork work) throws IOException {
    Set<TableDesc> tables = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object partition : partitionsOf(work).values()) {
      tables.add(((PartitionDesc) partition).getTableDesc());
    }
    List<Operator<?>> operators = new ArrayList<>(work.getAllOperators());
    ReduceWork reducing = Utilities.getReduceWork(job);
    if (reducing != null) {
      operators.addAll(reducing.getAllOperators());
    }
    for (Operator<?> operator : operators) {
      if (operator instanceof FileSinkOperator) {
        tables.add(((FileSinkOperator) operator).getConf().getTableInfo());
      }
    }
    return tables;
  }
}
