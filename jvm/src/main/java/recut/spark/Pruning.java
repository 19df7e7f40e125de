package recut.spark;

import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Leaves out the members of structs that a query does not use. What is left keeps its metadata. */
final class Pruning {
  private Pruning() {}

  /** All the columns of {@code full}, each with only the members that it has in {@code used}. */
  static StructType insideColumns(StructType full, StructType used) {
    return new StructType(
        Arrays.stream(full.fields())
            .map(column -> has(used, column) ? pruned(column, used) : column)
            .toArray(StructField[]::new));
  }

  private static boolean has(StructType struct, StructField member) {
    return struct.getFieldIndex(member.name()).isDefined();
  }

  private static StructField pruned(StructField full, StructType used) {
    DataType type = pruned(full.dataType(), used.apply(full.name()).dataType());
    return new StructField(full.name(), type, full.nullable(), full.metadata());
  }

  private static DataType pruned(DataType full, DataType used) {
    if (full instanceof ArrayType) {
      ArrayType array = (ArrayType) full;
      return new ArrayType(
          pruned(array.elementType(), ((ArrayType) used).elementType()), array.containsNull());
    }
    if (!(full instanceof StructType)) {
      return full;
    }
    StructType wanted = (StructType) used;
    StructField[] kept =
        Arrays.stream(((StructType) full).fields())
            .filter(member -> has(wanted, member))
            .map(member -> pruned(member, wanted))
            .toArray(StructField[]::new);
    return kept.length > 0 && kept.length == wanted.size() ? new StructType(kept) : full;
  }
}
