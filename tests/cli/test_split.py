"""`recut split`: parts that are valid alone and together hold exactly the input's records."""

import csv
import gzip
import io
import json
import random
from xml.etree import ElementTree

import pytest


def split(recut, *args, stdin=b""):
    """Returns the parts' contents in order, and what was said."""
    said = recut("split", *args, "-o", "out", stdin=stdin).stderr
    return [recut.read(f"out/{name}") for name in recut.names("out")], said


def records(recut, *args):
    return recut("cat", "--as", "nul", "--quiet", *args).stdout


def write_all(recut, contents):
    names = [f"in{number}" for number in range(len(contents))]
    for name, content in zip(names, contents, strict=True):
        recut.write(name, content)
    return names


DOC = '<?xml version="1.0"?>\n<a xmlns:p="u">'
FASTQ = "@a\nAC\n+\n@!\n"

# The flags, the inputs, and the parts that --records 2 makes of them.
LAYOUTS = {
    "lines keep their ends": ("--lines 1", ["\ufeffa\r\n\r\nb\rc"], ["a\r\n\r\n", "b\rc"]),
    "files are joined": ("--lines 1", ["a", "", "b\nc\r", "\nd"], ["a\nb\n", "c\r\n\n", "d"]),
    "a short group ends its part": ("--lines 2", ["a\n", "b\n\nc\nd\n\n"], ["a\n", "b\n\nc\nd\n"]),
    "a mark in the middle": ("--lines 1", ["a\nb\n\ufeffc\n"], ["a\nb\n", "\ufeff\ufeffc\n"]),
    "a record like gzip": ("--lines 1", [b"a\nb\n\x1f\x8b\n"], ["a\nb\n", b"\xef\xbb\xbf\x1f\x8b\n"]),
    "empty records": ("-d |\\n", ["|\r\n\n|\na|\n\n"], ["|\r\n\n|\n", "a|\n"]),
    "a delimiter is supplied": ("-d ||", ["a", "b"], ["a||b"]),
    "but not after its own beginning": ("-d ||", ["a|", "b"], ["a|", "b"]),
    "text before the first match": (
        "--start ^#",
        ["x\n#a\n\n#b\ny\n", "z\n#c", "#d\n"],
        ["x\n#a\n\n", "#b\ny\n", "z\n#c", "#d\n"],
    ),
    "FASTQ": ("--fastq", [f"{FASTQ}\n{FASTQ}{FASTQ[:-1]}", FASTQ], [f"{FASTQ}\n{FASTQ}", FASTQ * 2]),
    "FASTA": ("--fasta", [">a\nA\nC\n>b\n>c\nG"], [">a\nA\nC\n>b\n", ">c\nG"]),
    "a spreadsheet's CSV": (
        "--csv",
        ['\ufeffsep=;\r\na;b\r\n1;"x\ny"\r\n2;\r\n3;z'],
        ['\ufeffsep=;\r\na;b\r\n1;"x\ny"\r\n2;\r\n', "\ufeffsep=;\r\na;b\r\n3;z"],
    ),
    "one header for two files": ("--csv", ["a,b\n1,2", "a,b\n", "a,b\n3,4\n"], ["a,b\n1,2\n3,4\n"]),
    "another header": ("--csv", ["a,b\n1,2\n", "c,d\n3,4\n"], ["a,b\n1,2\n", "c,d\n3,4\n"]),
    "no header": ("--csv --no-header", ["1,2\n3,4\n5,6\n"], ["1,2\n3,4\n", "5,6\n"]),
    "a row end": ("--csv --record-delimiter ;;", ["a,b;;1,2;;3,4;;5,6"], ["a,b;;1,2;;3,4;;", "a,b;;5,6"]),
    "a last escape": ("--csv --escape \\", ["a,b\n1,\\", "a,b\n3,4\n"], ["a,b\n1,\\", "a,b\n3,4\n"]),
    "a last escaped CR": ("--csv --escape \\", ["a\n1\\\r", "a\n2\n"], ["a\n1\\\r", "a\n2\n"]),
    "a compact array": ("--json", ["[1, [2],3]"], ["[1, [2]]\n", "[3]\n"]),
    "an indented array": (
        "--json",
        ["[\r\n  1,\r\n  2,\r\n  3\r\n]"],
        ["[\r\n  1,\r\n  2\r\n]\r\n", "[\r\n  3\r\n]\r\n"],
    ),
    "values, then an array": ("--json", ["{}{}\n", "[[1],2]"], ["{}\n{}\n", "[[1]]\n2"]),
    "JSON Lines": ("--json-values", ["[1]\r\n2\r\n3", "4"], ["[1]\r\n2\r\n", "3\n4"]),
    "a path": (
        '--path /a~1"/b',
        ['{"x":[0],"a/\\"":{"b":[1,[2]]}} {"a/\\"":{"b":3}}'],
        ['{"a/\\"":{"b":[1,[2]]}}\n', '{"a/\\"":{"b":[3]}}\n'],
    ),
    "ancestors change": (
        "--xml r",
        [
            f"{DOC}\n <g n='1'>\n  <t>x</t>\n  <r/>\n </g>\n"
            " <g n='>'>\n  <p:r/>\n  <!-- </g> -->\n  <r/>\n </g>\n</a>"
        ],
        [
            f"{DOC}\n <g n='1'>\n  <r/>\n </g>\n <g n='>'>\n  <p:r/>\n </g>\n</a>\n",
            f"{DOC}\n <g n='>'>\n  <r/>\n </g>\n</a>\n",
        ],
    ),
    "entities": (
        "--xml r",
        ['<!DOCTYPE a [<!ENTITY e "<b>">]><a><r/><r/><r>&e;</r></a>'],
        [f'<!DOCTYPE a [<!ENTITY e "<b>">]><a>{body}</a>\n' for body in ("<r/><r/>", "<r>&e;</r>")],
    ),
    "one root for two files": ("--xml r", [f"{DOC}<r/></a>"] * 2, [f"{DOC}<r/><r/></a>\n"]),
    "another root": ("--xml r", ["<a><r/></a>", "<b><r/></b>"], ["<a><r/></a>\n", "<b><r/></b>\n"]),
    "documents one after another": (
        "--xml r",
        ["<?xml ?>\n<r>1</r>\n<?xml ?>\n<r>2</r>\n<r>3</r>\n"],
        ["<?xml ?>\n<r>1</r>\n<?xml ?>\n<r>2</r>\n", "<?xml ?>\n<r>3</r>\n"],
    ),
}


@pytest.mark.parametrize("split_size", ["1", "32M"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(recut, name, split_size):
    flags, contents, expected = LAYOUTS[name]
    inputs = write_all(recut, contents)
    parts, _ = split(recut, *flags.split(), "--records", 2, "--split-size", split_size, *inputs)
    assert parts == [part.encode() if isinstance(part, str) else part for part in expected]
    assert records(recut, *flags.split(), "out") == records(recut, *flags.split(), *inputs)


@pytest.mark.parametrize(
    ("flags", "content", "part"),
    [
        ("--json", '[1,\n{"a":x},\n2]', "[1,\n2\n]\n"),
        ("--json-values", "1\n{x}\n2\n", "1\n2\n"),
        ("--csv", 'a,b\n1,2\n"3,4\n5,6\n', "a,b\n1,2\n5,6\n"),
        ("--xml r", "<a><r/></r><r><b><r/></a>", "<a><r/><r/></a>\n"),
        ("--fastq", f"{FASTQ}@bad\nA\n{FASTQ}", FASTQ * 2),
    ],
)
def test_rejects_stay_out(recut, flags, content, part):
    parts, _ = split(recut, *flags.split(), "--size", "1K", "--rejects", "bad", stdin=content)
    assert parts == [part.encode()]
    assert recut.read("bad")


def random_rule(rng):
    return rng.choice([("--records", rng.randint(1, 5)), ("--size", rng.randint(1, 150)), ("--parts", 3)])


def split_at_random(recut, rng, flags, contents):
    inputs = write_all(recut, contents)
    parts, _ = split(recut, *flags, *random_rule(rng), "--split-size", rng.choice([1, 7, 999]), *inputs)
    assert records(recut, *flags, "out") == records(recut, *flags, *inputs)
    return parts


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "flags",
    [
        "--lines 1",
        "--lines 3",
        "-d aab",
        "-d \\n\\n",
        "-d a\\n --exact",
        "-d \\na",
        "--start ^a",
        "--start ^$",
    ],
)
def test_round_trip_of_any_bytes(recut, flags, seed):
    rng = random.Random(f"{flags}{seed}")
    contents = ["".join(rng.choices("aaab\n\n\r", k=rng.choice([0, 2, 9, 30]))) for _ in range(6)]
    split_at_random(recut, rng, flags.split(), contents)


def random_value(rng, depth=0):
    if depth > 1 or rng.random() < 0.4:
        return rng.choice([1, None, 'a]"', "é,\n"])
    values = [random_value(rng, depth + 1) for _ in range(rng.randint(0, 3))]
    return values if rng.random() < 0.5 else {f"k{i}": value for i, value in enumerate(values)}


@pytest.mark.parametrize("seed", range(10))
def test_json_parts_load(recut, seed):
    rng = random.Random(seed)
    arrays = [[random_value(rng) for _ in range(rng.randint(1, 9))] for _ in range(2)]
    has_path = seed % 2 == 1
    documents = [{"n": [1], "d": {"rows": array}} if has_path else array for array in arrays]
    contents = [json.dumps(document, indent=rng.choice([None, 2])) for document in documents]
    parts = split_at_random(recut, rng, ["--path", "/d/rows"] if has_path else ["--json"], contents)
    loaded = [json.loads(part)["d"]["rows"] if has_path else json.loads(part) for part in parts]
    assert sum(loaded, []) == sum(arrays, [])


@pytest.mark.parametrize("seed", range(10))
def test_csv_parts_load(recut, seed):
    rng = random.Random(seed)
    rows = [["".join(rng.choices('a,"\n', k=rng.randint(1, 4))) for _ in range(2)] for _ in range(12)]
    text = io.StringIO()
    csv.writer(text, lineterminator=rng.choice(["\n", "\r\n"])).writerows([["x", "y\nz"], *rows])
    parts = split_at_random(recut, rng, ["--csv"], [text.getvalue()])
    loaded = [list(csv.reader(io.StringIO(part.decode(), newline=""))) for part in parts]
    assert all(part[0] == ["x", "y\nz"] for part in loaded)
    assert [row for part in loaded for row in part[1:]] == rows


def random_content(rng, depth=0):
    def child():
        number, gap = (
            rng.randint(0, 99),
            rng.choice(["", "\n ", "<!-- <g> -->", "<![CDATA[</g>]]>", "<e/>"]),
        )
        if depth < 3 and rng.random() < 0.5:
            return f'{gap}<g n="{number % 3}" xmlns:p="u{number}">{random_content(rng, depth + 1)}</g>'
        return f"{gap}<p:r>{number}</p:r>"

    return "".join(child() for _ in range(rng.randint(depth == 0, 4)))


def placed_records(element, ancestors=()):
    """Each record's namespace, text and ancestors."""
    if element.tag.endswith("}r"):
        return [(element.tag, element.text, ancestors)]
    inner = (*ancestors, (element.tag, element.attrib))
    return [record for child in element for record in placed_records(child, inner)]


@pytest.mark.parametrize("seed", range(20))
def test_xml_parts_load(recut, seed):
    rng = random.Random(seed)
    contents = [f"{DOC}{random_content(rng)}<p:r/></a>" for _ in range(2)]
    parts = split_at_random(recut, rng, ["--xml", "r"], contents)
    found, wanted = (
        [record for text in texts for record in placed_records(ElementTree.fromstring(text))]
        for texts in (parts, contents)
    )
    assert found == wanted


@pytest.mark.parametrize(("encoding", "flags"), [("GBK", ["--encoding", "GBK"]), ("UTF-16", [])])
def test_decoded_xml_is_declared_utf8(recut, encoding, flags):
    text = f"<?xml version='1.0' encoding='{encoding}'?><a><r>中</r></a>"
    parts, _ = split(recut, "--xml", "r", "--records", 1, *flags, stdin=text.encode(encoding))
    assert parts == [text.replace(encoding, "UTF-8").encode() + b"\n"]


@pytest.mark.parametrize(
    ("lengths", "count", "expected"),
    [
        ([5] * 9, 3, [3, 3, 3]),
        ([1, 1, 1, 99], 3, [2, 1, 1]),
        ([99, 1, 1, 1, 1], 3, [1, 2, 2]),
        ([9, 9, 3, 3, 3, 3, 3], 2, [2, 5]),
        ([1, 1], 5, [1, 1]),
    ],
)
def test_parts_are_as_many_and_as_even_as_can_be(recut, lengths, count, expected):
    recut.write("in.gz", gzip.compress(b"".join(b"x" * length + b"\n" for length in lengths)))
    parts, said = split(recut, "--parts", count, "in.gz")
    assert [part.count(b"\n") for part in parts] == expected
    assert (b"only 2 of the 5 parts" in said) == (len(expected) < count)


def test_size_counts_what_surrounds_the_records(recut):
    parts, _ = split(recut, "--json", "--size", 8, stdin="[11,22,33,444,5555555555,6]")
    assert parts == [b"[11,22]\n", b"[33]\n", b"[444]\n", b"[5555555555]\n", b"[6]\n"]


def test_parts_larger_than_a_batch(recut):
    content = b"".join(b"%d\r\n" % number for number in range(200000))
    parts, _ = split(recut, "--size", "600K", stdin=content)
    assert b"".join(parts) == content
    assert [600 * 1024 - 8 < len(part) <= 600 * 1024 for part in parts] == [True, True, False]


def test_paired_reads_stay_in_step(recut):
    names = []
    for side, length in ((1, 3), (2, 40)):
        recut.write(f"r{side}.fq", "".join(f"@{i}\n{'A' * length}\n+\n{'@' * length}\n" for i in range(25)))
        recut("split", "--records", 10, f"r{side}.fq", "-o", side)
        names.append([recut.read(f"{side}/{part}").splitlines()[::4] for part in recut.names(str(side))])
    assert names[0] == names[1]
    assert list(map(len, names[0])) == [10, 10, 5]


def test_names_and_compression(recut):
    recut.write("Rows.TSV.gz", gzip.compress(b"a\tb\n1\t2\n3\t4\n"))
    parts, _ = split(recut, "--records", 1, "--compress", "gzip", "Rows.TSV.gz")
    assert recut.names("out") == ["part-00000.TSV.gz", "part-00001.TSV.gz"]
    assert gzip.decompress(parts[1]) == b"a\tb\n3\t4\n"
    recut("split", "--json", "--records", 1, "-o", "piped", stdin="1")
    assert recut.names("piped") == ["part-00000.json"]


def test_a_forced_part_is_explained(recut):
    _, said = split(recut, "--csv", "--records", 9, *write_all(recut, ["a,b\n1,2\n", "c,d\n3,4\n"]))
    assert b"in1 starts a new part, since its header" in said


def test_rejects_are_reported_once_by_the_two_readings_of_parts(recut):
    recut.write("in.jsonl", "1\n{x}\n2\n")
    assert split(recut, "--parts", 2, "--rejects", "bad", "in.jsonl")[0] == [b"1\n", b"2\n"]
    assert recut.read("bad").count(b"\n") == 1


def test_no_records(recut):
    assert split(recut, "--json", "--records", 1, stdin="[]") == (
        [],
        b"recut: warning: there are no records, and so no parts\n",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-o out in", "exactly one of"),
        ("--parts 2 --size 1K -o out in", "exactly one of"),
        ("--parts 2 in", "-o DIR"),
        ("--records 0 -o out in", "--records"),
        ("--parts 2 -o out", "use --records or --size"),
        ("--parts 2 --compress rar -o out in", "rar"),
        ("--records 1 -o in in", "in"),
        ("--records 1 --json -o out in", "line 2"),
    ],
)
def test_a_failure_leaves_nothing(recut, line, words):
    recut.write("in", "[1,2,3,\n}")
    assert words in recut("split", *line.split(), status=2).stderr.decode()
    assert recut.names() == ["in"]
