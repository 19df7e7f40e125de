package recut.spark;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.Utils$;
import recut.internal.Settings;
import recut.internal.Warnings;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/** What every task of a table needs, and the stages that plan its splits or infer its types. */
final class Stage implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient JavaSparkContext context;
  private final Broadcast<SerializableConfiguration> conf;
  private final CollectionAccumulator<String> warnings;
  private final String types; // null unless they replace those of the configuration

  Stage(SparkSession spark, Configuration conf) {
    context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    this.conf = context.broadcast(new SerializableConfiguration(conf));
    types = null;
    warnings = new DriverWarnings();
    // The warnings of a task that fails count too: they often say why.
    warnings.register(spark.sparkContext(), Option.empty(), true);
  }

  private Stage(Stage usual, String types) {
    context = usual.context;
    conf = usual.conf;
    warnings = usual.warnings;
    this.types = types;
  }

  /** The same, with another value of the option {@code types}. */
  Stage withTypes(String types) {
    return new Stage(this, types);
  }

  Configuration conf() {
    Configuration own = conf.value().value();
    if (types != null) {
      own = new Configuration(own);
      Settings.setBytes(own, "types", types.getBytes(StandardCharsets.UTF_8));
    }
    return own;
  }

  /** Sends this thread's warnings to the driver's log, until the result is closed. */
  Warnings warnOnDriver() {
    return Warnings.divert(warning -> DriverWarnings.give(warnings, warning));
  }

  /**
   * Runs a task for each item, near its bytes, and returns the results in order. Both travel as
   * bytes, since Spark's serializer may not know their classes, or be unable to load them.
   */
  <T, R> List<R> run(
      List<T> items, Function<T, String[]> hosts, Function2<Configuration, T, R> work) {
    List<Object> placed =
        items.stream()
            .map(item -> new Tuple2<>(pack(item), Scala.seq(Arrays.asList(hosts.apply(item)))))
            .collect(Collectors.toList());
    RDD<byte[]> tasks =
        Scala.call(context.sc(), "makeRDD", Scala.seq(placed), ClassTag$.MODULE$.AnyRef());
    return tasks
        .toJavaRDD()
        .map(
            item -> {
              try (Warnings diverted = warnOnDriver()) {
                return pack(work.call(conf(), unpack(item)));
              }
            })
        .collect()
        .stream()
        .map(Stage::<R>unpack)
        .collect(Collectors.toList());
  }

  private static byte[] pack(Object value) {
    return Utils$.MODULE$.serialize(value);
  }

  private static <T> T unpack(byte[] packed) {
    return Utils$.MODULE$.deserialize(packed, Stage.class.getClassLoader());
  }
}
