"""Names against key syntax, aliases, patterns that parse, repeated options and keys that are missing."""

import itertools
import json

import pytest


@pytest.mark.parametrize(
    ("header", "fields", "expected"),
    [
        ("en,name:en,c", "name:en", "name:en\n2\n"),
        ("en,b,c", "name:en", "en\n1\n"),
        ("b,~b,c", "~b", "~b\n2\n"),
        ("b,~b,c", "~b,c", "~b,c\n2,3\n"),
        ("b,~(,c", "c,~(", "c,~(\n3,2\n"),
        ("b,a=b,a", "a=b", "a=b\n2\n"),
        ("b,a=b,a", "x=a=b,y=b,z=3", "x,y,z\n2,1,3\n"),
        ("a,b,c", "x=C,y=~(\\d),\\d", "x,y\n3,1\n"),
        ("a,b,c", "x=~(?<n>\\d)$", "x\n3\n"),
        ("a,0,2024", "0,2024", "0,2024\n2,3\n"),
        ("a,b,1", "1,name:1", "a,1\n1,3\n"),
    ],
)
def test_a_name_in_the_header_wins_over_key_syntax(recut, header, fields, expected):
    done = recut("cat", "--csv", "--header", "--fields", fields, stdin=f"{header}\n1,2,3\n")
    assert (done.stdout.decode(), done.stderr) == (expected, b"")


def test_a_name_wins_over_a_suffix_of_sort(recut):
    given = "k,a,a:r\nx,1,2\nx,2,1\nx,3,3\n"
    assert recut("sort", "--csv", "--key", "k,a:r", stdin=given).stdout == b"k,a,a:r\nx,2,1\nx,1,2\nx,3,3\n"


@pytest.mark.parametrize("name", ["name:en", "~b", "a~b", "km/h", "2024", "a=b", "a/"])
@pytest.mark.parametrize("slash", ["/", "\\/"])
def test_a_member_wins_over_key_syntax(recut, name, slash):
    record = json.dumps({"en": 0, "b": 0, "km": {"h": 0}, name: "it"}).replace("/", slash)
    assert recut("count", "--json", "--by", name, stdin=record).stdout == b"it\t1\n"


def test_a_number_is_no_place_in_an_array(recut):
    assert recut.codes("count", "--json-values", "--by", "1", stdin="[7,8]", status=2) == ["missing-key"]


def test_an_alias_that_is_also_a_member_stops(recut):
    record = '{"b":1,"a=b":2}'
    assert recut.codes("cat", "--json", "--fields", "a=b", stdin=record, status=2) == ["ambiguous-key"]
    assert recut("cat", "--json", "--fields", "/a=b,a=/b", stdin=record).stdout == b"a=b,a\n2,1\n"


def test_a_pattern_counts_characters_in_utf8_and_bytes_elsewhere(recut):
    given = "MÜLLER0199\n".encode() + "MÜLLER0200\n".encode("latin-1")
    assert recut("count", "--by", r"~^.{6}(.{4})", stdin=given).stdout == b"0199\t1\n0200\t1\n"
    assert recut("count", "--bytes", 4, "--by", "~^..(.)", stdin="Üab").stdout == b"a\t1\n"


@pytest.mark.parametrize(
    ("verb", "expected"),
    [
        (["cat", "--fields"], b"n,w\n2,b\n1,a\n"),
        (["count", "--by"], b"1\ta\t1\n2\tb\t1\n"),
        (["sort", "--key"], b"1 a\n2 b\n"),
        (["grep", "a", "--key"], b"1 a\n"),
    ],
)
def test_a_pattern_with_several_names_parses_the_record(recut, verb, expected):
    args = [*verb, r"~^(?<n>\d) (?<w>\w)"]
    given = "2 b\nbroken\n1 a\n"
    assert recut.codes(*args, stdin=given, status=2) == ["pattern-mismatch"]
    assert recut(*args, "--rejects", "bad", stdin=given).stdout == expected
    assert json.loads(recut.read("bad"))["text"] == "broken"


def test_an_empty_line_that_fails_a_pattern_names_the_remedy(recut):
    args = ["cat", "--fields", r"~^(?<n>\d) (?<w>\w)$"]
    assert b"--start ." in recut(*args, stdin="2 b\n\n1 a\n\n", status=2).stderr
    assert recut(*args, "--start", ".", stdin="2 b\n\n1 a\n\n").stdout == b"n,w\n2,b\n1,a\n"


def test_a_pattern_with_one_name_may_find_nothing(recut):
    assert (
        recut("cat", "--fields", r"~(?<n>\d)", "--as", "json", stdin="1\nx\n").stdout
        == b'{"n":"1"}\n{"n":null}\n'
    )


def test_each_repeated_option_is_a_list_of_its_own(recut):
    given = "k,n\na,9\na,10\n"
    fields = ["--fields", r"~(?<x>\w),(?<y>\d)", "--fields", "m=n,k", "--fields", r"~(?<z>\d)$"]
    assert recut("cat", "--csv", *fields, stdin=given).stdout == b"x,y,m,k,z\na,9,9,a,9\na,1,10,a,0\n"
    assert recut("sort", "--csv", "--key", "k", "--key", "n:nr", stdin=given).stdout == b"k,n\na,10\na,9\n"
    assert (
        recut("count", "--json", "--by", "/a,b", "--by", "c", stdin='{"a,b":1,"c":2}').stdout == b"1\t2\t1\n"
    )


FILES = {
    "csv": (["--csv"], "a,b\nx,y\n", "a,c\nz,w\n"),
    "json": (["--json"], '{"a":"x","b":"y"}', '{"a":"z"}'),
    "xml": (["--xml", "r"], "<r><a>x</a><b>y</b></r>", "<r><a>z</a></r>"),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("order", list(itertools.permutations(["has", "lacks", "empty"])), ids="-".join)
def test_the_order_of_files_does_not_decide_about_a_missing_key(recut, kind, order):
    flags, has, lacks = FILES[kind]
    for name, text in {"has": has, "lacks": lacks, "empty": ""}.items():
        recut.write(name, text)
    rows = recut("cat", *flags, "--fields", "a,b", *order).stdout.splitlines()
    assert sorted(rows) == [b"a,b", b"x,y", b"z,"]
    assert recut("count", *flags, "--by", "b", *order).stdout == b"\t1\ny\t1\n"
    assert set(recut.codes("count", *flags, "--by", "typo", *order, status=2)) == {"missing-key"}
    status = 2 if kind == "csv" else 0
    assert set(recut.codes("cat", *flags, "--fields", "a,typo", *order, status=status)) == {"missing-key"}


def test_a_repeated_name_is_found_as_a_table_names_it(recut):
    given = "a,a,a_2,a\n1,2,3,4\n"
    assert (
        recut("cat", "--csv", "--fields", "a_4,a_2,a_3,a", stdin=given).stdout == b"a_4,a_2,a_3,a\n4,3,2,1\n"
    )


@pytest.mark.parametrize(
    ("framing", "given"), [("--csv", '"Sum, EUR",n\n1,2\n'), ("--json", '{"Sum, EUR":1,"n":2}')]
)
def test_a_backslash_keeps_a_comma_in_a_name(recut, framing, given):
    done = recut("cat", framing, "--fields", r"Sum\, EUR,n,x=Sum\, EUR", stdin=given)
    assert (done.stdout, done.stderr) == (b'"Sum, EUR",n,x\n1,2,1\n', b"")
    assert recut("count", framing, "--by", r"Sum\, EUR,n", stdin=given).stdout == b"1\t2\t1\n"


def test_a_name_that_a_comma_divided_gets_advice(recut):
    given = '"Sum, EUR",n\n1,2\n'
    assert rb"\," in recut("cat", "--csv", "--fields", "Sum, EUR", stdin=given, status=2).stderr
    assert rb"\," not in recut("cat", "--csv", "--fields", "Sum_", stdin=given, status=2).stderr


@pytest.mark.parametrize("pattern", [r"^(\w+)", r"^([[:alpha:]]+)\b", r"^(\w+) (?:€|x)"])
def test_the_classes_of_a_key_take_letters_of_any_script(recut, pattern):
    given = "Müller x\nПётр x\nplain x\n"
    assert (
        recut("cat", "--fields", f"w=~{pattern}", stdin=given).stdout.decode() == "w\nMüller\nПётр\nplain\n"
    )
