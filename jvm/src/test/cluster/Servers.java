import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * HDFS and YARN, in the current folder. It writes the clients' settings there, prints a line, and
 * runs until its standard input ends.
 */
public final class Servers {
  private static final String[] HOSTS = {"127.0.0.1", "127.0.0.2", "127.0.0.3"};
  private static final String JAVA_OPTIONS =
      "-Xmx300m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED";

  public static void main(String[] arguments) throws Exception {
    Configuration conf = settings();
    try (MiniDFSCluster hdfs =
            new MiniDFSCluster.Builder(conf, new File("hdfs"))
                .numDataNodes(HOSTS.length)
                .hosts(HOSTS)
                .build();
        MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 1)) {
      yarn.init(hdfs.getFileSystem().getConf());
      yarn.start();
      publish(new Configuration(yarn.getConfig()));
      System.in.readAllBytes();
    } finally {
      System.out.close();
    }
    System.exit(0);
  }

  private static Configuration settings() {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", new File("tmp").getAbsolutePath());
    conf.set("hadoop.http.authentication.signature.secret.file", "none"); // not the user's own
    conf.setInt("dfs.namenode.fs-limits.min-block-size", 0);
    for (String server :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      conf.set(server + ".bind-host", HOSTS[0]);
    }
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 200);
    conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 200);
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    conf.set("yarn.app.mapreduce.am.command-opts", JAVA_OPTIONS);
    conf.set("mapreduce.map.java.opts", JAVA_OPTIONS);
    conf.set("mapreduce.reduce.java.opts", JAVA_OPTIONS);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    conf.setInt("mapreduce.client.completion.pollinterval", 200);
    conf.setBoolean("mapreduce.map.speculative", false);
    return conf;
  }

  /** As on a real cluster, tasks get these jars and not the client's, so a job must ship recut. */
  private static void publish(Configuration conf) throws Exception {
    conf.setBoolean("yarn.is.minicluster", false);
    conf.setStrings(
        "mapreduce.application.classpath", System.getProperty("java.class.path").split(":"));
    for (String name : List.of("core-site.xml", "mapred-site.xml", "yarn-site.xml")) {
      try (var out = Files.newOutputStream(Path.of(name))) {
        conf.writeXml(out);
      }
    }
    System.out.println("ready");
  }
}
