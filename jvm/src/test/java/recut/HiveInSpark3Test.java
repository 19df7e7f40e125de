package recut;

/** Hive tables in Spark 3.5. */
class HiveInSpark3Test extends HiveTables {
  HiveInSpark3Test() {
    super("spark-hive", "spark-3-hive", "spark");
  }
}
