package recut.spark;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import recut.internal.PlanTasks;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Runs plan tasks as a Spark stage, each group near its bytes. */
final class PlanningStage implements PlanTasks.Runner {
  private final JavaSparkContext context;
  private final Broadcast<SerializableConfiguration> conf;

  PlanningStage(JavaSparkContext context, Broadcast<SerializableConfiguration> conf) {
    this.context = context;
    this.conf = conf;
  }

  @Override
  public List<PlanTasks> runAll(List<PlanTasks> round) {
    List<Tuple2<PlanTasks, Seq<String>>> placed =
        round.stream()
            .map(planTasks -> new Tuple2<>(planTasks, seq(Arrays.asList(planTasks.region.hosts))))
            .collect(Collectors.toList());
    ClassTag<PlanTasks> type = ClassTag.apply(PlanTasks.class);
    Broadcast<SerializableConfiguration> shipped = conf;
    return context
        .sc()
        .makeRDD(seq(placed), type)
        .toJavaRDD()
        .map(planTasks -> planTasks.run(shipped.value().value()))
        .collect();
  }

  private static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toSeq();
  }
}
