import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs many Streaming command lines in one JVM. Each line of standard input holds URL-encoded
 * arguments, separated by spaces, and is answered with the exit status of {@code mapred streaming}.
 */
final class StreamingServer {
  private StreamingServer() {}

  public static void main(String[] ignored) throws IOException {
    PrintStream answers = System.out;
    System.setOut(System.err);
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      answers.println(run(line));
    }
    System.exit(0);
  }

  private static int run(String line) {
    String[] arguments =
        Arrays.stream(line.split(" "))
            .map(word -> URLDecoder.decode(word, StandardCharsets.UTF_8))
            .toArray(String[]::new);
    Configuration quick = new Configuration();
    quick.setInt("mapreduce.client.completion.pollinterval", 10);
    quick.setInt("mapreduce.client.progressmonitor.pollinterval", 10);
    quick.setInt("mapreduce.task.io.sort.mb", 2);
    quick.set("hadoop.tmp.dir", System.getProperty("java.io.tmpdir"));
    quick.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
    try {
      return ToolRunner.run(quick, new StreamJob(), arguments);
    } catch (Exception uncaught) {
      uncaught.printStackTrace();
      return 1; // what the JVM itself would exit with
    }
  }
}
