package recut.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import recut.internal.Settings;
import recut.internal.Tables;

/**
 * The options of one table, sorted by who reads them. Names without a dot are in lower case. They
 * also decide whether records are read by Spark's rules or by recut's own.
 */
final class TableOptions {
  private static final List<String> OF_LISTING =
      Arrays.asList(
          "basepath",
          "modifiedafter",
          "modifiedbefore",
          "pathglobfilter",
          "recursivefilelookup",
          "timezone");

  /** Those of recut's options that say nothing of what a record is or holds. */
  private static final List<String> OF_RUNNING =
      Arrays.asList(
          "client-limit",
          "encoding",
          "jobs",
          "max-record",
          "max-rejects",
          "quiet",
          "rejects",
          "split-size",
          "unmatched");

  /** Those that find the records of CSV, JSON or XML, which Spark's rules may then read. */
  private static final List<String> OF_FORMATS =
      Arrays.asList("allow-nan", "csv", "dtd", "json", "json-values", "path", "skip", "xml");

  /** Set if the files are read as CSV by Spark's rules. */
  private static final String IS_CSV = "is-csv";

  final List<String> paths = new ArrayList<>();

  /** For Spark's listing of files. */
  final Map<String, String> listing = new HashMap<>();

  final Map<String, String> hadoop = new HashMap<>();
  final boolean trimsXml;

  /** Spark 4 passes all the properties of a catalog's table, with the options among them. */
  final boolean isFromCatalog;

  private final boolean infersSchema;
  private final Map<String, String> own = new HashMap<>();
  private final SparkOptions sparks = new SparkOptions();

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
    infersSchema =
        parseSwitch(
            "inferSchema", own.getOrDefault("inferschema", sparks.get("inferSchema")), false);
    trimsXml = !"false".equalsIgnoreCase(sparks.get("ignoreSurroundingSpaces"));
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
    } else if (value != null && !sparks.take(spelled, value)) {
      own.put(option, value);
    }
  }

  static boolean parseSwitch(String name, String value, boolean usual) throws IOException {
    if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IOException(name + " is either true or false");
    }
    return value == null ? usual : Boolean.parseBoolean(value);
  }

  /** Whether the options ask for typed columns even under the schema of records. */
  boolean asksForTypes() {
    boolean asksForText = own.containsKey("as") || own.containsKey("join");
    return infersSchema || own.containsKey("types") || own.containsKey("fields") && !asksForText;
  }

  /** Whether they do so without a schema. */
  boolean asksForColumns() {
    return asksForTypes() || isCallOfSpark();
  }

  /** Whether it has options of Spark's readers, and none that ask for recut's own rules. */
  boolean isCallOfSpark() {
    return !sparks.isEmpty()
        && isWrittenForSpark(own.keySet())
        && ownRulesFor(own.keySet()) == null;
  }

  /** Beside an option such as csv, one that both know is taken for recut's. */
  private boolean isWrittenForSpark(Set<String> names) {
    return sparks.hasUnshared() || Collections.disjoint(names, OF_FORMATS);
  }

  /** What asks for recut's own rules, where it has the options {@code names}; or null. */
  private String ownRulesFor(Set<String> names) {
    if (!sparks.hasUnshared()
        && "".equals(sparks.get("quote"))
        && "\\".equals(sparks.get("escape"))) {
      return "the escape of a database dump";
    }
    boolean takesFormats = !infersSchema || isWrittenForSpark(names);
    return names.stream()
        .filter(name -> !OF_RUNNING.contains(name) && !(takesFormats && OF_FORMATS.contains(name)))
        .map(name -> "option(\"" + name + "\")")
        .findAny()
        .orElse(null);
  }

  /** Whether records that do not fit {@code data} are kept or dropped, where they would fail. */
  boolean readsOn(SparkSession spark, StructType data) {
    String mode = sparks.get("mode");
    return mode != null
        ? !mode.equalsIgnoreCase("FAILFAST")
        : sparks.get("columnNameOfCorruptRecord") != null
            || data.getFieldIndex(sparks.corruptColumn(spark.sessionState().conf())).isDefined();
  }

  ZoneId zone(SparkSession spark) {
    String usual = spark.sessionState().conf().sessionLocalTimeZone();
    return DateTimeUtils.getZoneId(listing.getOrDefault("timezone", usual));
  }

  /** Whether the schema of a table with this configuration follows from its first row. */
  boolean needsOnlyFirstRow(Configuration conf) {
    return !infersSchema && isCsvOfSpark(conf);
  }

  static boolean isCsvOfSpark(Configuration conf) {
    return Settings.hasSparkOption(conf, IS_CSV);
  }

  private Configuration sessionConf(SparkSession spark) {
    Configuration conf = spark.sessionState().newHadoopConf();
    // The column offset is an offset, whatever the session sets for input formats.
    conf.unset(Settings.PREFIX + "key");
    hadoop.forEach(conf::set);
    return conf;
  }

  /** The session's configuration with these options over it, for a table of records. */
  Configuration confOfRecords(SparkSession spark) throws IOException {
    Map<String, String> options = new HashMap<>(own);
    options.remove("inferschema");
    sparks.addTo(options, null);
    options.put(Settings.FOR_SPARK_RECORDS, "true");
    return Settings.overlay(sessionConf(spark), options);
  }

  /** The same for a typed table. Its {@code data} is null until it is inferred. */
  Configuration confOfColumns(SparkSession spark, List<FileStatus> files, StructType data)
      throws IOException {
    Configuration conf = sessionConf(spark);
    conf.unset(Settings.PREFIX + "as");
    conf.unset(Settings.PREFIX + "join");
    Map<String, String> options = new HashMap<>(own);
    if (sparks.get("rowTag") != null) {
      options.putIfAbsent("xml", sparks.get("rowTag"));
    }
    Set<String> names = Settings.merge(Settings.optionsIn(conf), options).keySet();
    options.remove("inferschema");
    options.put(Settings.FOR_SPARK_TABLE, "true");

    Map<String, String> settings = new HashMap<>();
    String reason = ownRulesFor(names);
    if (reason == null) {
      settings = settingsOfSpark(spark, conf, files, names, data);
      if (sparks.get("charset") != null) {
        options.putIfAbsent("encoding", sparks.get("charset"));
      }
    }
    boolean isCsv = settings.containsKey(IS_CSV);
    if (isCsv && infersSchema && sparks.get("header") == null) {
      // Spark would take the names for data, so a call on a file that has some was not written for
      // it.
      StructType first = data != null ? data : namesOfPlainHeader(conf, options, settings, files);
      if (first.size() > 0 && !first.fields()[0].name().equals("_c0")) {
        reason = "a header without option(\"header\")";
        options.put("csv", "true");
        settings.clear();
      }
    }
    if (reason != null) {
      sparks.addTo(options, reason);
      if (!asksForTypes() && data != null) {
        settings.put("rules", "own");
        settings.put("enforceschema", String.valueOf(sparks.get("enforceSchema") != null));
      }
    }
    DataType timestamps = spark.sessionState().conf().timestampType();
    settings.put("infers-ntz", String.valueOf(timestamps.equals(DataTypes.TimestampNTZType)));
    return overlay(conf, options, settings);
  }

  private static Configuration overlay(
      Configuration conf, Map<String, String> options, Map<String, String> settings)
      throws IOException {
    Map<String, String> all = new HashMap<>(options);
    settings.forEach((name, value) -> Settings.putSparkOption(all, name, value));
    return Settings.overlay(conf, all);
  }

  /** They start with _c0 if there is none. */
  private static StructType namesOfPlainHeader(
      Configuration conf,
      Map<String, String> options,
      Map<String, String> settings,
      List<FileStatus> files)
      throws IOException {
    Map<String, String> probe = new HashMap<>(settings);
    probe.put("rules", "exact");
    probe.put("inferschema", "false");
    probe.put("seeks-header", "true");
    return Inference.ofFirstRow(overlay(conf, options, probe), files);
  }

  private Map<String, String> settingsOfSpark(
      SparkSession spark,
      Configuration conf,
      List<FileStatus> files,
      Set<String> names,
      StructType data)
      throws IOException {
    boolean usesSparks = !sparks.isEmpty() || listing.containsKey("timezone");
    Map<String, String> settings = sparks.toSettings(spark.sessionState().conf(), zone(spark));
    settings.put("rules", usesSparks && isWrittenForSpark(names) ? "spark" : "exact");
    if (!Collections.disjoint(names, Arrays.asList("json", "json-values", "path", "xml"))) {
      return settings;
    }
    // Spark's call names the format. Where a file's name does not, the options or its first byte
    // do.
    String format = names.contains("csv") ? "csv" : sparks.format();
    boolean needsFields = usesSparks || data != null && data.size() > 1;
    for (int i = 0; format == null && needsFields && i < files.size(); i++) {
      if (Tables.framingOf(files.get(i).getPath()).equals("lines")) {
        format = Tables.startsLikeJson(conf, files.get(i)) ? "json" : "csv";
      }
    }
    if (format != null) {
      settings.put("format", format);
    }
    boolean isNamed = names.contains("csv") || files.isEmpty();
    String byName = isNamed ? "lines" : Tables.framingOf(files.get(0).getPath());
    if ("csv".equals(byName.equals("lines") ? format : byName)) {
      settings.put(IS_CSV, "true");
    }
    return settings;
  }
}
