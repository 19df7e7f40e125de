package recut.spark;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** What a query's tasks are to give, and the makers of their readers. */
final class Readers implements PartitionReaderFactory {
  private static final long serialVersionUID = 1;

  final Stage stage;
  final StructType data;
  final StructType columns;

  /** For each of the columns, its index in the data; negative for a partition column. */
  final int[] places;

  /** For each column of the data, 1 if the query uses it. */
  final byte[] built;

  final int flags;
  final ZoneId zone;
  private final boolean isTyped;

  Readers(RecutTable table, StructType columns) throws IOException {
    data = Pruning.insideColumns(table.data, columns);
    stage = data.equals(table.data) ? table.stage : table.stage.withTypes(Columns.asTypes(data));
    this.columns = columns;
    flags = table.flags;
    isTyped = table.isTyped;
    zone = table.options.zone(table.spark);
    List<String> names = Arrays.asList(data.fieldNames());
    places = Arrays.stream(columns.fieldNames()).mapToInt(names::indexOf).toArray();
    built = new byte[names.size()];
    Arrays.stream(places).filter(place -> place >= 0).forEach(place -> built[place] = 1);
  }

  @Override
  public boolean supportColumnarReads(InputPartition task) {
    return isTyped;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
    return new BatchReader(this, (Task) task);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition task) {
    return isTyped ? new BatchReader(this, (Task) task).byRow() : new RowReader(this, (Task) task);
  }
}
