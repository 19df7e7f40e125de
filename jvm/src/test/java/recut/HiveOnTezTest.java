package recut;

import org.junit.jupiter.api.Tag;

/** Hive's own engine, on Tez in local mode. */
@Tag("hive")
class HiveOnTezTest extends HiveTables {
  HiveOnTezTest() {
    super("hive", "hive", "tez");
  }
}
