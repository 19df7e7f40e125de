package recut.internal.hive;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import recut.internal.Settings;

/**
 * The options of a Hive table. Hive copies a table's properties into the job, but with Java's
 * escapes, only where the session has not set the same name, and beside those of other tables. So
 * they are fetched from where Hive or Spark holds them.
 */
public final class TableOptions {
  private static final String HIVE = "org.apache.hadoop.hive.ql.Driver";

  private TableOptions() {}

  /** All the options for this path, the session's too. Returns null if it is in no table. */
  public static Map<String, String> of(Configuration job, Path path) throws IOException {
    Map<String, String> options;
    Map<?, ?> properties = null;
    if (job.getBoolean("has.map.work", false) && isLoadable(HIVE)) {
      properties = QueryPlan.propertiesOf(job, path);
    }
    if (properties != null) {
      options = Settings.merge(QueryPlan.sessionOptions(job), Settings.optionsAmong(properties));
    } else if (job.get("file.inputformat") == null && job.get("serialization.lib") == null) {
      return null;
    } else if ((properties = fromCatalog(job)) != null) {
      options = Settings.merge(Settings.optionsIn(job), Settings.optionsAmong(properties));
    } else {
      properties = job.getValByRegex("^skip[.]");
      options = Settings.optionsIn(job);
      options.replaceAll((name, value) -> JavaEscapes.undo(value));
    }
    boolean hasCounts =
        properties.containsKey(LineCounts.HEADER) || properties.containsKey(LineCounts.FOOTER);
    if (hasCounts) {
      boolean isLeftToUs = !isLoadable(HIVE) || isInSpark() || !QueryPlan.appliesLineCounts();
      LineCounts.addTo(options, properties, path, isLeftToUs);
    }
    // The user of a query sees neither the log nor the counters.
    options.putIfAbsent("unmatched", "fail");
    return options;
  }

  private static boolean isInSpark() {
    return isLoadable("org.apache.spark.sql.SparkSession") && SparkCatalog.isAtHand();
  }

  /** Returns null in a process that has no session, such as that of a map join's local task. */
  private static Map<String, String> fromCatalog(Configuration job) throws IOException {
    String[] name = job.get("name", "").split("\\.");
    if (name.length != 2) {
      return null;
    }
    Map<String, String> properties = null;
    if (isInSpark()) {
      properties = SparkCatalog.propertiesOf(name[0], name[1]);
    } else if (isLoadable(HIVE)) {
      properties = Metastore.propertiesOf(name[0], name[1]);
    }
    // A session may have a variable that is called name, and so lead to another table.
    String location = JavaEscapes.undo(job.getRaw("location"));
    boolean isSame =
        properties != null
            && location != null
            && properties.get("location") != null
            && new Path(location).equals(new Path(properties.get("location")));
    return isSame ? properties : null;
  }

  private static boolean isLoadable(String className) {
    return TableOptions.class.getResource("/" + className.replace('.', '/') + ".class") != null;
  }
}
