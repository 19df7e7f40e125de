"""--fields and lists of keys, against Python's csv, json and expat on seeded random records."""

import csv
import io
import json
import random
import xml.etree.ElementTree as ET
from collections import Counter
from xml.sax.saxutils import escape, quoteattr

import pytest
from configs import every_config, every_kernel

PIECES = [
    "",
    "a",
    " ",
    "é",
    "中",
    "😀",
    '"',
    "'",
    "\\",
    "\t",
    "\n",
    "\r\n",
    ",",
    "}",
    "]",
    "<",
    "&",
    "=",
    "x" * 61,
]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.randrange(5)))


def objects(output):
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


def rows(output):
    return list(csv.reader(io.StringIO(output.decode(), newline="")))


def tsv_rows(output):
    def value(cell):
        if cell == "\\N":
            return None
        parts = cell.split("\\\\")
        return "\\".join(p.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r") for p in parts)

    return [[value(cell) for cell in line.split("\t")] for line in output.decode().split("\n")[:-1]]


def check_every_form(recut, flags, names, expected, env):
    """EXPECTED holds text, and None for what is missing."""
    assert rows(recut("cat", *flags, env=env).stdout) == [names] + [
        [v or "" for v in row] for row in expected
    ]
    assert tsv_rows(recut("cat", *flags, "--as", "tsv", env=env).stdout) == [names, *expected]


@every_kernel
@pytest.mark.parametrize(
    "dialect", [{}, {"quoting": csv.QUOTE_ALL}, {"escapechar": "\\", "doublequote": False}]
)
def test_columns_agree_with_csv(recut, kernel, dialect):
    rng = random.Random(1)
    table = [[str(i), *(text(rng) for _ in range(5))] for i in range(400)]
    written = io.StringIO()
    csv.writer(written, **dialect).writerows([list("abcdef"), *table])
    recut.write("in.csv", written.getvalue())
    flags = ["in.csv", "--fields", "F,2,a,f", "--split-size", 997] + ["--escape", "\\"] * (
        "escapechar" in dialect
    )
    expected = [[row[5], row[1], row[0], row[5]] for row in table]
    check_every_form(recut, flags, ["f", "b", "a", "f"], expected, kernel)
    as_json = objects(recut("cat", *flags, "--as", "json", env=kernel).stdout)
    assert as_json == [dict(zip(["f", "b", "a", "f_2"], row, strict=True)) for row in expected]


def json_value(rng, room):
    kind = rng.randrange(4 if room else 2)
    if kind < 2:
        return text(rng) if kind else rng.choice([None, True, -1.5e-7, 12, 10**80])
    members = [json_value(rng, room - 1) for _ in range(rng.randrange(4))]
    return members if kind == 2 else dict(zip(rng.sample("abé", 3), members, strict=False))


def at_pointer(value, pointer):
    for step in pointer.split("/"):
        members = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
        value = members.get(step) if isinstance(members, dict) else None
    return value


@every_kernel
@pytest.mark.parametrize(("indent", "ascii_only"), [(None, True), (1, False), (70, False)])
def test_members_agree_with_json(recut, kernel, indent, ascii_only):
    rng = random.Random(2)
    values = [{name: json_value(rng, 3) for name in rng.sample("abcé", rng.randrange(5))} for _ in range(500)]
    recut.write("in.json", json.dumps(values, indent=indent, ensure_ascii=ascii_only))
    names = ["a/b", "é", "a", "b/1", "a/b/é", "b/0/a"]
    flags = ["in.json", "--fields", "/a/b,é,a,/b/1,a/b/é,/b/0/a", "--split-size", 997]
    expected = [[at_pointer(value, name) for name in names] for value in values]
    as_json = objects(recut("cat", *flags, "--as", "json", env=kernel).stdout)
    assert as_json == [dict(zip(names, row, strict=True)) for row in expected]

    def as_text(value):
        is_plain = value is None or isinstance(value, str)
        return value if is_plain else json.dumps(value, separators=(",", ":"), ensure_ascii=ascii_only)

    check_every_form(recut, flags, names, [list(map(as_text, row)) for row in expected], kernel)


def xml_text(rng):
    plain = text(rng)
    return rng.choice(
        [
            escape(plain),
            escape(plain) + "\r",
            f"<![CDATA[{plain}<a>]]>",
            "".join(rng.choice(["&#{:d};", "&#x{:X};"]).format(ord(c)) for c in plain),
            "<!-- <a> -->",
            "<?a <b>?>&apos;&quot;",
        ]
    )


def xml_element(rng, name, room):
    space = rng.choice([" ", "\n\t"])
    values = [quoteattr(text(rng)), "'a\r\nb\t>/'"]
    tag = name + "".join(
        f"{space}{key}{rng.choice(['=', ' = '])}{rng.choice(values)}"
        for key in rng.sample("kn", rng.randrange(3))
    )
    if rng.random() < 0.2:
        return f"<{tag}/>"
    children = [
        xml_element(rng, rng.choice(["a", "b", "é_"]), room - 1) for _ in range(rng.randrange(4) * (room > 0))
    ]
    content = "".join(xml_text(rng) + child for child in [*children, ""])
    return f"<{tag}>{content}</{name}{rng.choice(['', space])}>"


def at_path(record, path):
    """Each match, by ElementTree's own XPath."""
    steps, _, attribute = ("/" + path).replace("[*]", "").partition("/@")
    elements = record.findall("." + steps)
    if attribute:
        return [element.get(attribute) for element in elements if attribute in element.attrib]
    return ["".join(element.itertext()) for element in elements]


@every_kernel
@pytest.mark.parametrize("seed", range(2))
def test_paths_agree_with_expat(recut, kernel, seed):
    rng = random.Random(seed)
    document = "<all>" + "\n".join(xml_element(rng, "r", 3) for _ in range(300)) + "</all>"
    recut.write("in", document)
    records = ET.fromstring(document)
    names = ["a[1]/b[1]", "@k", "é_[2]", "a[1]/@n", "b[1]/a[2]/@k", "a[1]", "."]
    flags = ["in", "--xml", "r", "--split-size", 997, "--fields"]
    expected = [[next(iter(at_path(record, name)), None) for name in names] for record in records]
    check_every_form(recut, [*flags, ",".join(names)], names, expected, kernel)
    as_json = objects(recut("cat", *flags, ",".join(names), "--as", "json", env=kernel).stdout)
    assert as_json == [dict(zip(names, row, strict=True)) for row in expected]

    lists = ["a[*]/b", "é_[*]", "a[*]/@n", "b[*]/a[1]/@k", "a[@k='a b >/'][*]", "b[@n='']/a[*]"]
    expected = [{name: at_path(record, name) for name in lists} for record in records]
    assert all(any(row[name] for row in expected) for name in lists)
    assert objects(recut("cat", *flags, ",".join(lists), "--as", "json", env=kernel).stdout) == expected


@pytest.mark.parametrize(
    ("record", "keys", "row"),
    [
        ("<r><p:a>1</p:a><a>2</a><q:b>3</q:b><p:b>4</p:b></r>", "a,p:b", "2,4"),
        ('<r xmlns:k="u" xml:k="en"/>', "@k", "en"),
        (
            "<r><a>&#0;&#xD800;&#99999999999;&#x;a < b &c &</a></r>",
            "a",
            "&#0;&#xD800;&#99999999999;&#x;a < b &c &",
        ),
    ],
)
def test_xml_that_expat_would_not_read_so(recut, record, keys, row):
    assert recut("cat", "--xml", "r", "--fields", keys, stdin=record).stdout.decode() == f"{keys}\n{row}\n"


@pytest.mark.parametrize("verb", [["cat", "--fields"], ["count", "--by"], ["grep", "-c", "2", "--key"]])
@pytest.mark.parametrize(
    "damaged", ["<r><b><a>1</a></r>", "<r><a>1</b></r>", "<r></b><a>1</a></r>", "<r k=1><a>1</a></r>"]
)
def test_malformed_xml_is_a_bad_record(recut, verb, damaged):
    recut.write("in", f"<d>\n{damaged}<r><a>2</a></r></d>")
    assert b"in: line 2 (byte 4)" in recut(*verb, "a", "--xml", "r", "in", status=2).stderr
    done = recut(*verb, "a", "--xml", "r", "in", "--rejects", "bad")
    assert done.stdout == {"cat": b"a\n2\n", "count": b"2\t1\n", "grep": b"1\n"}[verb[0]]
    assert json.loads(recut.read("bad"))["text"] == damaged


def test_the_records_before_a_malformed_one_are_printed(recut):
    done = recut("cat", "--xml", "r", "--fields", "a", stdin="<r><a>1</a></r><r><a></r>", status=2)
    assert done.stdout == b"a\n1\n"
    assert b"--rejects" in done.stderr


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_fastq_is_unwrapped(recut, end):
    entries = "@a one  two\nAC\nGT\n+a\n@+\n+I\n@b\tx\nA\n+\nI\n@c\n\n+\n\n".replace("\n", end)
    done = recut("cat", "--fastq", "--fields", "quality,id,description,sequence", stdin=entries)
    assert rows(done.stdout)[1:] == [
        ["@++I", "a", "one  two", "ACGT"],
        ["I", "b", "x", "A"],
        ["", "c", "", ""],
    ]


def test_a_pattern_gives_its_named_groups_and_runs_to_the_end(recut):
    done = recut(
        "cat",
        "--sep",
        "|",
        "--fields",
        "2,~(?<z>\\d{1,2})(x)?(?<a>y)?",
        "--as",
        "json",
        stdin="7y|p\n8|q\n",
    )
    assert done.stdout == b'{"2":"p","z":"7","a":"y"}\n{"2":"q","z":"8","a":null}\n'


def test_a_pattern_that_cuts_a_character_makes_no_invalid_json(recut):
    codes = recut.codes("cat", "--fields", "~(?<a>.)", "--as", "json", stdin=b"\xc3\xa9\xff\n", status=2)
    assert codes == ["encoding"]


def test_only_the_chosen_fields_need_be_utf8(recut):
    assert (
        recut("cat", "--csv", "--fields", "a", "--as", "json", stdin=b"a,\xff\n1,\xff\n").stdout
        == b'{"a":"1"}\n'
    )


def test_files_with_other_headers_make_one_table(recut):
    recut.write("a.csv", "k,v\nx,1\n")
    recut.write("b.csv", "v;w;K\n2;0;y\n")
    recut.write("c.csv", "k,w\nz,3\n")
    done = recut("cat", "--fields", "k,v", "a.csv", "b.csv", "c.csv")
    assert done.stdout == b"k,v\nx,1\ny,2\nz,\n"
    assert done.stderr.count(b"warning") == 1
    assert b"c.csv: the header has no 'v'" in done.stderr


def test_a_field_that_no_record_has_draws_a_warning(recut):
    done = recut("cat", "--json", "--fields", "id,nmae", stdin='{"id":1,"name":null}')
    assert done.stdout == b"id,nmae\n1,\n"
    assert b"has the field 'nmae'" in done.stderr
    assert recut("cat", "--json", "--fields", "id,name", stdin='{"id":1,"name":null}').stderr == b""


def test_excel_defuses_names_and_values(recut):
    done = recut("cat", "--json", "--fields", "=a,n", "--as", "excel", stdin='{"=a":"@x,y","n":-5}')
    assert done.stdout == b"\xef\xbb\xbf'=a,n\r\n\"'@x,y\",-5\r\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--csv", "--fields", "a,nmae"], "no 'nmae'\n  its names are 'a', 'b'"),
        (["--csv", "--fields", "a,,b"], "a comma too many"),
        (["--csv", "--fields", "a", "--as", "raw"], "--fields goes with"),
        (["--fields", "a"], "--sep"),
        (["--sep", ",", "--fields", "a"], "--header"),
        (["--xml", "r", "--fields", "/r/a"], "a path from the record"),
        (["--xml", "r", "--fields", "a[0]"], "a path from the record"),
        (["--xml", "r", "--fields", "a[@k]"], "a path from the record"),
        (["--xml", "r", "--fields", "a[last()]"], "a path from the record"),
        (["--xml", "r", "--fields", "@a/b"], "a path from the record"),
        (["--fasta", "--fields", "quality"], "id, description or sequence"),
        (["--json", "--columns", "2"], "--columns needs fields"),
        (["--null", "NA"], "--null needs fields"),
        (["--sep", ",", "--unescape"], "--unescape needs --csv"),
    ],
)
def test_what_does_not_suit_the_framing_is_refused(recut, flags, words):
    done = recut("cat", *flags, stdin="a,b\n", status=2)
    assert words in done.stderr.decode()
    assert done.stdout == b""


@every_config
def test_lists_of_keys_agree_with_python(recut, config):
    rng = random.Random(3)
    table = [
        [rng.choice(["", "a", "a\0", "a\1", "ab"]), str(rng.randrange(-3, 12)), str(i)] for i in range(2000)
    ]
    recut.write("in.csv", "".join(",".join(row) + "\n" for row in [["k", "n", "i"], *table]))

    def run(*args, status=0):
        return recut(*args, "in.csv", *config, status=status).stdout

    def lines(rows):
        return "".join(",".join(row) + "\n" for row in [["k", "n", "i"], *rows]).encode()

    assert run("sort", "--key", "k,n:nr") == lines(sorted(table, key=lambda row: (row[0], -int(row[1]))))
    assert run("sort", "-n", "--key", "n,k:r") == lines(
        sorted(sorted(table, key=lambda row: row[0], reverse=True), key=lambda row: int(row[1]))
    )
    firsts = {(k, n): [k, n, i] for k, n, i in reversed(table)}
    assert run("sort", "-u", "--key", "k,2") == lines(firsts[key] for key in sorted(firsts))
    counts = sorted(Counter((k, n) for k, n, _ in table).items())
    assert run("count", "--by", "k,n").decode() == "".join(f"{k}\t{n}\t{count}\n" for (k, n), count in counts)
    assert b" %d duplicates" % (len(table) - len(firsts)) in run("check", "--unique", "k,n", status=1)
    assert run("grep", "--key", "n,i", "^11$") == lines(row for row in table if "11" in row[1:])


@pytest.mark.parametrize(
    ("flags", "keys", "given", "counts"),
    [
        (["--csv"], "A,b", 'a,b,"a,B"\n1,2,z\n', "z\t1\n"),
        (["--csv"], "a,0", 'a,"a,0"\n1,z\n', "z\t1\n"),
        (["--json"], "/a,b", '{"a":1,"b":2,"a,b":3}', "3\t1\n"),
        (["--json"], "/a,/b", '{"a":1,"b":2,"a,":{"b":3}}{"a":1,"b":2}', "1\t2\t1\n3\t1\n"),
        (["--json"], "/a,~\\d,", '{"a":"x","b":2,"c":3}', "x\t2,\t1\n"),
        ([], "~a,b", "a,b\n", "a,b\t1\n"),
    ],
)
def test_text_that_names_one_key_still_does(recut, flags, keys, given, counts):
    done = recut("count", *flags, "--by", keys, stdin=given)
    assert (done.stdout.decode(), done.stderr) == (counts, b"")


def test_a_suffix_on_one_key_names_the_flags(recut):
    assert b"use -n and -r" in recut("sort", "--csv", "--key", "n:nr", stdin="n\n1\n", status=2).stderr
    assert b"use -n and -r" in recut("sort", "--json", "--key", "n:nr", stdin='{"n":1}', status=2).stderr


def test_grep_matches_no_key_that_is_missing(recut):
    given = '{"a":""}{"b":1}{"a":"\\u00e9"}'
    assert (
        recut("grep", "--json", "--key", "a", "^(é)?$", stdin=given).stdout == b'{"a":""}\n{"a":"\\u00e9"}\n'
    )
    assert recut("grep", "-v", "--json", "--key", "a", "", stdin=given).stdout == b'{"b":1}\n'
    assert b"no record has the key" in recut("grep", "--json", "--key", "c", "", stdin=given, status=2).stderr


def test_many_keys_find_what_each_finds_alone(recut):
    """Past a few keys below one parent, they are looked up by hash."""
    names = [f"k{i}" for i in range(20)]
    members = "".join(f"<p:{name} {name}='a{name}'>{name}</p:{name}>" for name in names[::-1])
    cases = [
        (
            ["--json-values"],
            json.dumps({name: name for name in ["é", "a:b", *names[3:]]}),
            ["é", "a:b", "b", *names],
        ),
        (
            ["--json-values"],
            json.dumps([names, {"1": 7}] * 6),
            [*(f"/0/{i}" for i in range(22)), *(f"/{i}/1" for i in range(13))],
        ),
        (["--xml", "r"], f"<r k1='x'>{members}</r>", ["@k1", "p:k1", "q:k1", "k2/@k2", *names]),
    ]
    for flags, record, keys in cases:

        def row(chosen, flags=flags, record=record):
            done = recut("cat", *flags, "--fields", ",".join(chosen), "--as", "tsv", stdin=record)
            return done.stdout.decode().splitlines()[1].split("\t")

        together = row(keys)
        assert together == [value for at in range(0, len(keys), 4) for value in row(keys[at : at + 4])]
        assert 0 < together.count("\\N") < 5
