package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** A job's {@code recut.NAME} properties. All but three are the C library's to parse. */
public final class Settings {
  public static final String PREFIX = "recut.";

  /** The one option whose property has no prefix. */
  public static final String HADOOP_DELIMITER = "textinputformat.record.delimiter";

  /** Set by the Spark source, so that the library knows its reader and its users' spelling. */
  public static final String FOR_SPARK_RECORDS = "spark.records";

  public static final String FOR_SPARK_TABLE = "spark.table";

  private static final String OF_SPARK = "spark.";
  private static final String EMPTY = "''";
  private static final String EXACT_PREFIX = "recut-bytes.";
  private static final long USUAL_CLIENT_LIMIT = 1L << 30;

  private final Map<String, byte[]> options = new TreeMap<>();

  final boolean keysAreLines;

  /** The most bytes that the submitting process reads itself in one round of planning. */
  final long clientLimit;

  private final boolean unmatchedFails;

  /** What an option has to do with the framing. */
  enum Role {
    OTHER,
    SHAPES_FRAMING,
    CHOOSES_FRAMING
  }

  public Settings(Configuration conf) throws IOException {
    optionsIn(conf).forEach((name, value) -> options.put(name, spelled(name, value)));
    conf.getPropsWithPrefix(EXACT_PREFIX)
        .forEach(
            (name, value) -> options.put(name, Base64.getDecoder().decode(value.substring(1))));
    keysAreLines = takeChoice("key", "offset", "line");
    unmatchedFails = takeChoice("unmatched", "warn", "fail");
    clientLimit = parseClientLimit(conf);
    options.remove("client-limit");
  }

  /** The options among these properties, by their names without the prefix. */
  public static Map<String, String> optionsAmong(Map<?, ?> properties) {
    Map<String, String> options = new TreeMap<>();
    properties.forEach(
        (property, value) -> {
          String name = optionOf(property.toString());
          if (name != null && value != null) {
            options.put(name, value.toString());
          }
        });
    return options;
  }

  public static Map<String, String> optionsIn(Configuration conf) {
    Map<String, String> options = new TreeMap<>();
    for (Map.Entry<String, String> property : conf) {
      String name = optionOf(property.getKey());
      if (name != null) {
        options.put(name, conf.get(property.getKey()));
      }
    }
    return options;
  }

  private static String optionOf(String property) {
    if (property.startsWith(PREFIX)) {
      return property.substring(PREFIX.length());
    }
    return property.equals(HADOOP_DELIMITER) ? property : null;
  }

  private static String propertyOf(String option) {
    return option.equals(HADOOP_DELIMITER) ? option : PREFIX + option;
  }

  /** A copy of {@code conf}, with its credentials, that has these options and no others. */
  public static Configuration replace(Configuration conf, Map<String, String> options) {
    Configuration copy = conf instanceof JobConf ? new JobConf(conf) : new Configuration(conf);
    optionsIn(conf).keySet().forEach(name -> copy.unset(propertyOf(name)));
    options.forEach((name, value) -> copy.set(propertyOf(name), storable(name, value)));
    return copy;
  }

  /** Hadoop drops an empty property on the way to a task. */
  static String storable(String name, String value) {
    return value.isEmpty() && !name.equals(HADOOP_DELIMITER) ? EMPTY : value;
  }

  /** A copy of {@code conf} whose options are {@link #merge}d with those of one table or path. */
  public static Configuration overlay(Configuration conf, Map<String, String> nearer)
      throws IOException {
    return replace(conf, merge(optionsIn(conf), nearer));
  }

  /**
   * The nearer value of an option wins. If both sides choose a framing, none of what describes the
   * farther one is kept: it was meant for other files.
   */
  public static Map<String, String> merge(Map<String, String> farther, Map<String, String> nearer)
      throws IOException {
    Map<String, String> merged = new TreeMap<>(farther);
    if (choosesFraming(nearer) && choosesFraming(farther)) {
      for (Map.Entry<String, String> option : farther.entrySet()) {
        if (roleOf(option) != Role.OTHER) {
          merged.remove(option.getKey());
        }
      }
    }
    merged.putAll(nearer);
    return merged;
  }

  private static boolean choosesFraming(Map<String, String> options) throws IOException {
    for (Map.Entry<String, String> option : options.entrySet()) {
      if (roleOf(option) == Role.CHOOSES_FRAMING) {
        return true;
      }
    }
    return false;
  }

  private static Role roleOf(Map.Entry<String, String> option) throws IOException {
    String name = option.getKey();
    byte[] setting = encode(Collections.singletonMap(name, spelled(name, option.getValue())));
    return Role.values()[Native.roleOf(setting)];
  }

  /** Takes {@link Native#mismatch}, and returns whether there is one that the job puts up with. */
  boolean tolerate(byte[] mismatch) throws IOException {
    if (mismatch != null && unmatchedFails) {
      throw new IOException(
          new String(mismatch, UTF_8)
              + "\n  correct the framing, or set "
              + mention("unmatched", "warn")
              + " to read the file as it is");
    }
    return mismatch != null;
  }

  /**
   * Sets an option to any bytes. A plain property would lose those that XML cannot hold, and have
   * {@code ${NAME}} replaced.
   */
  public static void setBytes(Configuration conf, String name, byte[] value) {
    // The mark keeps an empty value from being dropped.
    conf.set(EXACT_PREFIX + name, ":" + Base64.getEncoder().encodeToString(value));
  }

  /** Adds one of Spark's, which may hold any character, as native/spark/options.h takes it. */
  public static void putSparkOption(Map<String, String> options, String name, String value) {
    options.put(OF_SPARK + name, ":" + new String(escaped(value), UTF_8));
  }

  public static boolean hasSparkOption(Configuration conf, String name) {
    return conf.get(PREFIX + OF_SPARK + name) != null;
  }

  /** Returns null if the option is not set. */
  public byte[] bytes(String name) {
    return options.get(name);
  }

  /** Returns null if the option is not set. */
  public String text(String name) {
    return options.containsKey(name) ? new String(options.get(name), UTF_8) : null;
  }

  /** Checks that the options fit each other and these files. */
  public Limits check(List<FileStatus> files) throws IOException {
    ByteArrayOutputStream names = new ByteArrayOutputStream();
    for (FileStatus file : files) {
      names.write(encode(file.getPath()));
    }
    long[] values = new long[3];
    Native.checkSettings(encode(), names.toByteArray(), values);
    return new Limits(values);
  }

  /** Holds the totals of a whole job to the option {@code max-rejects}. */
  public void checkRejects(long accepted, long rejected) throws IOException {
    Native.checkRejects(encode(), accepted, rejected);
  }

  byte[] encode() throws IOException {
    return encode(options);
  }

  private static byte[] encode(Map<String, byte[]> options) throws IOException {
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    for (Map.Entry<String, byte[]> option : options.entrySet()) {
      for (byte[] part : new byte[][] {utf8(option.getKey()), option.getValue()}) {
        if (new String(part, UTF_8).indexOf('\0') >= 0) {
          throw new IOException("the option " + option.getKey() + " holds a NUL; write it as \\0");
        }
        encoded.write(part);
        encoded.write(0);
      }
    }
    return encoded.toByteArray();
  }

  static byte[] encode(Path file) {
    return utf8(file + "\0");
  }

  /** An option that is Java's own, as the library's messages would spell it. */
  private String mention(String name, String value) {
    if (options.containsKey(FOR_SPARK_RECORDS) || options.containsKey(FOR_SPARK_TABLE)) {
      return "option(\"" + name + (value != null ? "\", \"" + value : "") + "\")";
    }
    return PREFIX + name + (value != null ? "=" + value : "");
  }

  /** Removes an option that is Java's own, and returns whether it has the other value. */
  private boolean takeChoice(String name, String usual, String other) throws IOException {
    String value = text(name);
    if (value != null && !value.equals(usual) && !value.equals(other)) {
      throw new IOException(mention(name, null) + " is either " + usual + " or " + other);
    }
    options.remove(name);
    return other.equals(value);
  }

  private long parseClientLimit(Configuration conf) throws IOException {
    try {
      return conf.getLongBytes(PREFIX + "client-limit", USUAL_CLIENT_LIMIT);
    } catch (IllegalArgumentException e) {
      throw new IOException(mention("client-limit", null) + " takes a size, such as 512M", e);
    }
  }

  private static byte[] spelled(String name, String value) {
    return name.equals(HADOOP_DELIMITER) ? escaped(value) : utf8(EMPTY.equals(value) ? "" : value);
  }

  private static byte[] escaped(String literal) {
    StringBuilder spelled = new StringBuilder();
    for (byte b : utf8(literal)) {
      spelled.append(String.format("\\x%02x", b));
    }
    return utf8(spelled.toString());
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  /** The values that Java needs too, as the C library has read them. */
  public static final class Limits {
    public final long splitSize;
    public final long maxRecord;
    final int threads;

    private Limits(long[] values) {
      splitSize = values[0];
      maxRecord = values[1];
      threads = values[2] != 0 ? (int) values[2] : Runtime.getRuntime().availableProcessors();
    }
  }
}
