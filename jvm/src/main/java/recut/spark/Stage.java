package recut.spark;

import java.io.Serializable;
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
import org.apache.spark.util.SerializableConfiguration;
import recut.internal.Warnings;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/** What every task of a table needs, and the stages that plan its splits or infer its types. */
final class Stage implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient JavaSparkContext context;
  private final Broadcast<SerializableConfiguration> conf;
  private final DriverWarnings warnings = new DriverWarnings();

  Stage(SparkSession spark, Configuration conf) {
    context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    this.conf = context.broadcast(new SerializableConfiguration(conf));
    // The warnings of a task that fails count too: they often say why.
    warnings.register(spark.sparkContext(), Option.empty(), true);
  }

  Configuration conf() {
    return conf.value().value();
  }

  /** Sends this thread's warnings to the driver's log, until the result is closed. */
  Warnings warnOnDriver() {
    return Warnings.divert(warnings::add);
  }

  /** Runs a task for each item, near its bytes, and returns the results in order. */
  <T, R> List<R> run(
      List<T> items, Function<T, String[]> hosts, Function2<Configuration, T, R> work) {
    List<Object> placed =
        items.stream()
            .map(item -> new Tuple2<>(item, Scala.seq(Arrays.asList(hosts.apply(item)))))
            .collect(Collectors.toList());
    RDD<T> tasks =
        Scala.call(context.sc(), "makeRDD", Scala.seq(placed), ClassTag$.MODULE$.AnyRef());
    return tasks
        .toJavaRDD()
        .map(
            item -> {
              try (Warnings diverted = warnOnDriver()) {
                return work.call(conf(), item);
              }
            })
        .collect();
  }
}
