"""A file as people save it gives the records of the clean one, or a message that names the cause."""

import codecs
import gzip
import json

import pytest

CSV = 'id,name,note\n1,Zoë,"a, b; c"\n2,東京,"two\nlines"\n3,Bo,"5"" disk"\n'
CSV_ROWS = [
    {"id": "1", "name": "Zoë", "note": "a, b; c"},
    {"id": "2", "name": "東京", "note": "two\nlines"},
    {"id": "3", "name": "Bo", "note": '5" disk'},
]

# The name, the flags, the clean text and its records in the json form.
SAMPLES = {
    "csv": ("in.csv", [], CSV, CSV_ROWS),
    "json": ("in.json", [], '[\n {"a": "Zoë"},\n {\n  "a": [1]\n }\n]\n', [{"a": "Zoë"}, {"a": [1]}]),
    "jsonl": ("in.jsonl", [], '{"a":"Zoë"}\n[1]\n', [{"a": "Zoë"}, [1]]),
    "path": ("in.json", ["--path", "/r"], '{\n"r": [\n"Zoë",\n2]\n}\n', ["Zoë", 2]),
    "xml": ("in.xml", ["--xml", "e"], "<r>\n<e>Zoë</e>\n<e>\n</e>\n</r>\n", ["<e>Zoë</e>", "<e>\n</e>"]),
    "export": (
        "in.dat",
        ["-d", r"|-|\n", "--sep", "|"],
        "1|Zoë|-|\n2|a\nb|-|\n",
        [["1", "Zoë"], ["2", "a\nb"]],
    ),
    "log": ("in.log", ["--start", r"^\d"], "1 Zoë\n at f\n2 b\n", ["1 Zoë\n at f", "2 b"]),
    "fastq": ("in.fq", [], "@Zoë\nAC\n+\n@I\n@b\nG\n+\n+\n", ["@Zoë\nAC\n+\n@I", "@b\nG\n+\n+"]),
    "fasta": ("in.fa", [], ">Zoë\nAC\nG\n>b\nT\n", [">Zoë\nAC\nG", ">b\nT"]),
}

SAVES = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "empty lines after": lambda text: (text + "\n\r\n").encode(),
    "gzip with a mark": lambda text: gzip.compress(text.encode("utf-8-sig")),
}


def records(recut, *args, env=None):
    """Line ends inside values stay as they were saved, so they are made alike here."""
    done = recut("cat", "--as", "json", *args, env=env)
    assert done.stderr == b""
    return [
        json.loads(line)
        for line in done.stdout.replace(rb"\r\n", rb"\n").replace(rb"\r", rb"\n").splitlines()
    ]


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("kind", SAMPLES)
def test_every_reader_takes_every_save(recut, kind, save):
    name, flags, text, expected = SAMPLES[kind]
    assert records(recut, *flags, recut.write(name, SAVES[save](text))) == expected


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if kind != "export"])
def test_lone_crs_and_no_last_line_end(recut, kind):
    name, flags, text, expected = SAMPLES[kind]
    assert records(recut, *flags, recut.write(name, text.rstrip().replace("\n", "\r"))) == expected


@pytest.mark.parametrize("kind", SAMPLES)
def test_odd_names_in_an_ascii_locale(recut, kind):
    name, flags, text, expected = SAMPLES[kind]
    recut.write(f"Zoë's [2024] $data/ {name.upper()}", text)
    assert records(recut, *flags, "Zoë's [2024] $data", env={"LC_ALL": "C"}) == expected


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if kind != "csv"])
def test_a_legacy_encoding_is_named(recut, kind):
    name, flags, text, expected = SAMPLES[kind]
    recut.write(name, text.encode("cp1252"))
    assert b"--encoding" in recut("cat", "--as", "json", *flags, name, status=2).stderr
    assert records(recut, *flags, "--encoding", "cp1252", name) == expected


@pytest.mark.parametrize("text", ["1|a|-|\n2|b|-|", "1|a|-|\n2|b|-|\n \t\n"])
def test_an_export_whose_end_was_edited(recut, text):
    assert records(recut, "-d", r"|-|\n", recut.write("in", text)) == ["1|a", "2|b"]


def csv_with(sep):
    return CSV.replace(", ", "\0").replace(",", sep).replace("\0", ", ")


@pytest.mark.parametrize(
    "text",
    [
        csv_with(";"),
        csv_with("\t"),
        csv_with("|"),
        "sep=;\n" + csv_with(";"),
        "\n\n" + CSV.replace("\n1", "\n\n  \n1"),
        CSV.replace(',"', ', "'),
        CSV.replace("id,name", '"id","name"').replace("Bo", '"Bo"'),
    ],
)
def test_csv_dialects(recut, text):
    assert records(recut, recut.write("in.csv", text)) == CSV_ROWS


@pytest.mark.parametrize(
    ("above", "sep"),
    [
        ("Sales\n", ","),
        ("Sales\n\n", ";"),
        ("Sales, 2024\n", ";"),
        ("Sales,,\n,,\n", ","),
        ("# by Bo\n# today\n", ","),
    ],
)
def test_a_title_above_the_header_is_skipped(recut, above, sep):
    recut.write("in.csv", above + csv_with(sep))
    assert recut.codes("count", "in.csv") == ["title"]
    assert records(recut, "--quiet", "in.csv") == CSV_ROWS
    assert records(recut, "--skip", above.count("\n"), "in.csv") == CSV_ROWS


@pytest.mark.parametrize(
    ("framing", "content"),
    [
        ("--fasta", ">a x \nAC \nG\t\n \n>b\nT \n"),
        ("--fastq", "@a x\nACG\n+\nIII\n  \n@b\nT\n+\nI\n \t"),
        ("--fastq", "@a x \nACG \n+ \nIII \n@b \nT \n+ \nI \n"),
    ],
)
def test_stray_spaces_are_no_part_of_a_sequence(recut, framing, content):
    done = recut("cat", framing, "--fields", "description,sequence", stdin=content)
    assert done.stdout == b"description,sequence\nx,ACG\n,T\n"
