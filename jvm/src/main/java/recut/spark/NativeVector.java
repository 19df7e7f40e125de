package recut.spark;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A column as the C library built it, read in place from the bytes of a batch.
 *
 * <p>Those start with an entry for each column, followed by the entries of its children. An entry
 * has the start and the length of three buffers, as 32-bit integers: the values, or for text,
 * arrays and maps their offsets; the text; and a byte for each row up to the last null, which is 1
 * for a null.
 */
final class NativeVector extends ColumnVector {
  private static final int ENTRY_BYTES = 6 * Integer.BYTES;
  private static final int DECIMAL_BYTES = 16;
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final NativeVector[] children;
  private final ZoneId zone; // null unless the values are instants
  private byte[] bytes;
  private long values;
  private int text;
  private int nulls;
  private int nullsLength;

  NativeVector(DataType type, ZoneId zone) {
    super(type);
    this.zone = type.equals(DataTypes.TimestampType) ? zone : null;
    if (type instanceof ArrayType) {
      children = new NativeVector[] {new NativeVector(((ArrayType) type).elementType(), zone)};
    } else if (type instanceof MapType) {
      StructType entry =
          new StructType()
              .add("key", DataTypes.StringType)
              .add("value", ((MapType) type).valueType());
      children = new NativeVector[] {new NativeVector(entry, zone)};
    } else if (type instanceof StructType) {
      children =
          Arrays.stream(((StructType) type).fields())
              .map(member -> new NativeVector(member.dataType(), zone))
              .toArray(NativeVector[]::new);
    } else {
      children = new NativeVector[0];
    }
  }

  /** Moves to a new batch, in which its entry is at {@code entry}. Returns where the next is. */
  int point(byte[] batch, int entry) {
    long at = Platform.BYTE_ARRAY_OFFSET + (long) entry;
    bytes = batch;
    values = Platform.BYTE_ARRAY_OFFSET + (long) Platform.getInt(batch, at);
    text = Platform.getInt(batch, at + 2 * Integer.BYTES);
    nulls = Platform.getInt(batch, at + 4 * Integer.BYTES);
    nullsLength = Platform.getInt(batch, at + 5 * Integer.BYTES);
    int next = entry + ENTRY_BYTES;
    for (NativeVector child : children) {
      next = child.point(batch, next);
    }
    return next;
  }

  @Override
  public boolean hasNull() {
    return nullsLength > 0;
  }

  @Override
  public int numNulls() {
    int count = 0;
    for (int row = 0; row < nullsLength; row++) {
      count += bytes[nulls + row];
    }
    return count;
  }

  @Override
  public boolean isNullAt(int row) {
    return row < nullsLength && bytes[nulls + row] != 0;
  }

  @Override
  public boolean getBoolean(int row) {
    return getByte(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return Platform.getByte(bytes, values + row);
  }

  @Override
  public short getShort(int row) {
    return Platform.getShort(bytes, values + (long) Short.BYTES * row);
  }

  @Override
  public int getInt(int row) {
    return Platform.getInt(bytes, values + (long) Integer.BYTES * row);
  }

  @Override
  public long getLong(int row) {
    long value = Platform.getLong(bytes, values + (long) Long.BYTES * row);
    return zone == null ? value : instant(value);
  }

  /** The lowest bit marks a time that was written without an offset, and so is in the zone. */
  private long instant(long marked) {
    long micros = marked >> 1;
    if ((marked & 1) == 0) {
      return micros;
    }
    long seconds = Math.floorDiv(micros, MICROS_PER_SECOND);
    LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return micros + (local.atZone(zone).toEpochSecond() - seconds) * MICROS_PER_SECOND;
  }

  @Override
  public float getFloat(int row) {
    return Platform.getFloat(bytes, values + (long) Float.BYTES * row);
  }

  @Override
  public double getDouble(int row) {
    return Platform.getDouble(bytes, values + (long) Double.BYTES * row);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    long at = values + (long) DECIMAL_BYTES * row;
    long low = Platform.getLong(bytes, at);
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      return Decimal.createUnsafe(low, precision, scale);
    }
    long high = Platform.getLong(bytes, at + Long.BYTES);
    byte[] digits = ByteBuffer.allocate(DECIMAL_BYTES).putLong(high).putLong(low).array();
    return Decimal.apply(new BigDecimal(new BigInteger(digits), scale), precision, scale);
  }

  @Override
  public UTF8String getUTF8String(int row) {
    int begin = getInt(row);
    return isNullAt(row)
        ? null
        : UTF8String.fromBytes(bytes, text + begin, getInt(row + 1) - begin);
  }

  @Override
  public byte[] getBinary(int row) {
    return isNullAt(row)
        ? null
        : Arrays.copyOfRange(bytes, text + getInt(row), text + getInt(row + 1));
  }

  @Override
  public ColumnarArray getArray(int row) {
    int begin = getInt(row);
    return isNullAt(row) ? null : new ColumnarArray(children[0], begin, getInt(row + 1) - begin);
  }

  @Override
  public ColumnarMap getMap(int row) {
    int begin = getInt(row);
    NativeVector[] entry = children[0].children;
    return isNullAt(row)
        ? null
        : new ColumnarMap(entry[0], entry[1], begin, getInt(row + 1) - begin);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }

  /** The bytes are on the heap. */
  @Override
  public void close() {}
}
