package recut.spark;

import java.io.IOException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import recut.internal.FileRegion;

/**
 * The rows of a table without types. The row is reused and borrows its value, as Spark allows: it
 * copies what it keeps.
 */
final class RowReader extends TaskReader<InternalRow> {
  private final Readers query;
  private final SpecificInternalRow row;
  private final int valueColumn;
  private final int offsetColumn;
  private final int fileColumn;
  private int left; // in the batch, after this row

  RowReader(Readers query, Task task) {
    super(query.stage, task);
    this.query = query;
    row = new SpecificInternalRow(query.columns);
    valueColumn = columnOf("value");
    offsetColumn = columnOf("offset");
    fileColumn = columnOf("file");
  }

  private int columnOf(String name) {
    return ArrayUtils.indexOf(query.places, Columns.RECORDS.fieldIndex(name));
  }

  @Override
  void begin(FileRegion region, InternalRow partitionValues) {
    for (int i = 0; i < query.places.length; i++) {
      if (query.places[i] < 0) {
        row.update(i, partitionValues.get(i, query.columns.fields()[i].dataType()));
      }
    }
    if (fileColumn >= 0) {
      row.update(fileColumn, UTF8String.fromString(region.path.toString()));
    }
  }

  @Override
  public boolean next() throws IOException {
    if (left > 0) {
      left--;
      return records.next();
    }
    if (!nextBatch()) {
      return false;
    }
    left = records.batch().count() - 1;
    return true;
  }

  @Override
  public InternalRow get() {
    if (valueColumn >= 0) {
      row.update(
          valueColumn, UTF8String.fromBytes(records.bytes(), records.begin(), records.length()));
    }
    if (offsetColumn >= 0) {
      row.setLong(offsetColumn, records.key());
    }
    return row;
  }
}
