import java.io.File;
import java.util.Scanner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A Spark session in the current folder. Its argument is spark, for one with Hive support, or
 * cluster, for one with executors in their own JVMs. See recut.SqlSession.
 */
public final class Sql {
  public static void main(String[] arguments) {
    SparkSession.Builder builder =
        SparkSession.builder()
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.warehouse.dir", new File("warehouse").getAbsolutePath());
    if (arguments[0].equals("cluster")) {
      new File("jars").mkdir();
      builder
          .master("local-cluster[2,1,512]")
          .config("spark.executor.memory", "512m")
          .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
          .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.kryo.registrationRequired", true);
    } else {
      builder
          .master("local[2]")
          .config("spark.hadoop.hive.exec.scratchdir", new File("scratch").getAbsolutePath())
          .enableHiveSupport();
    }
    SparkSession spark = builder.getOrCreate();
    Scanner statements = new Scanner(System.in).useDelimiter("\0");
    while (statements.hasNext()) {
      try {
        for (Row row : spark.sql(statements.next()).collectAsList()) {
          System.out.print("\0row " + row.mkString("\t") + "\0");
        }
        System.out.print("\0done\0");
      } catch (Exception e) {
        System.out.print("\0failed ");
        e.printStackTrace(System.out);
        System.out.print("\0");
      }
      System.out.flush();
    }
    spark.stop();
  }
}
