package recut.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import recut.internal.Unreadable;
import scala.Tuple2;

/**
 * What Spark finds under {@code spark.read.format("recut")} and {@code USING recut}: a table of
 * typed columns, or of the columns {@code value}, {@code offset} and {@code file}.
 */
public final class RecutSource
    implements TableProvider,
        DataSourceRegister,
        RelationProvider,
        SchemaRelationProvider,
        CreatableRelationProvider {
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
      return schemaOf(SparkSession.active(), optionsOf(options.asCaseSensitiveMap()));
    } catch (IOException e) {
      throw unchecked(e);
    }
  }

  private static StructType schemaOf(SparkSession spark, TableOptions options) throws IOException {
    return options.asksForColumns() ? Inference.schemaOf(spark, options) : Columns.RECORDS;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> given) {
    return SourceTable.of(SparkSession.active(), given, schema, partitioning, isFromCatalog(given));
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
      StructType columns = schema != null ? schema : schemaOf(spark, optionsOf(spelled));
      return new CatalogRelation(
          context, SourceTable.of(spark, spelled, columns, new Transform[0], true));
    } catch (IOException e) {
      throw unchecked(e);
    }
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> rows) {
    throw refusalToWrite();
  }

  static UnsupportedOperationException refusalToWrite() {
    return new UnsupportedOperationException(
        "the format recut only reads\n  write with one of Spark's, such as csv, json or parquet");
  }

  static boolean isFromCatalog(Map<String, String> given) {
    return given.containsKey(TableCatalog.PROP_PROVIDER);
  }

  /** An option that overrides a setting of the session takes that setting's name. */
  static TableOptions optionsOf(Map<String, String> given) throws IOException {
    String prefix = isFromCatalog(given) ? TableCatalog.OPTION_PREFIX : "";
    Map<String, String> renamed = new LinkedHashMap<>();
    for (Map.Entry<String, String> option : given.entrySet()) {
      String name = option.getKey();
      for (String setting : new String[] {Unreadable.CORRUPT, Unreadable.MISSING}) {
        String last = setting.substring(setting.lastIndexOf('.') + 1);
        if (name.equalsIgnoreCase(prefix + last)) {
          TableOptions.parseSwitch(last, option.getValue(), false);
          name = prefix + setting;
        }
      }
      renamed.put(name, option.getValue());
    }
    return new TableOptions(renamed);
  }

  static UncheckedIOException unchecked(IOException e) {
    return new UncheckedIOException(e.getMessage(), e);
  }
}
