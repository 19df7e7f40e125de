import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * A Hive session in local mode, in the current folder. Its argument is the engine, mr or tez. See
 * recut.SqlSession.
 */
public final class Sql {
  public static void main(String[] arguments) {
    HiveConf conf = settings(arguments[0]);
    SessionState.start(conf);
    Scanner statements = new Scanner(System.in).useDelimiter("\0");
    while (statements.hasNext()) {
      try {
        for (Object row : run(conf, statements.next())) {
          System.out.print("\0row " + row + "\0");
        }
        System.out.print("\0done\0");
      } catch (Exception e) {
        System.out.print("\0failed ");
        e.printStackTrace(System.out);
        System.out.print("\0");
      }
      System.out.flush();
    }
    System.exit(0);
  }

  private static List<Object> run(HiveConf conf, String statement) throws Exception {
    List<Object> rows = new ArrayList<>();
    String[] words = statement.split("[ =]", 3);
    if (words[0].equals("SET")) {
      conf.set(words[1], words[2]);
    } else if (words[0].equals("ADD")) {
      SessionState.get().add_resource(SessionState.ResourceType.JAR, words[2]);
    } else if (words[0].equals("RESET")) {
      conf.unset(words[1]);
    } else {
      try (IDriver driver = DriverFactory.newDriver(conf)) {
        driver.run(statement);
        for (List<Object> some = new ArrayList<>(); driver.getResults(some); some.clear()) {
          rows.addAll(some);
        }
      }
    }
    return rows;
  }

  private static HiveConf settings(String engine) {
    // The metastore restarts when it is handed a configuration that differs in these.
    System.setProperty("datanucleus.schema.autoCreateAll", "true");
    System.setProperty("hive.metastore.schema.verification", "false");
    HiveConf conf = new HiveConf();
    for (String folder :
        List.of(
            "hive.metastore.warehouse.dir",
            "hive.exec.scratchdir",
            "hive.exec.local.scratchdir",
            "hive.downloaded.resources.dir",
            "hive.querylog.location",
            "hive.user.install.directory",
            "hadoop.tmp.dir")) {
      conf.set(folder, new File(folder).getAbsolutePath());
    }
    conf.set("hive.execution.engine", engine);
    conf.setBoolean("hive.stats.autogather", false);
    conf.setBoolean("hive.stats.column.autogather", false);
    conf.setBoolean("hive.query.results.cache.enabled", false);
    conf.setBoolean("hive.materializedview.rewriting", false);
    conf.setInt("hive.hmshandler.retry.attempts", 1);
    // A child process would need Hadoop's launcher.
    conf.setBoolean("hive.exec.submit.local.task.via.child", false);
    conf.setInt("hive.exec.counters.pull.interval", 50);
    conf.setBoolean("tez.local.mode", true);
    conf.setBoolean("tez.local.mode.without.network", true);
    conf.setBoolean("tez.runtime.optimize.local.fetch", true);
    conf.setBoolean("tez.ignore.lib.uris", true);
    conf.setInt("tez.runtime.io.sort.mb", 4);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    return conf;
  }
}
