package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hadoop's S3 connector, against moto on loopback, whose log tells the requests. */
@Timeout(300)
class ObjectStoreTest {
  private static final int RECORDS = 120_000;
  private static final int MOST_GETS_A_SPLIT = 10;
  private static final java.nio.file.Path LOG = Programs.ROOT.resolve("jvm/target/moto.log");

  private static Process moto;
  private static FileSystem store;
  @TempDir java.nio.file.Path folder;

  @BeforeAll
  static void start() throws Exception {
    String program = System.getenv("RECUT_BUILD") + "/moto/bin/moto_server";
    moto =
        new ProcessBuilder(program, "--host", "127.0.0.1", "--port", "0")
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile())
            .start();
    String endpoint = awaitEndpoint();
    var create =
        (HttpURLConnection) URI.create(endpoint + "/bucket").toURL().openConnection(Proxy.NO_PROXY);
    create.setRequestMethod("PUT");
    assertEquals(200, create.getResponseCode());
    // All is given, so that the SDK looks nowhere else for keys, a region or a host.
    Configuration conf = new Configuration();
    Map.of(
            "endpoint", endpoint,
            "endpoint.region", "us-east-1",
            "cross.region.access.enabled", "false",
            "path.style.access", "true",
            "connection.ssl.enabled", "false",
            "aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "access.key", "dummy",
            "secret.key", "dummy",
            "fast.upload.buffer", "array")
        .forEach((name, value) -> conf.set("fs.s3a." + name, value));
    store = FileSystem.get(URI.create("s3a://bucket"), conf);
  }

  private static String awaitEndpoint() throws Exception {
    Pattern ready = Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)\\s");
    Matcher said;
    while (!(said = ready.matcher(Files.readString(LOG))).find()) {
      assertTrue(moto.isAlive(), "see " + LOG);
      Thread.sleep(100);
    }
    return said.group(1);
  }

  @AfterAll
  static void stop() throws Exception {
    try (FileSystem closed = store) {
      moto.destroy();
    }
  }

  /** Listings count too. */
  private static long gets() throws Exception {
    return Files.readAllLines(LOG).stream().filter(line -> line.contains("GET /")).count();
  }

  private void upload(String name) throws Exception {
    try (var out = store.create(new Path("/" + name))) {
      Files.copy(folder.resolve(name), out);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          whole.dat;   record-delimiter=|-|\\n; %d|%s~two|-|~;        cat;                      64M; 1
          probed.dat;  record-delimiter=|-|\\n; %d|%s~two|-|~;        cat;                      4M;  3
          counted.txt; lines=2;                 %d~%s~;               cat;                      4M;  3
          scanned.csv; csv=true;                %d,"%s~two"~;         cat;                      4M;  3
          values.json; json=true;               {"id":%d,~"a":"%s"}~; cat;                      4M;  3
          indexed.csv; csv=true;                %d,"%s~two"~;         cat;                      4M;  3
          indexed.gz;  record-delimiter=|-|\\n; %d|%s~two|-|~;        gzip -1;                  2M;  3
          whole.gz;    record-delimiter=|-|\\n; %d|%s~two|-|~;        gzip -1;                  2M;  1
          blocks.bz2;  record-delimiter=|-|\\n; %d|%s~two|-|~;        bzip2;                    2M;  3
          blocks.bgz;  record-delimiter=|-|\\n; %d|%s~two|-|~;        bgzip -l 1;               2M;  3
          blocks.xz;   record-delimiter=|-|\\n; %d|%s~two|-|~;        xz -0 --block-size=1M;    2M;  3
          frames.zst;  record-delimiter=|-|\\n; %d|%s~two|-|~;        split -b1M --filter=zstd; 2M;  3
          """)
  void aSplitTakesFewRequestsWithItsPlanning(
      String name, String framing, String record, String packer, String splitSize, int least)
      throws Exception {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(name.endsWith(".csv") ? "id,text\n" : "");
    for (int i = 0; i < RECORDS; i++) {
      String digits = random.longs(5).mapToObj(Long::toString).reduce("", String::concat);
      text.append(record.replace('~', '\n').replace("%d", "" + i).replace("%s", digits));
    }
    String[] option = framing.split("=");
    Sample sample = new Sample("plain", Map.of(option[0], option[1]), text.toString());
    List<String> expected = sample.sequentialAnswer(folder, "offset");
    Programs.run(folder, "sh", List.of("-c", packer + " <plain >" + name)).succeeded();
    Path path = new Path("s3a://bucket/" + name);
    upload(name);
    if (name.startsWith("indexed")) {
      // Many cuts to a split, as with splits of the usual size.
      Programs.recut(folder, sample.command("index", "--split-size", "64K", name));
      upload("." + name + ".recut");
    }

    Configuration conf =
        sample.with("split-size", splitSize).with("jobs", "2").appliedTo(store.getConf());
    Reading reading = new Reading(conf, path);
    long before = gets();
    List<InputSplit> splits = reading.splits();
    long planning = gets() - before;
    assertTrue(expected.equals(reading.records(splits)));
    long all = gets() - before;
    String count =
        "%s: %d splits, %d GETs, %d to plan".formatted(name, splits.size(), all, planning);
    System.out.println(count);
    assertTrue(splits.size() >= least, count);
    assertTrue(splits.size() <= all && all <= MOST_GETS_A_SPLIT * splits.size(), count);
  }
}
