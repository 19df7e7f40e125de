package recut;

import org.junit.jupiter.api.Tag;

/** Hive tables in Spark 4. */
@Tag("hive")
class HiveInSpark4Test extends HiveTables {
  HiveInSpark4Test() {
    super("spark-hive", "spark-4-hive", "spark");
  }
}
