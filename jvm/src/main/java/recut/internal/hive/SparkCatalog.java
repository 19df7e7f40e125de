package recut.internal.hive;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;

/** The Hive tables of a Spark driver. */
final class SparkCatalog {
  private SparkCatalog() {}

  private static Option<SparkSession> session() {
    Option<SparkSession> active = SparkSession.getActiveSession();
    return active.isDefined() ? active : SparkSession.getDefaultSession();
  }

  static boolean isAtHand() {
    return session().isDefined();
  }

  /** With its {@code location}. Returns null if there is no such table. */
  static Map<String, String> propertiesOf(String database, String name) {
    ExternalCatalog catalog = session().get().sharedState().externalCatalog();
    if (!catalog.tableExists(database, name)) {
      return null;
    }
    CatalogTable table = catalog.getTable(database, name);
    Map<String, String> properties = new HashMap<>();
    putAll(table.storage().properties().iterator(), properties);
    putAll(table.properties().iterator(), properties);
    if (table.storage().locationUri().isDefined()) {
      properties.put("location", new Path(table.location()).toString());
    }
    return properties;
  }

  private static void putAll(Iterator<Tuple2<String, String>> from, Map<String, String> to) {
    while (from.hasNext()) {
      Tuple2<String, String> property = from.next();
      to.put(property._1(), property._2());
    }
  }
}
