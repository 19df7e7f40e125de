package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import recut.internal.FileRegion;
import recut.internal.Tables;

/** The batches of a typed table. Each overwrites the one before it, as Spark allows. */
final class BatchReader extends TaskReader<ColumnarBatch> {
  private final Readers query;
  private final List<NativeVector> built = new ArrayList<>();
  private final ColumnVector[] vectors;
  private ColumnarBatch batch;

  BatchReader(Readers query, Task task) {
    super(query.stage, task);
    this.query = query;
    NativeVector[] byPlace = new NativeVector[query.built.length];
    for (int place = 0; place < byPlace.length; place++) {
      if (query.built[place] != 0) {
        byPlace[place] = new NativeVector(query.data.fields()[place].dataType(), query.zone);
        built.add(byPlace[place]);
      }
    }
    vectors = new ColumnVector[query.places.length];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = query.places[i] >= 0 ? byPlace[query.places[i]] : null;
    }
  }

  @Override
  void begin(FileRegion region, InternalRow partitionValues) throws IOException {
    Tables.begin(records, query.built, query.flags);
    for (int i = 0; i < vectors.length; i++) {
      if (query.places[i] < 0) {
        ConstantColumnVector constant =
            new ConstantColumnVector(1, query.columns.fields()[i].dataType());
        ColumnVectorUtils.populate(constant, partitionValues, i);
        vectors[i] = constant;
      }
    }
    batch = new ColumnarBatch(vectors);
  }

  @Override
  public boolean next() throws IOException {
    if (!nextBatch()) {
      return false;
    }
    int entry = 0;
    for (NativeVector vector : built) {
      entry = vector.point(records.bytes(), entry);
    }
    batch.setNumRows(records.batch().count());
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return batch;
  }

  /** For a plan that takes no batches. */
  PartitionReader<InternalRow> byRow() {
    return new PartitionReader<InternalRow>() {
      private Iterator<InternalRow> rows = Collections.emptyIterator();
      private InternalRow row;

      @Override
      public boolean next() throws IOException {
        if (!rows.hasNext()) {
          if (!BatchReader.this.next()) {
            return false;
          }
          rows = batch.rowIterator();
        }
        row = rows.next();
        return true;
      }

      @Override
      public InternalRow get() {
        return row;
      }

      @Override
      public void close() throws IOException {
        BatchReader.this.close();
      }
    };
  }
}
