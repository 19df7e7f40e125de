"""Seeded tables of every type, nested at random, with nulls and empty lists at every level."""

import datetime
import decimal
import json

EPOCH = datetime.datetime(1970, 1, 1)
WORDS = ["", "a", "tea", "é", "\x7f", "日本語", "\U0010ffff", "two\nlines", "x" * 70, "ÿ" * 40]


def integer(bits):
    edges = [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1, 0, -1]
    return lambda rng: rng.choice([*edges, rng.randint(edges[0], edges[1])])


def fixed_point(digits, scale):
    return lambda rng: decimal.Decimal(f"{rng.randrange(1 - 10**digits, 10**digits)}e-{scale}")


def moment(rng):
    return EPOCH + datetime.timedelta(microseconds=rng.randrange(-(10**15), 4 * 10**15))


def text(rng):
    return rng.choice(WORDS) + rng.choice(["", str(rng.random())])


SCALARS = {
    "string": text,
    "binary": lambda rng: text(rng).encode(),
    "json": lambda rng: json.dumps([rng.randrange(9), {"k": None}], separators=(",", ":")),
    "bool": lambda rng: rng.random() < 0.5,
    "int8": integer(8),
    "int16": integer(16),
    "int32": integer(32),
    "int64": integer(64),
    "float32": lambda rng: rng.randrange(-4000, 4000) / 4,
    "float64": lambda rng: rng.choice([0.0, -0.0, float("inf"), float("nan"), rng.uniform(-1e9, 1e9)]),
    "decimal(9,2)": fixed_point(9, 2),
    "decimal(18,0)": fixed_point(18, 0),
    "decimal(38,10)": fixed_point(38, 10),
    "date32": lambda rng: moment(rng).date(),
    "time[us]": lambda rng: moment(rng).time(),
    "timestamp[us]": moment,
    "timestamp[ns]": moment,
    "timestamp[us,UTC]": lambda rng: moment(rng).replace(tzinfo=datetime.UTC),
    "timestamp[ns,UTC]": lambda rng: moment(rng).replace(tzinfo=datetime.UTC),
}


class Type:
    """KIND is "list", "map", "struct" or one of SCALARS."""

    def __init__(self, rng, depth, kind=None):
        self.kind = kind or rng.choice(["list", "struct", "list", "struct", "map"] if depth else [*SCALARS])
        count = rng.randint(1, 3) if self.kind == "struct" else self.kind not in SCALARS
        self.children = {f"m{i}": Type(rng, rng.choice([0, depth - 1, depth - 1])) for i in range(count)}
        self.null_share = rng.choice([0, 0.05, 0.3, 0.3, 0.9 if self.kind in SCALARS else 0.5])
        # Few different values call for a dictionary.
        self.pool = self.kind in SCALARS and [SCALARS[self.kind](rng) for _ in range(rng.choice([0, 1, 9]))]

    @property
    def item(self):
        return self.children["m0"]

    def __str__(self):
        if self.kind == "struct":
            return f"struct<{self.members()}>"
        if self.kind in SCALARS:
            return self.kind
        return f"list<{self.item}>" if self.kind == "list" else f"map<string,{self.item}>"

    def members(self):
        return ",".join(f"{name}:{child}" for name, child in self.children.items())

    def value(self, rng):
        if rng.random() < self.null_share:
            return None
        if self.kind in SCALARS:
            return rng.choice(self.pool) if self.pool else SCALARS[self.kind](rng)
        if self.kind == "struct":
            return {name: child.value(rng) for name, child in self.children.items()}
        items = [self.item.value(rng) for _ in range(rng.choice([0, 1, 1, 2, 4]))]
        return items if self.kind == "list" else {f"k{i}": item for i, item in enumerate(items)}

    def to_json(self, value):
        if value is None or self.kind == "bool":
            return value
        if self.kind == "list":
            return [self.item.to_json(item) for item in value]
        if self.kind in ("map", "struct"):
            return {name: self.children.get(name, self.item).to_json(item) for name, item in value.items()}
        if self.kind == "json":
            return json.loads(value)
        if isinstance(value, decimal.Decimal):
            return f"{value:f}"
        return value.decode() if self.kind == "binary" else str(value)

    def comparable(self, value, has_null_containers=True):
        """VALUE as any reader gives it, in one form. Some turn a null container into an empty one."""
        if self.kind in SCALARS or (value is None and has_null_containers):
            return comparable_scalar(self.kind, value)
        if self.kind == "struct":
            members = self.children.items()
            return {name: c.comparable((value or {}).get(name), has_null_containers) for name, c in members}
        if self.kind == "list":
            return [self.item.comparable(item, has_null_containers) for item in value or []]
        pairs = value.items() if isinstance(value, dict) else value or []
        pairs = [pair.values() if isinstance(pair, dict) else pair for pair in pairs]
        return [
            (comparable_scalar("string", key), self.item.comparable(item, has_null_containers))
            for key, item in pairs
        ]


def comparable_scalar(kind, value):
    if isinstance(value, float):
        return repr(value)  # for NaN, and the sign of zero
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, datetime.datetime):
        return (
            value.time()
            if kind == "time[us]" and value.date() == EPOCH.date()
            else value.replace(tzinfo=None)
        )
    return value


def random_table(rng, row_count, depth=5):
    """Returns a struct type with a column of each scalar type and some nested ones, and its rows."""
    table = Type(rng, 1, "struct")
    table.null_share = 0
    columns = [Type(rng, 0, kind) for kind in SCALARS] + [Type(rng, depth) for _ in range(6)]
    table.children = {f"m{i}": column for i, column in enumerate(columns)}
    return table, [table.value(rng) for _ in range(row_count)]


def as_json_lines(table, rows):
    return "".join(json.dumps(table.to_json(row), separators=(",", ":")) + "\n" for row in rows)
