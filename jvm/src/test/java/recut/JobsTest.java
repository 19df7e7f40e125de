package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The examples and {@code run --engine hadoop} on Hadoop's local runner, against the local engine.
 */
class JobsTest {
  private static final Path EXAMPLES = Programs.ROOT.resolve("examples");

  @TempDir Path folder;

  private Map<String, String> parts(String output) throws Exception {
    Map<String, String> parts = new TreeMap<>();
    for (File file :
        folder.resolve(output).toFile().listFiles((in, name) -> !name.endsWith(".crc"))) {
      parts.put(
          file.getName(),
          Programs.recut(folder, List.of("cat", "-d\\0", "--exact", file.toString())));
    }
    return parts;
  }

  @ParameterizedTest
  @CsvSource({
    "FiveLines, people.txt, --lines=5, --join=",
    "Delimited, export.dat, -d|-|\\n, --as=line"
  })
  void aReferenceJobGivesTheCommandsPart(String example, String data, String framing, String form)
      throws Exception {
    String input = EXAMPLES.resolve("data").resolve(data).toString();
    Tool tool = (Tool) Class.forName(example).getConstructor().newInstance();
    assertEquals(
        0,
        ToolRunner.run(tool, new String[] {"-Drecut.split-size=100", input, folder + "/hadoop"}));
    Programs.recut(folder, List.of("run", framing, form, input, "-o", "local"));
    assertEquals(parts("local"), parts("hadoop"));
  }

  @Test
  void theStreamingExampleCountsRecordsByAField() throws Exception {
    Files.writeString(folder.resolve("in"), "1|Oslo|a\nb|c|-|\n2|Lima|d|-|\n3|Oslo|\n|-|\n");
    Programs.run(folder, EXAMPLES + "/cluster/streaming.sh", List.of(Programs.JAR, "in", "out"))
        .succeeded();
    assertEquals(
        "      1 Lima\t\n      2 Oslo\t\n", Files.readString(folder.resolve("out/part-00000")));
  }

  private Programs.Outcome run(String engine, Sample sample, String... more) throws Exception {
    List<String> command =
        sample.command("run", "--engine", engine, sample.saveIn(folder).toString());
    command.addAll(List.of(more));
    return Programs.run(folder, Programs.RECUT, command);
  }

  @Test
  void aShippedMapperACombinerAndReducersGiveTheSameParts() throws Exception {
    Path script = Files.createDirectory(folder.resolve("tools")).resolve("lengths.sh");
    Files.writeString(
        script,
        "awk '{ print \"é\" length($0) % 7 \"\\t1\"; print \"reporter:counter:Test,Seen,1\" >"
            + " \"/dev/stderr\" }'");
    String sum =
        "awk -F'\\t' '{ n[$1] += $2 } END { for (k in n) print k \"\\t\" n[k] }' | sort #"
            + " ${user.name}";
    Sample job =
        Sample.DELIMITED
            .with("split-size", "8K")
            .with("reducers", "3")
            .with("combine", sum)
            .with("reduce", sum);
    run("local", job, "--map", "sh tools/lengths.sh", "-o", "local").succeeded();
    String report =
        run("hadoop", job, "--map", "sh lengths.sh", "--file", script.toString(), "-o", "hadoop")
            .succeeded()
            .err();
    assertEquals(parts("local"), parts("hadoop"));
    assertTrue(report.contains("Map input records=400") && report.contains("Seen=400"), report);
  }

  @Test
  void eachMapperGetsTheSameRecordsAndHeader() throws Exception {
    String text = "id;note\n" + "1;\"a\nb\"\n".repeat(20) + "\n".repeat(300) + "2;c\n".repeat(40);
    Sample job =
        new Sample("t.csv", Map.of("as", "raw", "split-size", "100", "reducers", "0"), text);
    job = job.with("map", "cat; printf unended").with("compress", "gzip");
    run("local", job, "-o", "local").succeeded();
    run("hadoop", job, "-o", "hadoop").succeeded();
    assertEquals(parts("local"), parts("hadoop"));
    assertTrue(parts("hadoop").containsKey("part-m-00004.gz"));
  }

  @Test
  void aClosedPipeEndsTheJobQuietly() throws Exception {
    Files.writeString(folder.resolve("in"), "a\nb\n");
    String pipeline = "\"$0\" run --engine hadoop --quiet in | true";
    List<String> arguments = List.of("-o", "pipefail", "-c", pipeline, Programs.RECUT);
    String said = Programs.run(folder, "bash", arguments).succeeded().err();
    assertFalse(said.contains("recut: "), said);
  }

  @Test
  void theLimitOnRejectsIsOnTheWholeJob() throws Exception {
    // Each split has fewer bad records than the limit.
    Sample job = Sample.DAMAGED.with("split-size", "8K").with("max-rejects", "7");
    String said = run("hadoop", job, "--rejects", "bad", "-o", "out").err();
    assertTrue(said.contains("--max-rejects 7"), said);
    assertEquals(8, Files.readAllLines(folder.resolve("bad")).size());
    assertFalse(Files.exists(folder.resolve("out/_SUCCESS")));
  }

  @Test
  void recordsPassThroughToStandardOutputAndRejectsToOneFile() throws Exception {
    Sample job = Sample.DAMAGED.with("split-size", "8K").with("reducers", "2");
    String expected = run("local", job, "--rejects", "local").succeeded().out();
    assertEquals(expected, run("hadoop", job, "--rejects", "hadoop").succeeded().out());
    assertEquals(
        Files.readString(folder.resolve("local")),
        Files.readString(folder.resolve("hadoop")).replace("file:/", "/"));
    assertEquals(0, folder.toFile().list((in, name) -> name.startsWith("_")).length);
  }

  @Test
  void printedRowsHaveOneHeaderEvenIfTheFirstSplitHasNoRow() throws Exception {
    String rows = "1;a\n".repeat(60);
    Map<String, String> options = Map.of("as", "raw", "split-size", "100", "reducers", "0");
    Sample job = new Sample("t.csv", options, "id;note\n" + "\n".repeat(150) + rows);
    assertEquals("id;note\n" + rows, run("hadoop", job).succeeded().out());
  }

  @ParameterizedTest
  @MethodSource("recut.OptionsTest#cases")
  void theOptionsForFieldsAndFormsReachTheMappers(OptionsTest.Case known) throws Exception {
    Sample job = known.sample().with("split-size", "3K").with("reducers", "0").with("map", "cat");
    String expected = run("local", job).succeeded().out();
    assertTrue(expected.length() > 300);
    assertEquals(expected, run("hadoop", job).succeeded().out());
  }

  @Test
  void bzip2HasManyMappers() throws Exception {
    Packed.BZIP2.saveIn(folder);
    Sample job = Packed.BZIP2.sample().with("map", "wc -l").with("engine", "hadoop");
    List<String> counts = Programs.recut(folder, job.command("run", "export.bz2")).lines().toList();
    assertTrue(counts.size() >= 3, counts::toString);
    assertEquals(Packed.RECORDS, counts.stream().mapToInt(Integer::parseInt).sum());
  }

  @Test
  void quietSilencesRecutButNotACommand() throws Exception {
    Sample job = new Sample("in", Map.of("reducers", "0"), "a line\n".repeat(100_000));
    job = job.with("map", "echo half a pipeline has crashed >&2");
    assertTrue(run("hadoop", job).succeeded().err().contains("before it had read all"));
    String said = run("hadoop", job, "--quiet").succeeded().err();
    assertEquals(1, said.lines().filter(line -> line.contains("has crashed")).count(), said);
    assertFalse(said.contains("before it had read all"), said);
  }

  @Test
  void aBackgroundProcessDoesNotHoldUpItsTask() throws Exception {
    // It keeps all three pipes, until the input is deleted.
    String stays = "exec 3<&0; (while [ -e in ]; do sleep 0.1; done) <&3 & head -n 1";
    Sample job = new Sample("in", Map.of("reducers", "0"), "a line\n".repeat(100_000));
    Programs.Outcome outcome = run("hadoop", job, "--map", stays).succeeded();
    Files.delete(folder.resolve("in"));
    assertEquals("a line\n", outcome.out());
    assertTrue(outcome.err().contains("left a process running"), outcome.err());

    outcome = run("hadoop", job, "--map", "(while echo more; do sleep 0.01; done) & cat");
    assertEquals(2, outcome.status());
    assertTrue(outcome.err().contains("was still writing output"), outcome.err());
  }

  @Test
  void aCommandThatFailsFailsTheJob() throws Exception {
    Programs.Outcome outcome =
        run("hadoop", Sample.ARRAY, "--map", "echo no such column >&2; exit 3", "-o", "out");
    assertEquals(2, outcome.status());
    assertTrue(outcome.err().contains("exited with status 3\n  no such column"), outcome.err());
    assertFalse(Files.exists(folder.resolve("out/_SUCCESS")));
  }
}
