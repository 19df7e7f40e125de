"""Settings under which a verb must give the same answer."""

import pytest

CONFIGS = {
    "usual": [],
    "short-splits": ["-j", "3", "--split-size", "97"],
    "spilling": ["-j", "2", "--split-size", "5K", "--memory", "64K"],
}

every_config = pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS.keys())
every_kernel = pytest.mark.parametrize(
    "kernel", [{}, {"RECUT_SIMD": "portable"}], ids=["fastest", "portable"]
)
