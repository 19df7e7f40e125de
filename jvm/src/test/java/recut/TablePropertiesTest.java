package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A job that Hive has set up, in a process that cannot ask for the table. */
class TablePropertiesTest {
  @TempDir Path folder;

  static List<List<String>> spellings() {
    return List.of(
        List.of("record-delimiter", "|-|\\n", "1\na|-|\n2|-|\n"),
        List.of("record-delimiter", "|-|\n", "1\na|-|\n2|-|\n"),
        List.of("record-delimiter", "§\"😀", "1\na§\"😀2"),
        List.of("start", "^\\d\\b", "1\na\n2\n"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  @SuppressWarnings("deprecation")
  void aTablesValueIsEscapedAndASessionsIsNot(List<String> known) throws Exception {
    Configuration conf = new Configuration();
    conf.set("serialization.lib", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe");
    Reading reading = new Reading(conf, Files.writeString(folder.resolve("in"), known.get(2)));
    for (String value : List.of(StringEscapeUtils.escapeJava(known.get(1)), known.get(1))) {
      conf.set("recut." + known.get(0), value);
      assertEquals(
          List.of("1\na", "2"),
          reading.recordsByOldApi().stream().map(record -> record.split("\t")[1]).toList());
    }
  }
}
