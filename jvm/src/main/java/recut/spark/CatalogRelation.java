package recut.spark;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FileRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDD;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CatalystScan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map$;

/** A table behind Spark's older interface for sources. It runs the same scan, row by row. */
final class CatalogRelation extends BaseRelation implements CatalystScan, FileRelation {
  final SourceTable source;
  private final SQLContext context;
  private final RecutTable table;

  CatalogRelation(SQLContext context, SourceTable source) {
    this.context = context;
    this.source = source;
    table = source.table();
    OverwriteCheck.addTo(table.spark);
  }

  @Override
  public SQLContext sqlContext() {
    return context;
  }

  @Override
  public StructType schema() {
    return table.schema;
  }

  @Override
  public String[] inputFiles() {
    return source.list().index.inputFiles();
  }

  @Override
  public long sizeInBytes() {
    return RecutScan.expandedBytes(table, source.list().files);
  }

  /** So Spark takes the rows as InternalRows, whatever the type of the RDD says. */
  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  public RDD<Row> buildScan(
      scala.collection.immutable.Seq<Attribute> columns,
      scala.collection.immutable.Seq<Expression> filters) {
    return buildScan((scala.collection.Seq<Attribute>) columns, filters);
  }

  /** As Scala 2.12 calls it. */
  @SuppressWarnings("unchecked")
  public RDD<Row> buildScan(
      scala.collection.Seq<Attribute> columns, scala.collection.Seq<Expression> filters) {
    RecutScan scan = new RecutScan(source);
    scan.pushFilters(filters);
    scan.pruneColumns(
        new StructType(
            Scala.<Attribute>list(columns).stream()
                .map(column -> table.schema.apply(column.name()))
                .toArray(StructField[]::new)));
    scan.build();
    List<Object> tasks =
        Arrays.stream(scan.planInputPartitions())
            .map(task -> Scala.seq(Collections.singletonList(task)))
            .collect(Collectors.toList());
    Object rows =
        Scala.create(
            DataSourceRDD.class,
            table.spark.sparkContext(),
            Scala.seq(tasks),
            scan.createReaderFactory(),
            false,
            Map$.MODULE$.empty());
    return (RDD<Row>) rows;
  }

  @Override
  public String toString() {
    return source.name();
  }
}
