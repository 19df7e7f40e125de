package recut.spark;

import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * What Spark finds under {@code spark.read.format("recut")}: a table with the columns {@code
 * value}, {@code offset} and {@code file}, and a partition for each split.
 */
public final class RecutSource implements TableProvider, DataSourceRegister {
  @Override
  public String shortName() {
    return "recut";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return RecutTable.COLUMNS;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return new RecutTable(new CaseInsensitiveStringMap(options));
  }
}
