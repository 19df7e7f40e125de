import java.io.File;
import java.util.Scanner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A Spark session with Hive support, in the current folder. See recut.SqlSession. */
public final class Sql {
  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.warehouse.dir", new File("warehouse").getAbsolutePath())
            .config("spark.hadoop.hive.exec.scratchdir", new File("scratch").getAbsolutePath())
            .enableHiveSupport()
            .getOrCreate();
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
