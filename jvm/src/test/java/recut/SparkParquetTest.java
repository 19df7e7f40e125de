package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static recut.LocalSpark.write;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command's Parquet files, as Spark's own reader takes them. */
class SparkParquetTest {
  private static final String TYPES =
      "t:int8,m:decimal(12,2),w:decimal(38,4),day:date32,at:timestamp[us,UTC],wall:timestamp[us],"
          + "tags:map<string,bool>";
  private static final String SCHEMA =
      "id long, s string, d double, t byte, m decimal(12,2), w decimal(38,4), day date,"
          + " at timestamp, wall timestamp_ntz, tags map<string,boolean>,"
          + " items array<struct<sku:string,sizes:array<long>>>";
  private static final String RECORDS =
      """
      {"id":1,"s":"é","d":-0.5,"t":-128,"m":19.5,"w":-18446744073709551616.5,"day":"1969-12-31",\
      "at":"2024-06-01T12:00:00.5Z","wall":"2024-03-10T02:30:00","tags":{"a":true,"b":null},\
      "items":[{"sku":"x","sizes":[1,null]},null,{"sizes":[]},{}]}
      {"id":2,"s":"z","tags":{},"items":[]}
      {"id":3}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "gzip"})
  void valuesAndFiltersAreThoseOfTheJson(String codec) throws Exception {
    String json = write(folder, "in.jsonl", RECORDS.repeat(20));
    Programs.recut(
        folder, List.of("cat", json, "--types", TYPES, "--compress", codec, "-o", "out.parquet"));
    Dataset<Row> found = LocalSpark.SESSION.read().parquet(folder + "/out.parquet");
    Dataset<Row> expected = LocalSpark.reader("json", "mode=FAILFAST").schema(SCHEMA).load(json);
    assertEquals(expected.schema().catalogString(), found.schema().catalogString());
    assertEquals(expected.collectAsList(), found.collectAsList());
    assertEquals(20, found.where("s > 'z' and w < 0 and t = -128").count());
  }
}
