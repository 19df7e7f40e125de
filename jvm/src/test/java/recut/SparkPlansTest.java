package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark's optimiser gets from the source. */
class SparkPlansTest {
  private static final String NESTED = "s struct<a: int, b: int>, l array<struct<a: int, b: int>>";

  private final SparkSession spark = LocalSpark.SESSION;
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "json; {\"s\": {\"a\": \"bad\", \"b\": 1}, \"l\": [{\"a\": 2, \"b\": 3}, {\"a\": 4}]}"
            + " {\"s\": {\"a\": 5}} {}",
        "xml=r; <d><r><s><a>bad</a><b>1</b></s><l><a>2</a><b>3</b></l><l><a>4</a></l></r>"
            + "<r><s><a>5</a></s></r><r><x/></r></d>"
      })
  void onlyTheMembersThatAQueryUsesAreRead(String framing, String text) throws Exception {
    String file = write(folder, "in", text);
    Dataset<Row> table = recut(framing).schema(NESTED).load(file);
    String[] used = {"s.b", "s IS NULL", "to_json(l.b)"};
    assertEquals(
        List.of("1|false|[3,null]", "null|false|null", "null|true|null"),
        rows(table.selectExpr(used)));
    assertFails("bad", table.select("s.a")::collect);

    // Every query sets the same records aside.
    Dataset<Row> checked = recut(framing, "rejects=" + folder + "/bad").schema(NESTED).load(file);
    assertEquals(List.of("null", "null"), rows(checked.select("s.b")));
  }

  private static long sizeOf(Dataset<Row> query) {
    return query.queryExecution().optimizedPlan().stats().sizeInBytes().longValue();
  }

  @Test
  void sizesAreThoseOfSparksReader() throws Exception {
    String file = write(folder, "in.json", "{\"n\": 1, \"s\": \"text\"}\n".repeat(1000));
    String schema = "n int, s string, t string";
    spark.conf().set("spark.sql.sources.fileCompressionFactor", "3");
    try {
      for (String column : List.of("*", "n")) {
        assertEquals(
            sizeOf(spark.read().schema(schema).json(file).select(column)),
            sizeOf(recut().schema(schema).load(file).select(column)),
            1);
      }
      assertEquals(3 * 22_000, sizeOf(recut().load(file).select("value")));
    } finally {
      spark.conf().unset("spark.sql.sources.fileCompressionFactor");
    }
  }

  private static boolean sharesAnExchange(Dataset<Row> one, Dataset<Row> other, String... rows) {
    Dataset<Row> both = one.groupBy("n").count().union(other.groupBy("n").count());
    assertEquals(List.of(rows), rows(both));
    return both.queryExecution().executedPlan().toString().contains("ReusedExchange");
  }

  @Test
  void onlyEqualScansShareAnExchange() throws Exception {
    write(folder, "day=1/a.csv", "a;b,c\n");
    write(folder, "day=2/a.csv", "d;e,f\n");
    String schema = "n string, m string";
    Dataset<Row> table = recut("header=false", "sep=;").schema(schema).load(folder.toString());
    Dataset<Row> same = recut("header=false", "sep=;").schema(schema).load(folder.toString());
    Dataset<Row> other = recut("header=false", "sep=,").schema(schema).load(folder.toString());
    Dataset<Row> first = table.where("day = 1");
    assertTrue(sharesAnExchange(first, table.where("day = 1"), "a|1", "a|1"));
    assertTrue(sharesAnExchange(first, same.where("day = 1"), "a|1", "a|1"));
    assertFalse(sharesAnExchange(first, table.where("day = 2"), "a|1", "d|1"));
    assertFalse(sharesAnExchange(first, other.where("day = 1"), "a|1", "a;b|1"));
  }
}
