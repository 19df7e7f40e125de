package recut.spark;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import recut.internal.Errands;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Runs errands as a Spark stage, each group near its bytes. */
final class ErrandStage implements Errands.Runner {
  private final JavaSparkContext context;
  private final Broadcast<SerializableConfiguration> conf;

  ErrandStage(JavaSparkContext context, Broadcast<SerializableConfiguration> conf) {
    this.context = context;
    this.conf = conf;
  }

  @Override
  public List<Errands> runAll(List<Errands> round) {
    List<Tuple2<Errands, Seq<String>>> placed =
        round.stream()
            .map(errands -> new Tuple2<>(errands, seq(Arrays.asList(errands.stretch.hosts))))
            .collect(Collectors.toList());
    ClassTag<Errands> type = ClassTag.apply(Errands.class);
    Broadcast<SerializableConfiguration> shipped = conf;
    return context
        .sc()
        .makeRDD(seq(placed), type)
        .toJavaRDD()
        .map(errands -> errands.run(shipped.value().value()))
        .collect();
  }

  private static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toSeq();
  }
}
