package recut;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** A file of some 20K whose records are built to mislead, and the options to read it with. */
record Sample(String name, Map<String, String> options, String text) {
  static final int RECORDS = 400;

  static final Sample FIVE_LINES =
      of(
          "five.txt",
          "lines=5",
          "",
          i -> "{\r\n\"id\": " + i + ",\n\n\"pad\": \"" + pad(i) + "\"\r}\n",
          "");
  static final Sample DELIMITED =
      of(
          "export.dat",
          "record-delimiter=|-|\\n",
          "\uFEFF",
          i -> i + "|北京\n" + pad(i) + "|-|-|\n",
          "");
  static final Sample ARRAY =
      of("array.json", "json=true", "[\n", i -> json(i) + (i + 1 < RECORDS ? ",\n" : "\n"), "]\n");
  static final Sample TABLE =
      of(
          "table.csv",
          "csv=true",
          "id;note\r\n",
          i -> i + ";\"" + pad(i) + "\n7;\"\"x\"\"\n\"\r\n",
          "");
  static final Sample DAMAGED =
      of(
          "damaged.json",
          "json=true",
          "",
          i -> i % 50 == 25 ? "{\"id\": oops,\n \"a\": 1}\n" : json(i) + "\n",
          "");

  static List<Sample> ofEveryFraming() {
    return List.of(
        FIVE_LINES,
        DELIMITED,
        ARRAY,
        TABLE,
        of("lines.txt", "lines=1", "", i -> pad(i) + (i % 2 == 0 ? "\r\n" : "\n"), ""),
        of("paragraphs.txt", "record-delimiter=\\n\\n", "", i -> i + "\n" + pad(i) + "\n\n\n", ""),
        of("values.json", "json=true", "", i -> json(i) + "\n", ""),
        of("values.jsonl", "json-values=true", "", i -> "[" + i + ",\"" + pad(i) + "\"]", ""),
        of(
            "members.json",
            "members=/users",
            "{\"x\":{\"y\":1},\"users\":{",
            i -> (i > 0 ? "," : "") + "\"u" + i + "\":" + json(i),
            "},\"z\":{}}"),
        of(
            "wrapped.json",
            "path=/rows",
            "{\"x\":[1],\"rows\":[",
            i -> (i > 0 ? "," : "") + json(i),
            "]}"),
        of("app.log", "start=^\\d{4}-", "", i -> "2024-01 " + i + "\n\tat " + pad(i) + "\n", ""),
        of(
            "rows.xml",
            "xml=row",
            "<all>",
            i -> "<row a='>'>" + pad(i) + "<!-- <row> --></row>\n",
            "</all>"),
        of(
            "reads.fastq",
            "fastq=true",
            "",
            i -> "@" + i + "\nA" + pad(i) + "\n+\n@" + pad(i) + "\n",
            ""),
        of("genes.fasta", "fasta=true", "", i -> ">" + i + "\nAC\nG" + pad(i) + "\n", ""));
  }

  private static Sample of(
      String name, String option, String head, IntFunction<String> record, String tail) {
    String body = IntStream.range(0, RECORDS).mapToObj(record).collect(Collectors.joining());
    String[] parts = option.split("=", 2);
    return new Sample(name, Map.of(parts[0], parts[1]), head + body + tail);
  }

  private static String json(int i) {
    return "{\"id\": " + i + ",\n \"in\": [{\"s\": \"},{\"},\n{\"s\": \"" + pad(i) + "\"}]}";
  }

  private static String pad(int i) {
    return "T".repeat(i * 37 % 71);
  }

  Sample with(String option, String value) {
    Map<String, String> more = new TreeMap<>(options);
    more.put(option, value);
    return new Sample(name, more, text);
  }

  byte[] bytes() {
    return text.getBytes(UTF_8);
  }

  Path saveIn(Path folder) throws IOException {
    return Files.write(folder.resolve(name), bytes());
  }

  Configuration appliedTo(Configuration base) {
    Configuration conf = new Configuration(base);
    options.forEach((option, value) -> conf.set("recut." + option, value));
    return conf;
  }

  /** A command line for the verb, with these options. */
  List<String> command(String... words) {
    List<String> command = new ArrayList<>(List.of(words));
    options.forEach((option, value) -> command.add("--" + option + "=" + value));
    return command;
  }

  /** What the command reads on one thread, each record after its offset or line and a tab. */
  List<String> sequentialAnswer(Path folder, String key, String... more) throws Exception {
    List<String> command = command("cat", "-j1", "--with", key, saveIn(folder).toString());
    command.addAll(List.of(more));
    List<String> keys = Programs.recut(folder, command).lines().toList();
    command = command("cat", "-j1", "--as", "nul", folder.resolve(name).toString());
    command.addAll(List.of(more));
    String[] values = Programs.recut(folder, command).split("\0", -1);
    return IntStream.range(0, keys.size())
        .mapToObj(i -> keys.get(i).split("\t")[0] + "\t" + values[i])
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
