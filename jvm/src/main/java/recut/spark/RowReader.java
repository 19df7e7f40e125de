package recut.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import recut.internal.Records;
import recut.internal.Split;

/**
 * The rows of one split. The row is reused and borrows its value, as Spark allows: it copies what
 * it keeps.
 */
final class RowReader implements PartitionReader<InternalRow> {
  private final Records records;
  private final SpecificInternalRow row;
  private final int valueColumn;
  private final int offsetColumn;
  private long rejected;

  private RowReader(Configuration conf, Split split, StructType columns) throws IOException {
    List<String> names = Arrays.asList(columns.fieldNames());
    row = new SpecificInternalRow(columns);
    valueColumn = names.indexOf("value");
    offsetColumn = names.indexOf("offset");
    if (names.contains("file")) {
      row.update(names.indexOf("file"), UTF8String.fromString(split.region.path.toString()));
    }
    records = new Records(conf, split, count -> rejected += count);
  }

  static PartitionReaderFactory factory(
      Broadcast<SerializableConfiguration> conf, StructType columns) {
    return partition -> {
      try {
        return new RowReader(conf.value().value(), ((Partition) partition).split, columns);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    };
  }

  @Override
  public boolean next() throws IOException {
    return records.next();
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

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return new CustomTaskMetric[] {
      new CustomTaskMetric() {
        @Override
        public String name() {
          return RecutScan.Rejected.NAME;
        }

        @Override
        public long value() {
          return rejected;
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  static final class Partition implements InputPartition {
    private static final long serialVersionUID = 1;

    private final Split split;

    Partition(Split split) {
      this.split = split;
    }

    @Override
    public String[] preferredLocations() {
      return Arrays.stream(split.region.hosts)
          .filter(host -> !host.equals("localhost"))
          .toArray(String[]::new);
    }
  }
}
