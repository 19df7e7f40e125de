package recut.spark;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's schemas in the C library's terms. spark_schema.c goes the other way. */
final class Columns {
  /** The columns of a table without types. */
  static final StructType RECORDS =
      new StructType()
          .add("value", DataTypes.StringType, false)
          .add("offset", DataTypes.LongType, false)
          .add("file", DataTypes.StringType, false);

  private static final Map<DataType, String> NAMES = new HashMap<>();

  static {
    NAMES.put(DataTypes.BinaryType, "binary");
    NAMES.put(DataTypes.BooleanType, "bool");
    NAMES.put(DataTypes.ByteType, "int8");
    NAMES.put(DataTypes.ShortType, "int16");
    NAMES.put(DataTypes.IntegerType, "int32");
    NAMES.put(DataTypes.LongType, "int64");
    NAMES.put(DataTypes.FloatType, "float32");
    NAMES.put(DataTypes.DoubleType, "float64");
    NAMES.put(DataTypes.DateType, "date32");
    NAMES.put(DataTypes.TimestampNTZType, "timestamp[us]");
    NAMES.put(DataTypes.TimestampType, "timestamp[us,UTC]");
  }

  private Columns() {}

  static boolean areOfRecords(StructType schema) {
    return schema.catalogString().equalsIgnoreCase(RECORDS.catalogString());
  }

  /** The columns of {@code schema} that {@code others} does not name. */
  static StructType without(SparkSession spark, StructType schema, String... others) {
    Set<String> names =
        new TreeSet<>(
            spark.sessionState().conf().caseSensitiveAnalysis()
                ? null
                : String.CASE_INSENSITIVE_ORDER);
    names.addAll(Arrays.asList(others));
    return new StructType(
        Arrays.stream(schema.fields())
            .filter(column -> !names.contains(column.name()))
            .toArray(StructField[]::new));
  }

  /** As in Spark's own sources, partition columns go last, and hide their namesakes. */
  static StructType withPartitions(SparkSession spark, StructType schema, StructType partitions) {
    StructType all = without(spark, schema, partitions.fieldNames());
    for (StructField column : partitions.fields()) {
      all = all.add(column);
    }
    return all;
  }

  /** Whether inference has found that the record itself is the one column. */
  static boolean holdWholeRecord(StructType schema) {
    return Arrays.stream(schema.fields())
        .anyMatch(column -> column.metadata().contains("recut.record"));
  }

  /** The value of the option {@code types}. */
  static String asTypes(StructType schema) throws IOException {
    return members(schema, "");
  }

  private static String members(StructType struct, String parent) throws IOException {
    StringJoiner text = new StringJoiner(",");
    for (StructField member : struct.fields()) {
      String type = spelled(member.dataType(), member.metadata(), parent + member.name());
      text.add('"' + member.name().replace("\"", "\"\"") + "\":" + type);
    }
    return text.toString();
  }

  /** How inference found the column's values to be written. */
  private static String spelling(Metadata notes) {
    return notes.contains("recut.spelling") ? " as " + notes.getString("recut.spelling") : "";
  }

  private static String spelled(DataType type, Metadata notes, String column) throws IOException {
    if (type instanceof StringType) {
      return notes.contains("recut.source") ? "source" : "string";
    } else if (type instanceof DecimalType && ((DecimalType) type).scale() >= 0) {
      return type.simpleString() + spelling(notes);
    } else if (type instanceof ArrayType) {
      return "list<" + spelled(((ArrayType) type).elementType(), notes, column + "[]") + ">";
    } else if (type instanceof MapType && ((MapType) type).keyType() instanceof StringType) {
      return "map<string," + spelled(((MapType) type).valueType(), notes, column + "[]") + ">";
    } else if (type instanceof StructType && ((StructType) type).fields().length > 0) {
      return "struct<" + members((StructType) type, column + ".") + ">";
    } else if (NAMES.containsKey(type)) {
      return NAMES.get(type) + spelling(notes);
    }
    throw new IOException(
        String.format(
            "column '%s' has the type %s, which recut cannot give%n"
                + "  read it as a string, and convert that with cast or from_json",
            column, type.catalogString()));
  }
}
