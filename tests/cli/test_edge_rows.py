"""Tables warn of totals, trailers and rows of units, and `inspect` offers the same advice."""

import json
import re
import shlex

import pytest

HEAD = "id,name,amount\n"
NAMES = ["Ada", "Total Oil Ltd", "Cy"]
SPLITS = [("-j", 1), ("-j", 3, "--split-size", 7), ("-j", 2, "--split-size", 900)]


def rows(count):
    return "".join(f"{10 + i},{NAMES[i % 3]},{i % 5 + 2}.25\n" for i in range(count))


def total(count):
    return sum(i % 5 + 2.25 for i in range(count))


ENDINGS = {
    "total": lambda n: f",Total,{total(n)}\n",
    "total with a currency": lambda n: f'Grand total:,,"£{total(n):,}"\n',
    "total with no label": lambda n: f",,{total(n)}\n",
    "total among blank rows": lambda n: f",,\n\n,合计,{total(n)}\n" + ",,\n" * 40 + "\n",
    "total and source": lambda n: f",Total for May,{total(n)}\nSource: the ledger\n",
    "trailer": lambda n: f"TRL,{n:08}\n",
    "trailer of full width": lambda n: f"T,2024-01-31,{n}\n\x1a",
    "trailer of all lines": lambda n: f"999,{n + 2}\n",
    "total and trailer": lambda n: f",Total,{total(n)}\nEOF,{n}\n",
    "database shell": lambda n: f"\n({n} rows affected)\n",
}
SUBHEADERS = {"units": ",,EUR\n", "kinds": "number,text,money\n", "two rows": ",,(net)\n---,----,------\n"}


def advice_of(said):
    return [
        word
        for flags in re.findall(r"drop .*? with (.*)", said)
        for word in shlex.split(flags)
        if word != "and"
    ]


@pytest.mark.parametrize("count", [4, 200])
@pytest.mark.parametrize(
    ("top", "end"),
    [*(("", end) for end in ENDINGS), *((top, "") for top in SUBHEADERS), ("units", "trailer")],
)
def test_the_advice_gives_the_clean_table(recut, top, end, count):
    recut.write("clean.csv", HEAD + rows(count))
    recut.write("in.csv", HEAD + SUBHEADERS.get(top, "") + rows(count) + (ENDINGS[end](count) if end else ""))
    said = {recut("cat", *split, "in.csv", "--output", "in.parquet").stderr.decode() for split in SPLITS}
    assert len(said) == 1
    advice = advice_of(said.pop())
    assert advice_of(recut("schema", "in.csv").stderr.decode()) == advice
    assert recut("cat", *advice, "in.csv", "--output", "in.parquet").stderr == b""
    assert recut("cat", "clean.csv", "--output", "clean.parquet").stderr == b""
    assert recut.read("in.parquet") == recut.read("clean.parquet")
    found = json.loads(recut("inspect", "--as", "json", "in.csv").stdout)
    assert shlex.split(found["command"]) == ["recut", "cat", "--csv", "--sep", ",", *advice, "in.csv"]
    assert found["sample"]["records"] == count


@pytest.mark.parametrize(
    "content",
    [
        "k,n\na,1\nb,2\nc,3\n",
        "sex,n\nF,1\nM,2\nTotal,3\nF,4\nM,5\nTotal,9\n",
        "film,year\nAlien,1979\nHeat,1995\nTotal Recall,1990\n",
        "firm,land,n\nBP,UK,1\nEni,Italy,2\nTotal,France,9\n",
        "code,n\nEUR,7\nGBP,8\nTRL,9\n",
        "land,a,b\nChad,1,2\nPeru,3,4\nZimbabwe,,\n",
        "id,a,b\n1,x,y\n2,x,y\n3,,\n",
        'id,note,n\n7,a,1\n8,b,1\n9,c,1\nx,"3 rows\nof seats",\n',
        "site,n\nA,unknown\nB,1\nC,2\n",
        "site,n\nA,<0.1\nB,1\nC,2\n",
        "site,n,m\nA,NA,-\nB,1,2\nC,2,4\n",
    ],
)
def test_data_draws_no_warning(recut, content):
    assert not {"footer", "subheader"} & set(recut.codes("schema", "--csv", stdin=content))


def test_the_advice_for_a_short_file_stops_it(recut):
    recut.write("in.csv", HEAD + rows(30) + "TRL,40\n")
    advice = advice_of(recut("schema", "in.csv").stderr.decode())
    assert recut.codes("count", *advice, "in.csv", status=2) == ["trailer"]


def test_a_table_never_drops_rows_on_a_guess(recut):
    recut.write("in", HEAD + rows(9) + ",Total,99\n")
    assert recut.codes("tables", "in", "--as", "csv", "--output", "out") == ["footer"]
    assert b"Total,99" in recut.read("out/main.csv")


def test_records_that_grep_leaves_out_draw_none(recut):
    recut.write("in.csv", HEAD + rows(9) + ",Total,99\n")
    assert recut.codes("grep", "Ada", "in.csv", "--output", "out.parquet") == []


@pytest.mark.parametrize(
    ("content", "trailer"),
    [
        ('{"a":1}\n{"a":2}\n{"count":2}\n', r'^\{"count":(?<count>\d+)'),
        ('{"a":1}\n{"a":2}\nTRL|2\n', r"^TRL\|(?<count>\d+)"),
        ("HDR|1\nid|a|b|-|\n" + "1|x\ny|z|-|\n" * 4 + "TRL|20240131|04\n", r"^TRL\|\d+\|(?<count>\d+)"),
        ("one line\n" * 1500 + "1,500 records\n", r"^(?<count>[\d,]*\d)\s+record"),
        (HEAD + ("1," + "x" * 990 + ",2\n") * 18_000 + "TRL,18000\n", r"^TRL,(?<count>\d+)"),
    ],
    ids=["json", "text after json", "no delimiter", "lines", "past the sample"],
)
def test_inspect_proposes_a_trailer(recut, content, trailer):
    recut.write("in", content)
    found = json.loads(recut("inspect", "--as", "json", "in").stdout)
    assert found["options"]["trailer"] == trailer
    assert recut("count", *shlex.split(found["command"])[2:]).stderr == b""
