package recut.internal.hive;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The tables of this thread's Hive session, which answers a simple query without any job. */
final class Metastore {
  private Metastore() {}

  /** With its {@code location}. Returns null if there is no such table, or no session. */
  static Map<String, String> propertiesOf(String database, String name) throws IOException {
    try {
      Table table = SessionState.get() == null ? null : Hive.get().getTable(database, name, false);
      if (table == null) {
        return null;
      }
      Map<String, String> properties = new HashMap<>();
      table.getMetadata().forEach((key, value) -> properties.put((String) key, (String) value));
      return properties;
    } catch (HiveException e) {
      throw new IOException("cannot get the properties of " + database + "." + name, e);
    }
  }
}
