"""Settings under which a verb must give the same answer."""

import pytest

WAYS = {
    "usual": [],
    "short-splits": ["-j", "3", "--split-size", "97"],
    "spilling": ["-j", "2", "--split-size", "5K", "--memory", "64K"],
}

every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS.keys())
