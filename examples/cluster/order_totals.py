"""Adds up a JSON array of orders by customer, in as many tasks as the file has splits.

spark-submit --jars recut.jar order_totals.py orders.json
"""

import sys

from pyspark.sql import SparkSession  # type: ignore[import-not-found, unused-ignore]

ORDER = "customer struct<name: string>, total decimal(12, 2)"


def main(path: str) -> None:
    spark = SparkSession.builder.appName("order totals").getOrCreate()
    orders = spark.read.format("recut").option("json", "true").schema(ORDER).load(path)
    for name, total in orders.groupBy("customer.name").sum("total").orderBy("name").collect():
        print(name, total, sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
