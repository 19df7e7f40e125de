package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import recut.hadoop.RecutInputFormat;
import recut.internal.Settings;

/** Options that are nearer to a file than the job's. */
class PathOptionsTest {
  @TempDir java.nio.file.Path folder;

  private Path save(String name, String text) throws Exception {
    Files.createDirectories(folder.resolve(name).getParent());
    return new Path(Files.writeString(folder.resolve(name), text).toString());
  }

  @Test
  void multipleInputsHaveAFramingEach() throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().set("recut.record-delimiter", ";");
    job.getConfiguration().set("recut.header", "true");
    job.getConfiguration().set("recut.sep", ",");
    job.getConfiguration().set("recut.split-size", "8");
    job.getConfiguration().set("recut.as", "line");
    job.getConfiguration().setInt("mapreduce.client.completion.pollinterval", 50);
    Path json = save("json/in", "[{\"a\":\n1}, {\"a\":\n2}]").getParent();
    Path pairs = save("pairs", "b\n1\nb\n2\nb\n3\n");
    Path unmatched = save("unmatched", "d\n1");
    for (Path input : List.of(json, pairs, unmatched, save("export", "name;c\n1;c\n2;"))) {
      MultipleInputs.addInputPath(job, input, RecutInputFormat.class);
    }
    RecutInputFormat.setOption(job, json, "json", "true");
    RecutInputFormat.setOption(job, pairs, "lines", "2");
    RecutInputFormat.setOption(job, pairs, "join", "");
    RecutInputFormat.setOption(job, unmatched, "record-delimiter", "|");
    job.setNumReduceTasks(0);
    Path output = new Path(folder + "/out");
    FileOutputFormat.setOutputPath(job, output);
    assertTrue(job.waitForCompletion(false));

    String written = Reading.contents(FileSystem.getLocal(job.getConfiguration()), output);
    assertEquals(
        List.of("b1", "b2", "b3", "c\\n1", "c\\n2", "d\\n1", "{\"a\":1}", "{\"a\":2}"),
        written.lines().map(line -> line.split("\t")[1]).sorted().toList());
    assertEquals(
        1,
        job.getCounters().findCounter("recut", "Files that the framing never matched").getValue());
  }

  @Test
  void aFileWinsOverAGlobAndThatOverAFolder() throws Exception {
    JobConf job = new JobConf();
    List<Path> files = new ArrayList<>();
    for (String name : List.of("in/a.x", "in/b.x", "in/c", "in/deeper/d.x")) {
      files.add(save(name, "1,2;3:4"));
    }
    Path in = files.get(0).getParent();
    Map<Path, String> delimiters = Map.of(in, ",", new Path(in, "*.x"), ";", files.get(1), ":");
    for (var own : delimiters.entrySet()) {
      recut.hadoop.mapred.RecutInputFormat.setOption(
          job, own.getKey(), "record-delimiter", own.getValue());
    }
    assertEquals(
        List.of("0\t1,2", "4\t3:4", "0\t1,2;3", "6\t4", "0\t1", "2\t2;3:4", "0\t1", "2\t2;3:4"),
        new Reading(job, in).recordsByOldApi());
  }

  private static Map<String, String> overlay(Map<String, String> job, Map<String, String> nearer)
      throws Exception {
    return Settings.optionsIn(Settings.overlay(Settings.replace(new Configuration(), job), nearer));
  }

  @Test
  void onlyAFramingDisplacesAFraming() throws Exception {
    Map<String, String> csv = Map.of("csv", "true", "sep", ";", "skip", "1", "jobs", "2");
    assertEquals(Map.of("json", "true", "jobs", "2"), overlay(csv, Map.of("json", "true")));
    assertEquals(
        Map.of("csv", "true", "sep", "|", "skip", "1", "jobs", "2", "json", "false"),
        overlay(csv, Map.of("sep", "|", "json", "false")));
    assertEquals(
        Map.of("csv", "true", "sep", ";"), overlay(Map.of("sep", ";"), Map.of("csv", "true")));
    assertEquals(
        Map.of(Settings.HADOOP_DELIMITER, ";", "jobs", "2"),
        overlay(csv, Map.of(Settings.HADOOP_DELIMITER, ";")));
  }
}
