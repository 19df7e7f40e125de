package recut;

import org.junit.jupiter.api.Tag;

/** Hive's own engine, on MapReduce's local runner. */
@Tag("hive")
class HiveOnMapReduceTest extends HiveTables {
  HiveOnMapReduceTest() {
    super("hive", "hive", "mr");
  }
}
