package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The option "each", in the input format and in Spark's tables. */
class SparkItemsTest {
  private static final int ORDERS = 300;

  @TempDir Path folder;

  /** Order i has the items 2i + 1 and 2i + 2, and its id after them. */
  private String orders() throws Exception {
    String text =
        IntStream.range(0, ORDERS)
            .mapToObj(
                i ->
                    "{\"items\":[{\"n\":%d},{\"n\":%d}],\"id\":%d}\n"
                        .formatted(2 * i + 1, 2 * i + 2, i))
            .collect(Collectors.joining());
    return write(folder, "in.jsonl", text);
  }

  private static List<String> forEachItem(IntFunction<String> row) {
    return IntStream.rangeClosed(1, 2 * ORDERS).mapToObj(row).toList();
  }

  @Test
  void itemsAreNumberedWhateverAnIndexSays() throws Exception {
    String file = orders();
    Programs.recut(folder, List.of("index", file, "--split-size", "500"));
    Configuration conf = new Configuration();
    conf.set("recut.each", "items");
    conf.set("recut.split-size", "1000");
    assertEquals(forEachItem(n -> "{\"n\":" + n + "}"), new Reading(conf, file).values());
    conf.set("recut.with", "number");
    conf.set("recut.fields", "n,../id");
    assertEquals(
        forEachItem(n -> n + "," + n + "," + (n - 1) / 2), new Reading(conf, file).values());
  }

  @Test
  void aTableHasARowForEachItem() throws Exception {
    var table = recut("each=items", "fields=n,order=../id", "split-size=1000").load(orders());
    assertEquals("struct<n:bigint,order:bigint>", table.schema().catalogString());
    assertEquals(forEachItem(n -> n + "|" + (n - 1) / 2), rows(table.orderBy("n")));
  }

  @Test
  void aBadItemTakesItsRecordAlong() throws Exception {
    String file =
        write(
            folder,
            "in.xml",
            "<d><r><t n='1'/></r><r><t n='2'/><t n='x'/></r><r><t n='3'/></r></d>");
    var reader = recut("xml=r", "each=t").schema("`@n` long");
    assertFails("'x'", () -> rows(reader.load(file)));
    assertEquals(List.of("1", "3"), rows(reader.option("rejects", folder + "/bad").load(file)));
  }
}
