package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.driverWarnings;
import static recut.LocalSpark.reader;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Typed columns, beside those of Spark's own readers. */
class SparkTypesTest {
  private static final int ROWS = 300;
  private static final String SCALARS =
      "id long, b boolean, t byte, h short, i int, f float, d double, m decimal(12,2),"
          + " w decimal(38,4), day date, at timestamp, wall timestamp_ntz, s string";

  /** For each of the columns after id, and before s. The zone skips one time and repeats one. */
  private static final String[][] VALUES = {
    {"true", "false"},
    {"-128", "127", "0"},
    {"-32768", "32767"},
    {"-2147483647", "2147483647", "7"},
    {"0.1", "-1.5e10", "16777216"},
    {"0.1", "-0.0", "1e-300", "1.7976931348623157E308", "42", "0.30000000000000004"},
    {"19.5", "-0.01", "9999999999.99", "3"},
    {"-1234567890123456789012345678901234.5678", "18446744073709551616", "0.0001"},
    {"2024-02-29", "1969-12-31", "1600-01-01"},
    {
      "2024-03-10T02:30:00",
      "2024-11-03 01:30:00",
      "1969-12-31T23:59:59.999999Z",
      "2024-06-01T12:00:00.5+05:30",
      "1960-01-01T00:00:00.25",
      "2024-01-01"
    },
    {"2024-03-10T02:30:00", "1969-12-31 23:59:59.000001"}
  };

  private static final int FIRST_DATE = 8;
  private static final String[] NAMES = "b t h i f d m w day at wall".split(" ");

  private final SparkSession spark = LocalSpark.SESSION;
  private final Random random = new Random(15);
  @TempDir Path folder;

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** {@code spell} gets the index of each column, and a sixth of them are {@code absent}. */
  private String scalars(IntFunction<String> spell, IntFunction<String> absent) {
    return IntStream.range(0, VALUES.length)
        .mapToObj(column -> (random.nextInt(6) == 0 ? absent : spell).apply(column))
        .collect(Collectors.joining());
  }

  private static String lines(IntFunction<String> record, String between) {
    return IntStream.range(0, ROWS).mapToObj(record).collect(Collectors.joining(between));
  }

  /** Also with few columns, in another order, and with none. */
  private static void assertSameRows(Dataset<Row> sparks, Dataset<Row> ours, String... some) {
    assertEquals(sparks.schema(), ours.schema());
    assertTrue(ours.rdd().getNumPartitions() > 3);
    List<Row> expected = sparks.collectAsList();
    List<Row> got = ours.collectAsList();
    assertEquals(ROWS, expected.size());
    assertEquals(ROWS, got.size());
    for (int i = 0; i < ROWS; i++) {
      assertEquals(expected.get(i), got.get(i));
    }
    assertEquals(sparks.selectExpr(some).collectAsList(), ours.selectExpr(some).collectAsList());
    assertEquals(ROWS, ours.count());
  }

  @Test
  void csvGivesSparksRows() throws Exception {
    String body =
        lines(
            id ->
                id
                    + scalars(column -> "," + pick(VALUES[column]), column -> pick(",", ",\"\""))
                    + ","
                    + pick("", "\"\"", " padded ", "\"a,\n1,\"\"b\"\"\"", "北京", "c:\\dir"),
            "\n");
    String file = write(folder, "in.csv", "id," + String.join(",", NAMES) + ",s\n" + body);
    Function<String, DataFrameReader> asSparkWants =
        format -> reader(format, "header", "multiLine", "escape=\"", "mode=FAILFAST");
    Dataset<Row> ours =
        asSparkWants.apply("recut").option("split-size", "4K").schema(SCALARS).load(file);
    Dataset<Row> sparks = asSparkWants.apply("csv").schema(SCALARS).load(file);
    assertEquals(List.of(), driverWarnings(() -> assertSameRows(sparks, ours, "s", "at", "id")));
    assertTrue(ours.queryExecution().executedPlan().toString().contains("ColumnarToRow"));
  }

  private String jsonMember(int column) {
    String quote = column >= FIRST_DATE ? "\"" : "";
    return ",\n \"" + NAMES[column] + "\": " + quote + pick(VALUES[column]) + quote;
  }

  @Test
  void jsonGivesSparksRows() throws Exception {
    String body =
        lines(
            id ->
                "{"
                    + pick("", "\"other\": {\"id\": [1, {}]}, ", "\"ID\": 0, ")
                    + "\"id\": "
                    + id
                    + scalars(
                        this::jsonMember, column -> pick("", ", \"" + NAMES[column] + "\": null"))
                    + ", \"s\": "
                    + pick("\"\"", "\"a\\n\\\"\\u00e9\\ud83d\\ude00\"", "12", "true", "{\"k\":[1]}")
                    + pick(
                        "",
                        ", \"in\": null",
                        ", \"in\": {}",
                        ", \"in\": {\"l\": [], \"x\": 1, \"n\": 2}",
                        ", \"in\": {\"l\": [{\"v\": [1, null]}, null, {}, {\"v\": []}]}")
                    + "}",
            ",\n");
    String file = write(folder, "in.json", "[" + body + "]");
    String schema = SCALARS + ", in struct<n: int, l: array<struct<v: array<long>>>>, never string";
    assertSameRows(
        reader("json", "multiLine", "mode=FAILFAST").schema(schema).load(file),
        recut("multiLine", "split-size=4K").schema(schema).load(file),
        "in.l.v",
        "w",
        "id");
  }

  @Test
  @Tag("spark-4") // 3.5 has no reader of XML
  void xmlGivesSparksRows() throws Exception {
    String body =
        lines(
            id ->
                "<row n='"
                    + id
                    + "'"
                    + pick("", " lang='en'", " lang=''", " lang=' a&amp;b '", " other='1'")
                    + "><id>"
                    + id
                    + "</id>"
                    + scalars(
                        column -> "\n <%s>%s</%1$s>".formatted(NAMES[column], pick(VALUES[column])),
                        column -> pick("", "<" + NAMES[column] + "/>"))
                    + pick(
                        "",
                        "<s/>",
                        "<s></s>",
                        "<s> a&lt;\nb </s>",
                        "<S><![CDATA[<row>]]></S>",
                        "<s k='1'> a &amp; <i>b<br/></i><!-- c --> <a"
                            + " href='x&lt;'><![CDATA[&]]></a>\r\n"
                            + " d</s>",
                        "<s>\n <p>1</p>\n <p/>\n</s>")
                    + pick("", "<tag>a</tag>", "<tag>a</tag><unknown><tag/></unknown><tag>b</tag>")
                    + pick("", "<price cur='EUR'>1.5</price>", "<price cur='USD'/>")
                    + pick("", "<by><name>A</name></by><by><age> 3 </age><name>B</name></by>")
                    + "</row>",
            "\n");
    String file = write(folder, "in.xml", "<all>" + body + "</all>");
    String schema =
        SCALARS
            + ", _n int, _lang string, tag array<string>, price struct<_cur: string, _VALUE:"
            + " double>, by array<struct<name: string, age: int>>";
    assertSameRows(
        reader("xml", "rowTag=row", "mode=FAILFAST").schema(schema).load(file),
        recut("rowTag=row", "split-size=4K").schema(schema).load(file),
        "price._cur",
        "tag",
        "_n");
  }

  @Test
  void markupInAStringMayNotNestWithoutEnd() throws Exception {
    String file =
        write(folder, "in.xml", "<r><s>" + "<i>".repeat(500) + "</i>".repeat(500) + "</s></r>");
    assertFails("more than 100 levels", recut("xml=r").schema("s string").load(file)::collect);
  }

  @Test
  void valuesOutliveTheirBatch() throws Exception {
    String file =
        write(
            folder,
            "in.json",
            IntStream.range(0, 30_000)
                .mapToObj(i -> "{\"s\": \"%05d\", \"l\": [\"%1$d\"]}\n".formatted(i))
                .collect(Collectors.joining()));
    Dataset<Row> table = recut().schema("s string, l array<string>").load(file);
    String[] totals = {"min(s)", "max(s)", "min(l)[0]", "count(distinct s)", "sum(int(l[0]))"};
    List<String> expected = List.of("00000|29999|0|30000|449985000");
    assertEquals(expected, rows(table.selectExpr(totals)));
    assertEquals(expected, rows(table.cache().selectExpr(totals)));
    table.unpersist();
  }

  @Test
  void anExportHasColumnsToo() throws Exception {
    String file = write(folder, "export.dat", "1|a\nb|1,5|03/04/2024|-|\n2|NULL||04/04/2024|-|\n");
    Dataset<Row> table =
        recut(
                "record-delimiter=|-|\\n",
                "sep=|",
                "nullValue=NULL",
                "decimal-mark=,",
                "date-format=%d/%m/%Y",
                "with=line")
            .schema("id int, note string, price double, line long, day date")
            .load(file);
    assertEquals(List.of("1|a\nb|1.5|1|2024-04-03", "2|null|null|3|2024-04-04"), rows(table));
  }

  @Test
  void fieldsChooseColumnsByName() throws Exception {
    String file = write(folder, "in.csv", "a,b,c\n1,x,2.5\n");
    Dataset<Row> inferred = recut("fields=c,a").load(file);
    assertEquals("struct<c:double,a:bigint>", inferred.schema().catalogString());
    assertEquals(List.of("2.5|1"), rows(inferred));
    assertEquals(List.of("1|2.5"), rows(recut("fields=c,a").schema("a int, c float").load(file)));
    assertEquals(
        List.of("2.5|x"), rows(recut("fields=c,b").schema("x float, y string").load(file)));

    String log = write(folder, "app.log", "2024-01-02 WARN a\n b\n2024-01-03 INFO c\n");
    Dataset<Row> entries =
        recut("start=^\\d{4}-", "fields=~^(?<day>\\S+) (?<level>\\w+)").load(log);
    assertEquals("struct<day:date,level:string>", entries.schema().catalogString());
    assertEquals(List.of("2024-01-02|WARN", "2024-01-03|INFO"), rows(entries));
  }

  @Test
  void inferenceMergesWhatEachTaskSaw() throws Exception {
    String file =
        write(
            folder,
            "in.json",
            lines(
                i ->
                    i < ROWS - 1
                        ? "{\"n\": " + i + ", \"mixed\": \"a\", \"in\": {\"a\": [1]}}"
                        : "{\"late\": true, \"n\": 2.5, \"mixed\": [1], \"in\": {\"b\": \"x\"}}",
                "\n"));
    for (String size : List.of("1K", "1M")) {
      Dataset<Row> table = recut("recut.inferSchema", "split-size=" + size).load(file);
      assertEquals(
          "struct<n:double,mixed:string,in:struct<a:array<bigint>,b:string>,late:boolean>",
          table.schema().catalogString());
      List<String> rows = rows(table.selectExpr("n", "mixed", "in.a[0]", "in.b", "late"));
      assertEquals("0.0|\"a\"|1|null|null", rows.get(0));
      assertEquals("2.5|[1]|null|x|true", rows.get(ROWS - 1));
    }
  }

  @Test
  void theLastTaskSettlesTheSpellingForAll() throws Exception {
    String last = "25/04/2024;0,5;10:30:00";
    String body = lines(i -> i < ROWS - 1 ? "03/04/2024;1,234;10:30:00" : last, "\n");
    String file = write(folder, "in.csv", "day;n;t\n" + body);
    Dataset<Row> table = recut("inferSchema", "sep=;", "split-size=1K").load(file);
    assertEquals("struct<day:date,n:double,t:string>", table.schema().catalogString());
    List<String> rows = rows(table.selectExpr("string(day)", "n", "t"));
    assertEquals("2024-04-03|1.234|10:30:00", rows.get(0));
    assertEquals("2024-04-25|0.5|10:30:00", rows.get(ROWS - 1));
  }

  @Test
  void inferredHeadersAreMatchedByName() throws Exception {
    write(folder, "1.csv", "id,code\n1,7\n");
    write(folder, "2.csv", "code,at,id\n007,2024-01-01T00:00:00Z,2\n");
    Dataset<Row> table = recut("inferSchema", "types=id:int32").load(folder.toString());
    assertEquals("struct<id:int,code:string,at:timestamp>", table.schema().catalogString());
    assertEquals(
        List.of("1|7|null", "2|007|1704067200"),
        rows(table.selectExpr("id", "code", "bigint(at)")));
  }

  @ParameterizedTest
  @MethodSource("recut.Sample#ofEveryFraming")
  void splitsChangeNeitherTheInferredTypesNorTheRows(Sample sample) throws Exception {
    String file = sample.saveIn(folder).toString();
    DataFrameReader reader = recut("inferSchema", "with=number");
    sample.options().forEach((name, value) -> reader.option("recut." + name, value));
    Dataset<Row> whole = reader.load(file);
    Dataset<Row> split = reader.option("split-size", "8K").load(file);
    assertEquals(whole.schema(), split.schema());
    List<Row> rows = split.collectAsList();
    assertEquals(whole.collectAsList(), rows);
    assertEquals(sample.sequentialAnswer(folder, "offset").size(), rows.size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "a map<int,int>; column 'a' has the type map<int,int>",
        "a array<struct<b: interval day>>; column 'a[].b' has the type interval day",
        "a binary; column 'a' has the type binary"
      })
  void aTypeThatCannotBeServedIsRefusedByName(String schema, String message) throws Exception {
    String file = write(folder, "in.json", "{\"a\": null}");
    assertFails(message, () -> recut("fields=a").schema(schema).load(file).collect());
  }

  @Test
  void aValueIsNeverRoundedOrMadeNull() throws Exception {
    String file = write(folder, "in.csv", "n,m\n1,1.5\n2,1.234\nx,2\n4,3\n");
    String schema = "n int, m decimal(5,2)";
    Dataset<Row> strict = recut().schema(schema).load(file);
    assertFails(
        "in.csv: line 3 (byte 10): column 'm' is decimal(5,2), and '1.234'", strict::collect);
    assertFails("column 'n' is int32, and 'x'", strict.select("n")::collect);
    assertFails(
        "option(\"mode\") is for Spark's rules, and option(\"with\")",
        () -> recut("mode=PERMISSIVE", "with=line").schema(schema).load(file));

    Path rejects = folder.resolve("rejects");
    Dataset<Row> lenient = recut("rejects=" + rejects).schema(schema).load(file);
    assertEquals(List.of("1|1.50", "4|3.00"), rows(lenient));
    assertEquals(List.of("1", "4"), rows(lenient.select("n")));
    assertEquals(2, lenient.count());
    assertEquals(List.of("3", "4"), rows(spark.read().json(rejects.toString()).select("line")));
  }

  @Test
  void aSchemaBindsByPositionAndSaysWhenThatLooksWrong() throws Exception {
    String file = write(folder, "in.csv", "B,a\n1,2\n");
    assertReads(recut().schema("b int, a int").load(file), null, "1|2");
    assertFails(
        "'B' is column 1 of the header", () -> recut().schema("a int, b int").load(file).collect());
    assertReads(recut("fields=a,B").schema("a int, b int").load(file), null, "2|1");
    assertReads(recut("skip=1", "header=false").schema("a int, b int").load(file), null, "1|2");
    assertReads(recut("enforceSchema").schema("a int, b int").load(file), null, "1|2");
    assertReads(recut().schema("x string, y string").load(file), null, "B|a", "1|2");
    assertReads(recut("header").schema("x int, y int").load(file), null, "1|2");
    assertReads(recut("header=false").schema("x string, y string").load(file), null, "B|a", "1|2");
    assertReads(recut().schema("b int").load(file), "the header has 2 fields", "1");
  }

  @Test
  void anEscapeThatSparkWouldKeepIsNotDropped() throws Exception {
    String quotes = write(folder, "quotes.csv", "s\n\"a\\\"b\\\\c\"\n");
    assertReads(recut("escape=\\").schema("s string").load(quotes), null, "a\"b\\c");
    String path = write(folder, "path.csv", "s\nc:\\dir\n");
    assertReads(recut("escape=\\").schema("s string").load(path), null, "c:\\dir");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "snappy"})
  void partsThatSparkWroteComeBackWhole(String codec) throws Exception {
    String out = folder + "/out";
    Dataset<Row> written =
        spark
            .range(0, 100, 1, 4)
            .selectExpr(
                "id",
                "element_at(array('say \"hi\"', 'a\\n"
                    + "b', 'c:\\\\, d', 'e;f;g'), int(id % 4) + 1) s");
    written.write().option("compression", codec).csv(out);
    assertEquals(rows(written), rows(recut().schema("id long, s string").load(out)));
    assertEquals(100, recut("with=line").schema("id long, s string").load(out).count());
    assertEquals(100, recut("csv", "header=false").load(out).count());
  }

  @Test
  void whereSparksReaderWouldBreakAValueTheLogSaysSo() throws Exception {
    String lines = write(folder, "lines.csv", "s\n\"a\nb\"\n");
    assertReads(recut("header").load(lines), "option(\"multiLine\", \"true\")", "a\nb");
    String quotes = write(folder, "quotes.csv", "s,t\n\"a\"\"b\",\"\"\n");
    assertReads(recut("header").load(quotes), "option(\"escape\"", "a\"b|null");
    String number = write(folder, "in.json", "{\"n\": \"12\"}");
    assertReads(recut().schema("n int").load(number), "would make null", "12");
    assertFails("PERMISSIVE", recut("multiLine").schema("n int").load(number)::collect);
  }

  @Test
  void aSeparatorIsDetectedOnlyWhereSparksOptionsAreNotUsed() throws Exception {
    String file = write(folder, "in.csv", "code;n\n007;1\n");
    String schema = "code string, n int";
    assertReads(recut().schema(schema).load(file), null, "007|1");
    assertEquals(List.of("007|1"), rows(recut("inferSchema").load(file)));
    assertFails("name the separator", recut("header").schema(schema).load(file)::collect);
  }

  @Test
  void recutsOwnInferenceFollowsTheSessionAndGivesMaps() throws Exception {
    String file = write(folder, "in.csv", "at\n2024-01-01 00:00:00\n");
    assertEquals(
        List.of("1704085200"), rows(recut("fields=at").load(file).selectExpr("bigint(at)")));
    spark.conf().set("spark.sql.timestampType", "TIMESTAMP_NTZ");
    try {
      assertEquals(
          "struct<at:timestamp_ntz>", recut("fields=at").load(file).schema().catalogString());
    } finally {
      spark.conf().unset("spark.sql.timestampType");
    }
    String keys =
        lines(
            i -> "{\"m\": {\"a%d\": 1, \"b%1$d\": 2, \"c%1$d\": 3, \"d%1$d\": 4}}".formatted(i),
            "\n");
    Dataset<Row> maps = recut("recut.inferSchema").load(write(folder, "in.json", keys));
    assertEquals("struct<m:map<string,bigint>>", maps.schema().catalogString());
    assertEquals(List.of("2|1200"), rows(maps.selectExpr("max(m['b7'])", "sum(size(m))")));
    String digits = write(folder, "digits.csv", "x\n0.12345678901\n");
    assertEquals(List.of("0.12345679"), rows(recut("fields=x").schema("x float").load(digits)));
  }

  @ParameterizedTest
  @CsvSource({"csv, multiLine", "json, multiLine", "json, multiLine=false"})
  void malformedRecordsKeepTheirPlacesInAnySplits(String format, String option) throws Exception {
    IntFunction<String> record =
        format.equals("csv")
            ? i -> i % 7 == 3 ? "x" + i + ",\"a,\"b" : i + ",\"a\""
            : i -> i % 7 == 3 ? "{\"n\": x" + i + "}" : "{\"n\": " + i + ", \"s\": \"a\"}";
    String file = write(folder, "in." + format, lines(record, "\n"));
    Dataset<Row> table =
        recut(option, "split-size=256")
            .schema("n int, s string, _corrupt_record string")
            .load(file);
    assertEquals(
        IntStream.range(0, ROWS)
            .mapToObj(i -> i % 7 == 3 ? "null|" + record.apply(i) : i + "|null")
            .toList(),
        rows(table.select("n", "_corrupt_record")));
    Dataset<Row> sound =
        recut(option, "mode=DROPMALFORMED", "split-size=256").schema("n int, s string").load(file);
    assertEquals(ROWS - 43, sound.collectAsList().size());
  }

  @Test
  void sparksInferenceIsTheSameInAnySplits() throws Exception {
    String body =
        lines(
            i -> i < ROWS - 1 ? i % 2 == 0 ? "1,2,2024-01-01" : "1" : "3000000000,2.5,,more", "\n");
    String file = write(folder, "in.csv", body);
    assertEquals(
        "struct<_c0:bigint,_c1:double,_c2:date>",
        recut("inferSchema", "header=false", "split-size=64").load(file).schema().catalogString());
  }

  private static void assertReads(Dataset<Row> table, String warning, String... expected) {
    List<String> warnings = driverWarnings(() -> assertEquals(List.of(expected), rows(table)));
    assertEquals(warning == null ? 0 : 1, warnings.size(), warnings::toString);
    assertTrue(warning == null || warnings.get(0).contains(warning), warnings::toString);
  }

  @Test
  void theThreeColumnsOfRecordsStillMeanThose() throws Exception {
    String file = write(folder, "in.csv", "a,b,c\n1,2,3\n");
    Dataset<Row> table = recut().schema("value string, offset long, file string").load(file);
    assertEquals(List.of("1,2,3|6|file:" + file), rows(table));
  }

  @Test
  void aCompressedFileIsTypedInManyTasks() throws Exception {
    Path file = Packed.BZIP2.saveIn(folder);
    Dataset<Row> table =
        recut("inferSchema").options(Packed.BZIP2.sample().options()).load(file.toString());
    assertTrue(table.rdd().getNumPartitions() >= 3);
    assertEquals(
        Packed.BZIP2.sequentialAnswer(folder, "offset").stream()
            .map(r -> r.split("\t")[1])
            .toList(),
        rows(table));
  }
}
