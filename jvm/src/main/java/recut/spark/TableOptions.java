package recut.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import recut.internal.Settings;

/** The options of one table, sorted by who reads them. Names without a dot are in lower case. */
final class TableOptions {
  private static final List<String> OF_LISTING =
      Arrays.asList(
          "basepath",
          "modifiedafter",
          "modifiedbefore",
          "pathglobfilter",
          "recursivefilelookup",
          "timezone");

  final List<String> paths = new ArrayList<>();

  /** For Spark's listing of files. */
  final Map<String, String> listing = new HashMap<>();

  final Map<String, String> hadoop = new HashMap<>();
  final boolean infersSchema;
  final boolean trimsXml;

  /** Spark 4 passes all the properties of a catalog's table, with the options among them. */
  final boolean isFromCatalog;

  private final Map<String, String> own = new HashMap<>();

  TableOptions(Map<String, String> given) throws IOException {
    isFromCatalog = given.containsKey(TableCatalog.PROP_PROVIDER);
    for (Map.Entry<String, String> option : given.entrySet()) {
      String name = option.getKey();
      if (isFromCatalog && name.startsWith(TableCatalog.OPTION_PREFIX)) {
        take(name.substring(TableCatalog.OPTION_PREFIX.length()), option.getValue());
      } else if (!isFromCatalog || name.equals("path") || name.startsWith(Settings.PREFIX)) {
        take(name, option.getValue());
      }
    }
    if (paths.isEmpty()) {
      throw new IOException("no input paths were given");
    }
    infersSchema = parseSwitch("inferSchema", own.remove("inferschema"), false);
    trimsXml = parseSwitch("ignoreSurroundingSpaces", own.remove("ignoresurroundingspaces"), true);
  }

  /** Spark keeps the name path for the input, so the JSON Pointer is recut.path. */
  private void take(String spelled, String value) throws IOException {
    String name = spelled.toLowerCase(Locale.ROOT);
    String option =
        name.startsWith(Settings.PREFIX) ? name.substring(Settings.PREFIX.length()) : name;
    if (name.equals("path")) {
      paths.add(value);
    } else if (name.equals("paths")) {
      paths.addAll(Arrays.asList(new ObjectMapper().readValue(value, String[].class)));
    } else if (OF_LISTING.contains(name)) {
      listing.put(name, value);
    } else if (option.equals("key")) {
      throw new IOException("a table has no key; for line numbers, use the option with=line");
    } else if (option.contains(".") && !name.equals(Settings.HADOOP_DELIMITER)) {
      hadoop.put(spelled, value);
    } else {
      own.put(option, value);
    }
  }

  static boolean parseSwitch(String name, String value, boolean usual) throws IOException {
    if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IOException(name + " is either true or false");
    }
    return value == null ? usual : Boolean.parseBoolean(value);
  }

  /** Whether the options alone ask for typed columns. */
  boolean asksForTypes() {
    boolean asksForText = own.containsKey("as") || own.containsKey("join");
    return infersSchema || own.containsKey("types") || own.containsKey("fields") && !asksForText;
  }

  /** The session's configuration, with these options over it. */
  Configuration toConf(SparkSession spark, boolean isTyped) throws IOException {
    Configuration conf = spark.sessionState().newHadoopConf();
    // The column offset is an offset, whatever the session sets for input formats.
    conf.unset(Settings.PREFIX + "key");
    if (isTyped) {
      conf.unset(Settings.PREFIX + "as");
      conf.unset(Settings.PREFIX + "join");
    }
    hadoop.forEach(conf::set);
    String reader = isTyped ? Settings.FOR_SPARK_TABLE : Settings.FOR_SPARK_RECORDS;
    conf.set(Settings.PREFIX + reader, "true");
    return Settings.overlay(conf, isTyped ? fromSparksSpelling() : own);
  }

  /** So that the options written for Spark's own readers mean the same here. */
  private Map<String, String> fromSparksSpelling() throws IOException {
    Map<String, String> options = new HashMap<>(own);
    options.remove("multiline");
    rename(options, "rowtag", "xml");
    rename(options, "delimiter", "sep");
    rename(options, "nullvalue", "null");
    rename(options, "charset", "encoding");
    // Spark's escape acts only inside quotes. A database dump needs recut's own.
    if (!options.containsKey("unescape") && !"".equals(options.get("quote"))) {
      rename(options, "escape", "quote-escape");
    }
    String mode = options.remove("mode");
    if (mode != null && !mode.equalsIgnoreCase("FAILFAST")) {
      throw new IOException("the only mode is FAILFAST; set bad records aside with rejects");
    }
    return options;
  }

  private static void rename(Map<String, String> options, String sparks, String ours) {
    String value = options.remove(sparks);
    if (value != null) {
      options.putIfAbsent(ours, value);
    }
  }
}
