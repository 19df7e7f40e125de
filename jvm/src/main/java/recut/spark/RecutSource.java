package recut.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Tuple2;

/**
 * What Spark finds under {@code spark.read.format("recut")} and {@code USING recut}: a table of
 * typed columns, or of the columns {@code value}, {@code offset} and {@code file}.
 */
public final class RecutSource
    implements TableProvider, DataSourceRegister, RelationProvider, SchemaRelationProvider {
  @Override
  public String shortName() {
    return "recut";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    try {
      return schemaOf(SparkSession.active(), new TableOptions(options.asCaseSensitiveMap()));
    } catch (IOException e) {
      throw unchecked(e);
    }
  }

  private static StructType schemaOf(SparkSession spark, TableOptions options) throws IOException {
    return options.asksForTypes() ? Inference.schemaOf(spark, options) : Columns.RECORDS;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> given) {
    try {
      TableOptions options = new TableOptions(given);
      return new RecutTable(
          SparkSession.active(), options, schema, partitioning, options.isFromCatalog);
    } catch (IOException e) {
      throw unchecked(e);
    }
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> options) {
    return createRelation(context, options, null);
  }

  /** The catalog of Spark 3.5 knows only this older interface. */
  @Override
  public BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> given, StructType schema) {
    Map<String, String> spelled = new HashMap<>();
    Object original =
        given instanceof CaseInsensitiveMap
            ? ((CaseInsensitiveMap<String>) given).originalMap()
            : given;
    Scala.<Tuple2<String, String>>list(original)
        .forEach(option -> spelled.put(option._1(), option._2()));
    try {
      SparkSession spark = context.sparkSession();
      TableOptions options = new TableOptions(spelled);
      StructType columns = schema != null ? schema : schemaOf(spark, options);
      return new CatalogRelation(
          context, new RecutTable(spark, options, columns, new Transform[0], true));
    } catch (IOException e) {
      throw unchecked(e);
    }
  }

  static UncheckedIOException unchecked(IOException e) {
    return new UncheckedIOException(e.getMessage(), e);
  }
}
