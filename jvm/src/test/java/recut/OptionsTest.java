package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The options for fields and forms reach the jar by name. */
class OptionsTest {
  private static final int COPIES = 300;

  @TempDir Path folder;

  /** A file of one record many times over, and the value that it is to give. */
  record Case(Sample sample, String value) {
    List<String> values() {
      return Collections.nCopies(COPIES, value);
    }

    @Override
    public String toString() {
      return sample.options().toString();
    }
  }

  private static Case of(String options, String head, String record, String value) {
    Map<String, String> named = new TreeMap<>(Map.of("split-size", "1K"));
    for (String option : options.split(" ")) {
      String[] parts = option.split("=", 2);
      named.put(parts[0], parts.length > 1 ? parts[1] : "true");
    }
    return new Case(new Sample("in", named, head + record.repeat(COPIES)), value);
  }

  static final Case DUMP =
      of(
          "csv record-delimiter=|-|\\n sep=| unescape null=NULL columns=3 fields=c,a,b",
          "a|b|c|-|\n",
          "one\\ttab|NULL|\\N|-|\n",
          ",one\ttab,");

  static List<Case> cases() {
    return List.of(
        DUMP,
        of(
            "json fields=/a/b,c as=json",
            "",
            "{\"c\": 1,\n \"a\": {\"b\": \"x\"}}\n",
            "{\"a/b\":\"x\",\"c\":1}"),
        of("xml=row fields=@id,t", "", "<row id='7'><t>a,&amp;</t></row>\n", "7,\"a,&\""),
        of("csv comment=# null=- as=tsv", "# title\na,b\n", "\"x\ny\",-\n# \"note\n", "x\\ny\t\\N"),
        of("bytes=7", "", "12\n4567", "12\n4567"),
        of("json allow-nan", "", "{\"a\": NaN}\n", "{\"a\": NaN}"),
        of("json as=verbatim", "", "{\"a\": 1}\r\n\r\n", "{\"a\": 1}\r\n\r\n"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theInputFormatsTakeThem(Case known) throws Exception {
    Reading reading =
        new Reading(known.sample().appliedTo(new Configuration()), known.sample().saveIn(folder));
    assertTrue(reading.splits().size() > 1);
    assertEquals(known.values(), reading.values());
    assertEquals(reading.records(), reading.recordsByOldApi());
  }

  private Reading withRootKey(String before, String after) throws Exception {
    String rows = "\"rows\": [" + "{\"n\": 1},\n".repeat(COPIES - 1) + "{\"n\": 1}]";
    Map<String, String> options = Map.of("path", "/rows", "fields", "$/v,n", "split-size", "1K");
    Sample sample = new Sample("in", options, before + rows + after);
    return new Reading(sample.appliedTo(new Configuration()), sample.saveIn(folder));
  }

  @Test
  void eachTaskFindsAKeyFromTheRootInTheHead() throws Exception {
    Reading reading = withRootKey("{\"v\": 7, ", "}");
    assertTrue(reading.splits().size() > 1);
    assertEquals(Collections.nCopies(COPIES, "7,1"), reading.values());
    ReaderTest.assertFails("each task must find it", withRootKey("{", ", \"v\": 7}")::records);
    Reading twoDocuments = withRootKey("{\"v\": 6, \"rows\": [{}]} {\"v\": 7, ", "}");
    ReaderTest.assertFails("another document", twoDocuments::records);
  }

  @Test
  void aRecordOfAnotherWidthIsBad() throws Exception {
    Sample wrong = DUMP.sample().with("columns", "2");
    Reading reading = new Reading(wrong.appliedTo(new Configuration()), wrong.saveIn(folder));
    ReaderTest.assertFails("has 3 fields, not 2", reading::records);
  }

  @Test
  void aBatchThatGrowsInItsFormArrivesWhole() throws Exception {
    String name = "n".repeat(5000);
    List<Integer> numbers = IntStream.range(1000, 4000).boxed().toList();
    String rows = numbers.stream().map(n -> n + "\n").collect(Collectors.joining());
    Sample sample = new Sample("in.csv", Map.of("as", "json", "key", "line"), name + "\n" + rows);
    List<String> records =
        new Reading(sample.appliedTo(new Configuration()), sample.saveIn(folder)).records();
    assertEquals(
        numbers.stream().map(n -> (n - 998) + "\t{\"N\":\"" + n + "\"}").toList(),
        records.stream().map(record -> record.replace(name, "N")).toList());
  }
}
