package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils$;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.errors.QueryCompilationErrors$;
import org.apache.spark.sql.execution.RowDataSourceScanExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.unsafe.Platform;
import scala.Option;
import scala.Tuple2;
import scala.runtime.BoxedUnit;

/**
 * Refuses a write that would begin by deleting files that it has yet to read. Spark's own check
 * knows only its own readers. An optimiser rule is the one way to see the whole command that needs
 * no setting when the session starts.
 */
final class OverwriteCheck extends Rule<LogicalPlan> {
  static void addTo(SparkSession spark) {
    ExperimentalMethods extras = spark.sessionState().experimentalMethods();
    synchronized (extras) {
      List<Object> rules = Scala.list(Scala.call(extras, "extraOptimizations"));
      if (rules.stream().noneMatch(OverwriteCheck.class::isInstance)) {
        rules.add(new OverwriteCheck());
        Scala.call(extras, "extraOptimizations_$eq", Scala.seq(rules));
      }
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    plan.foreach(
        node -> {
          if (node instanceof InsertIntoHadoopFsRelationCommand) {
            checkInsert((InsertIntoHadoopFsRelationCommand) node);
          } else if (node.nodeName().equals("SaveAsV1TableCommand")) {
            checkSaveAsTable(node);
          }
          return BoxedUnit.UNIT;
        });
    return plan;
  }

  private static void checkInsert(InsertIntoHadoopFsRelationCommand insert) {
    // A dynamic overwrite deletes nothing until it has read everything.
    if (insert.mode() == SaveMode.Overwrite && !insert.dynamicPartitionOverwrite()) {
      List<String> partition =
          Scala.<Tuple2<String, String>>list(insert.staticPartitions()).stream()
              .map(to -> ExternalCatalogUtils$.MODULE$.getPartitionPathString(to._1(), to._2()))
              .collect(Collectors.toList());
      check(insert.query(), insert.outputPath(), partition, insert.catalogTable());
    }
  }

  /** It drops the table first, with its files if it is managed. It is a command from Spark 4.1. */
  private static void checkSaveAsTable(LogicalPlan save) {
    SessionCatalog catalog = SparkSession.active().sessionState().catalog();
    CatalogTable named = Scala.call(save, "tableDesc");
    if (Scala.call(save, "mode") == SaveMode.Overwrite && catalog.tableExists(named.identifier())) {
      CatalogTable old = Scala.call(catalog, "getTableMetadata", named.identifier());
      if (old.tableType().equals(CatalogTableType.MANAGED())) {
        Path folder = new Path(old.location());
        check(Scala.call(save, "query"), folder, Collections.emptyList(), Option.apply(old));
      }
    }
  }

  /** {@code partition} names the directories, if any, to which the deletion is limited. */
  private static void check(
      LogicalPlan query, Path folder, List<String> partition, Option<CatalogTable> table) {
    for (SourceTable source : sourcesOf(query, new ArrayList<>())) {
      String deleted;
      try {
        deleted = folder.getFileSystem(source.table().stage.conf()).makeQualified(folder) + "/";
      } catch (IOException e) {
        throw RecutSource.unchecked(e);
      }
      if (source.list().files.stream()
          .map(file -> file.getPath().toString())
          .filter(file -> file.startsWith(deleted) || deleted.equals(file + "/"))
          .anyMatch(file -> Arrays.asList(file.split("/")).containsAll(partition))) {
        QueryCompilationErrors$ errors = QueryCompilationErrors$.MODULE$;
        Platform.throwException(
            table.isDefined()
                ? errors.cannotOverwriteTableThatIsBeingReadFromError(table.get().identifier())
                : errors.cannotOverwritePathBeingReadFromError(folder.toString()));
      }
    }
  }

  /** Those in subqueries too, and those behind a cache that has not been filled. */
  private static List<SourceTable> sourcesOf(Object node, List<SourceTable> found) {
    Object source = readBy(node);
    if (source instanceof SourceTable) {
      found.add((SourceTable) source);
    } else if (source instanceof CatalogRelation) {
      found.add(((CatalogRelation) source).source);
    } else if (node instanceof AdaptiveSparkPlanExec) {
      sourcesOf(((AdaptiveSparkPlanExec) node).inputPlan(), found);
    } else if (!(node instanceof InMemoryRelation
        && ((InMemoryRelation) node).cacheBuilder().isCachedColumnBuffersLoaded())) {
      for (String below : new String[] {"children", "innerChildren"}) {
        Scala.list(Scala.call(node, below)).forEach(child -> sourcesOf(child, found));
      }
    }
    return found;
  }

  /** Returns null for a node that reads no source. */
  private static Object readBy(Object node) {
    if (node instanceof DataSourceV2ScanRelation) {
      return ((DataSourceV2ScanRelation) node).relation().table();
    } else if (node instanceof DataSourceV2Relation) {
      return ((DataSourceV2Relation) node).table();
    } else if (node instanceof BatchScanExec) {
      return ((BatchScanExec) node).table();
    } else if (node instanceof LogicalRelation) {
      return ((LogicalRelation) node).relation();
    }
    return node instanceof RowDataSourceScanExec ? ((RowDataSourceScanExec) node).relation() : null;
  }
}
