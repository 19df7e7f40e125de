"""recut reads well-formed generated files as Python's csv, json and xml modules do."""

import csv
import io
import json
import random
import xml.etree.ElementTree as ET

import pytest

SEEDS = range(12)
PIECES = [*"ab1 ,;|\t\"'\\<>&{}[]:/é東😀", "\n", "\r\n", '""', "\n1,2\n", "</row>", "<row>", "}\n{", "x" * 70]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.randrange(8)))


def read(recut, rng, content, *args):
    """The output for a file or a pipe, at some split size."""
    spread = ["-j", rng.choice([1, 3]), "--split-size", rng.choice([1, 7, 64, 1000, "1M"])]
    if rng.random() < 0.3:
        return recut("cat", *args, *spread, stdin=content).stdout.decode()
    return recut("cat", *args, *spread, recut.write("input", content)).stdout.decode()


def json_lines(output):
    return [json.loads(line) for line in output.split("\n")[:-1]]


def csv_file(rng, rows, **dialect):
    file = io.StringIO()
    dialect.setdefault("quoting", rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def csv_rows(rng):
    """Each row starts with its number, so that none is blank."""
    columns = rng.randrange(2, 6)
    header = [f"column {i}" for i in range(columns)]
    return [header] + [[str(i), *(text(rng) for _ in header[1:])] for i in range(rng.randrange(5, 80))]


@pytest.mark.parametrize("seed", SEEDS)
def test_csv_with_its_separator_found(recut, seed):
    rng = random.Random(seed)
    sep = ",;\t|"[seed % 4]
    content = csv_file(rng, csv_rows(rng), delimiter=sep, lineterminator=rng.choice(["\n", "\r\n"]))
    expected = list(csv.DictReader(io.StringIO(content, newline=""), delimiter=sep))
    quoting = ["--quote", '"'] if sep == "\t" else []  # random text between tabs can look like swallowed rows
    assert json_lines(read(recut, rng, content, "--csv", *quoting, "--as", "json")) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_csv_with_escapes(recut, seed):
    rng = random.Random(seed)
    rows = csv_rows(rng)
    quoting, quote = [(csv.QUOTE_NONE, ""), (csv.QUOTE_ALL, "'")][seed % 2]
    content = csv_file(
        rng, rows, quoting=quoting, quotechar=quote or None, escapechar="\\", doublequote=False
    )
    flags = ["--csv", "--no-header", "--sep", ",", "--quote", quote, "--escape", "\\", "--as", "json"]
    assert json_lines(read(recut, rng, content, *flags)) == rows


@pytest.mark.parametrize("seed", SEEDS)
def test_csv_output_is_read_back(recut, seed):
    rng = random.Random(seed)
    rows = csv_rows(rng)
    output = read(recut, rng, csv_file(rng, rows, delimiter=";"), "--csv", "--as", "csv")
    assert list(csv.reader(io.StringIO(output, newline=""))) == rows


def json_value(rng, room=3):
    kind = rng.randrange(5 if room else 2)
    if kind == 0:
        return rng.choice([None, True, False, 0, -7, 10**25, rng.random(), -1.5e-30])
    if kind == 1:
        return text(rng) + rng.choice(["", "\x00", "\x7f"])
    members = [json_value(rng, room - 1) for _ in range(rng.randrange(5))]
    return members if kind == 2 else {text(rng): member for member in members}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("flag", ["--json-values", "--json", "--path=/a~1b/1/rows"])
def test_json(recut, flag, seed):
    rng = random.Random(seed)
    values = [json_value(rng) for _ in range(rng.randrange(1, 60))]
    documents = {
        "--json-values": values,
        "--json": [values],
        "--path=/a~1b/1/rows": [
            {"rows": [0], "a/b": [{"rows": [0]}, {"rows": values}], "z": json_value(rng)}
        ],
    }[flag]
    ascii_only = seed % 2 == 0
    indent = rng.choice([None, 0, 2, "\t"])
    gap = rng.choice(["\n", " ", "\r\n\r\n"])
    content = gap.join(json.dumps(d, indent=indent, ensure_ascii=ascii_only) for d in documents)
    compact = [json.dumps(v, separators=(",", ":"), ensure_ascii=ascii_only) + "\n" for v in values]
    assert read(recut, rng, content, flag) == "".join(compact)


def xml_element(rng, room=3):
    element = ET.Element(rng.choice(["row", "row", "rows", "cell"]))
    element.attrib = {name: text(rng) for name in rng.sample(["row", "id"], rng.randrange(3))}
    element.text = text(rng) * rng.randrange(2)
    for _ in range(rng.randrange(4) if room else 0):
        decoys = [ET.Comment(text(rng)), ET.ProcessingInstruction("row", text(rng))]
        element.append(rng.choice(decoys) if rng.random() < 0.3 else xml_element(rng, room - 1))
    return element


def outermost_rows(element):
    return [element] if element.tag == "row" else [row for child in element for row in outermost_rows(child)]


@pytest.mark.parametrize("seed", SEEDS)
def test_xml(recut, seed):
    rng = random.Random(seed)
    parts = [ET.tostring(xml_element(rng), encoding="unicode") for _ in range(rng.randrange(5, 40))]
    body = "\n".join(parts).replace("<cell>", f"<cell><![CDATA[{text(rng)}</row><row>]]>", 3)
    content = f"<?xml version='1.0'?>\n<!DOCTYPE all [<!ENTITY e '<row/>'>]>\n<all>{body}</all>\n"
    expected = outermost_rows(ET.fromstring(content))
    found = [
        ET.fromstring(row) for row in json_lines(read(recut, rng, content, "--xml", "row", "--as", "json"))
    ]
    assert expected
    assert list(map(ET.tostring, found)) == [ET.tostring(row).rstrip(b"\n") for row in expected]
