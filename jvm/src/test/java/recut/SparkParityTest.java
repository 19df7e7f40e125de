package recut;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls of spark-calls.txt, each with Spark's own reader and with recut in its place. */
class SparkParityTest {
  private static final List<Call> CALLS = new ArrayList<>();
  @TempDir static Path folder;

  /** Compiling a query takes longer than running it on a few rows. */
  private static final Map<String, String> INTERPRETED =
      Map.of(
          "spark.sql.codegen.wholeStage", "false", "spark.sql.codegen.factoryMode", "NO_CODEGEN");

  private record Call(String file, String format, List<String> options) {
    String value(String name, String usual) {
      return options.stream()
          .filter(option -> option.startsWith(name + "="))
          .map(option -> option.substring(name.length() + 1))
          .findAny()
          .orElse(usual);
    }

    /** The schema, and then the rows in any order. */
    List<String> run(String source) {
      DataFrameReader reader =
          LocalSpark.reader(
              source,
              options.stream()
                  .filter(option -> !option.matches("(schema=|select=|load=|refused=|spark\\.).*"))
                  .toArray(String[]::new));
      if (value("schema", null) != null) {
        reader.schema(value("schema", null));
      }
      Dataset<Row> table = reader.load(folder + "/" + value("load", file));
      if (value("select", null) != null) {
        table = table.selectExpr(value("select", null).split(", "));
      }
      String schema = table.schema().sql();
      // The rows of Spark 3.5 cannot write that type as JSON.
      Function<Row, String> text = schema.contains("TIMESTAMP_NTZ") ? Row::toString : Row::json;
      Stream<String> rows = table.collectAsList().stream().map(text).sorted();
      return Stream.concat(Stream.of(schema), rows).toList();
    }

    @Override
    public String toString() {
      return file + " " + options;
    }
  }

  @BeforeAll
  static void readCalls() throws IOException {
    String text;
    try (InputStream in = SparkParityTest.class.getResourceAsStream("/spark-calls.txt")) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    List<String> sections = Arrays.asList(text.split("(?m)^=== "));
    for (String section : sections.subList(1, sections.size())) {
      String[] parts = section.replace('␉', '\t').split("(?m)^> ");
      String[] file = parts[0].split("\n", 2);
      String[] name = file[0].split(" ");
      Path path = folder.resolve(name[0]);
      Files.createDirectories(path.getParent());
      Charset charset = name.length > 1 ? Charset.forName(name[1]) : UTF_8;
      Files.writeString(path, file[1].replace('␍', '\r'), charset);
      for (int i = 1; i < parts.length; i++) {
        List<String> words = Arrays.asList(parts[i].replace("\n", "").split(" \\| "));
        CALLS.add(new Call(name[0], words.get(0), words.subList(1, words.size())));
      }
    }
  }

  static Stream<Call> ofCsvAndJson() {
    return CALLS.stream().filter(call -> !call.format.equals("xml"));
  }

  static Stream<Call> ofXml() {
    return CALLS.stream().filter(call -> call.format.equals("xml"));
  }

  @ParameterizedTest
  @MethodSource("ofCsvAndJson")
  void givesSparksRowsOrTheRemedy(Call call) {
    Map<String, String> session = new HashMap<>(INTERPRETED);
    call.options.stream()
        .filter(option -> option.startsWith("spark."))
        .forEach(option -> session.put(option.split("=")[0], option.split("=")[1]));
    session.forEach(LocalSpark.SESSION.conf()::set);
    try {
      String remedy = call.value("refused", null);
      if (remedy != null) {
        assertFails(remedy, () -> call.run("recut"));
      } else {
        assertEquals(call.run(call.format), call.run("recut"));
      }
    } finally {
      session.keySet().forEach(LocalSpark.SESSION.conf()::unset);
    }
  }

  @ParameterizedTest
  @MethodSource("ofXml")
  @Tag("spark-4") // 3.5 has no reader of XML
  void givesSparksRowsOrTheRemedyForXml(Call call) {
    givesSparksRowsOrTheRemedy(call);
  }

  @Test
  void fewCallsAreRefused() {
    long refused = CALLS.stream().filter(call -> call.value("refused", null) != null).count();
    assertTrue(CALLS.size() >= 100 && refused <= CALLS.size() / 10, refused + "/" + CALLS.size());
  }
}
