package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Layouts that Spark cannot read, each in several splits, as a table and by the input format. */
class SparkExportsTest {
  private static final int ROWS = 200;

  @TempDir Path folder;

  /** Row i has the fields n, which is i, and s, which is "x". */
  private record Layout(String options, String head, String row, String between, String tail) {
    String text() {
      return IntStream.range(0, ROWS)
          .mapToObj(row::formatted)
          .collect(Collectors.joining(between, head, tail));
    }

    String[] with(String more) {
      return (options + " split-size=500 " + more).trim().split(" ");
    }
  }

  private static final Layout TRAILER =
      new Layout("csv trailer=^TRL,(?<count>\\d+)", "n,s\n", "%d,x\n", "", "TRL," + ROWS + "\n");

  static Stream<Layout> layouts() {
    String wrapper = "{\"s\": \"x\", \"rows\": [";
    return Stream.of(
        TRAILER,
        new Layout("csv footer=2", "n,s\n", "%d,x\n", "", "total,9,9\nthe end\n"),
        new Layout("json footer=1", "", "{\"n\": %d,\n\"s\": \"x\"}\n", "", "{\"n\": \"all\"}"),
        new Layout("widths=n:5,s:3", "", "%5d x \n", "", ""),
        new Layout("logfmt", "", "n=%d s=\"x\"\n", "", ""),
        new Layout(
            "members=/all", "{\"all\": {", "\"k%1$d\": {\"n\": %1$d, \"s\": \"x\"}", ",\n", "}}"),
        new Layout("recut.path=/rows fields=n,s=$/s", wrapper, "{\"n\": %d}", ",\n", "]}"),
        new Layout("xml=r fields=n,s=$/@s", "<all s='x'>", "<r><n>%d</n></r>", "\n", "</all>"));
  }

  private static List<String> eachRow(String format) {
    return IntStream.range(0, ROWS).mapToObj(format::formatted).toList();
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aTableHasEveryRow(Layout layout) throws Exception {
    String file = write(folder, "in", layout.text());
    Dataset<Row> inferred = recut(layout.with("inferSchema")).load(file).select("n", "s");
    assertEquals("struct<n:bigint,s:string>", inferred.schema().catalogString());
    assertEquals(eachRow("%d|x"), rows(inferred));
    Dataset<Row> given = recut(layout.with("")).schema("n int, s string").load(file);
    assertTrue(given.rdd().getNumPartitions() > 1);
    assertEquals(eachRow("%d|x"), rows(given));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void soHasTheInputFormat(Layout layout) throws Exception {
    Configuration conf = new Configuration();
    conf.set("recut.fields", "n,s");
    for (String option : layout.with("as=tsv")) {
      String[] parts = option.replace("recut.", "").split("=", 2);
      conf.set("recut." + parts[0], parts.length > 1 ? parts[1] : "true");
    }
    assertEquals(eachRow("%d\tx"), new Reading(conf, write(folder, "in", layout.text())).values());
  }

  @Test
  void aTrailerFindsALostRowInAnySplit() throws Exception {
    String file = write(folder, "in", TRAILER.text().replace("\n7,x\n", "\n"));
    for (String size : List.of("split-size=500", "split-size=1M")) {
      assertFails("199 records", () -> recut(TRAILER.with(size)).load(file).count());
    }
  }
}
