#!/usr/bin/env python3
"""Adds up orders by customer.

recut run --map 'examples/order_totals.py map' --reduce 'examples/order_totals.py reduce' orders.json
"""

import itertools
import json
import sys
from decimal import Decimal


def map_orders() -> None:
    """Each line is one whole order, however the file lays it out."""
    for line in sys.stdin.buffer:
        order = json.loads(line, parse_float=Decimal)
        if "total" in order:
            # As JSON, a name holds no tab or newline that could end the key.
            print(json.dumps(order["customer"]["name"]), order["total"], sep="\t")
        else:
            print("reporter:counter:Orders,Without a total,1", file=sys.stderr)


def add_totals() -> None:
    """Lines come sorted by key. What it writes it can read, so it serves as a combiner too."""
    pairs = (line.split("\t") for line in sys.stdin)
    for name, group in itertools.groupby(pairs, key=lambda pair: pair[0]):
        print(name, sum(Decimal(total) for _, total in group), sep="\t")


if __name__ == "__main__":
    if sys.argv[1:] == ["map"]:
        map_orders()
    elif sys.argv[1:] == ["reduce"]:
        add_totals()
    else:
        sys.exit("usage: order_totals.py map|reduce")
