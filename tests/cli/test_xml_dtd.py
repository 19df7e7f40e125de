"""Entities and default attributes, from a DOCTYPE, from --dtd and from HTML."""

import gzip
import html.entities
import json
import os
import resource
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from configs import every_config

DOCTYPE = """<!DOCTYPE d [
  <!-- it's > ] <r> -->
  <!ENTITY % names "<!ENTITY town 'Faro'>"> %names;
  <!ENTITY co "A&amp;B &town;">
  <!ENTITY co "second">
  <!ENTITY uuml "ue">
  <!ENTITY quoted '"a"&#9;&apos;b&#39;&#13;'>
  <!ENTITY signed "<by at='&town;'>&co;<![CDATA[&#38;x;]]></by>">
  <!ATTLIST r kind CDATA "a &amp; &#34;&town;&#34;&#10;" id CDATA #IMPLIED>
  <!ATTLIST r id CDATA "late" kind CDATA "late">
  <!ATTLIST by role CDATA #FIXED "author">
]>"""
RECORDS = [
    "<r><t>&co; &uuml; &amp;co; <![CDATA[&co;]]><!-- &no; --></t></r>",
    "<r id='&quoted;' kind = \"&quoted;>\"><t>&quoted;\r\n</t></r>",
    "<r kind=''><t/>&signed;</r>",
    "<r/>",
]
KEYS = "t,@id,@kind,by,by/@at,by/@role"


def by_expat(document):
    def text(element):
        return None if element is None else "".join(element.itertext())

    def row(r):
        by = r.find("by")
        at, role = (None, None) if by is None else (by.get("at"), by.get("role"))
        return [text(r.find("t")), r.get("id"), r.get("kind"), text(by), at, role]

    # ElementTree reads no parameter entities.
    plain = document.replace("%names;", "<!ENTITY town 'Faro'>")
    return [row(r) for r in ET.fromstring(plain)]


def rows(recut, *args, keys=KEYS, **options):
    done = recut("cat", "--xml", "r", "--fields", keys, "--as", "json", "--quiet", *args, **options)
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def codes(recut, document, *args, keys="."):
    return recut.codes("cat", "--xml", "r", "--fields", keys, *args, stdin=document, status=2)


def document_of(count, padding=0):
    return f"<?xml version='1.0'?><!--{' ' * padding}-->\n{DOCTYPE}<d>" + "\n".join(RECORDS * count) + "</d>"


@every_config
@pytest.mark.parametrize("padding", [0, 4000, 200_000])
def test_declarations_agree_with_expat(recut, config, padding):
    document = document_of(50, padding)
    recut.write("in.gz", gzip.compress(document.encode()))
    assert rows(recut, *config, stdin=document) == by_expat(document)
    assert rows(recut, *config, "in.gz") == by_expat(document)


def test_declarations_hold_from_an_index_and_in_parts(recut):
    document = document_of(500)
    expected = by_expat(document)
    recut.write("in.xml", document)
    recut("index", "--xml", "r", "--split-size", "1K", "in.xml")
    done = recut("cat", "--xml", "r", "--fields", "t", "--as", "tsv", "--range", "1997-1997", "in.xml")
    assert done.stdout.decode() == f"t\n{expected[1996][0]}\n"
    recut("split", "--xml", "r", "--parts", 3, "in.xml", "-o", "parts")
    assert rows(recut, "parts") == expected


def test_each_file_has_its_own_declarations(recut):
    for name in "ab":
        recut.write(name, f"<!DOCTYPE r [<!ENTITY e '{name}'>]><r>&e;</r>")
    assert rows(recut, "a", "b", keys=".") == [["a"], ["b"]]


@pytest.mark.parametrize("copies", [1, 300], ids=["copied", "read-again"])
def test_declarations_last_until_the_mappers_have_read(recut, copies):
    for name in "ab":
        recut.write(name, f"<!DOCTYPE d [<!ENTITY e '{name}'>]><d>" + "<r>&e;</r>" * copies + "</d>")
    job = ["--xml", "r", "--fields", ".", "--split-size", "1K", "--map", "cat"]
    assert recut("run", *job, "a", "b").stdout == b"a\n" * copies + b"b\n" * copies


def test_a_later_document_may_not_declare_otherwise(recut):
    one, other = (
        f"<?xml version='1.0'?>\n<!DOCTYPE r [<!ENTITY e '{text}'>]>\n<r>&e;</r>\n" for text in "ab"
    )
    drawing = "<!DOCTYPE r [<!ENTITY d SYSTEM 'd.tif' NDATA tif>]><r>c</r>"
    assert rows(recut, keys=".", stdin=one + one + drawing) == [["a"], ["a"], ["c"]]
    assert recut("count", "--xml", "r", stdin=one + other).stdout == b"2\n"
    assert codes(recut, one + other, "--rejects", "bad") == ["xml-dtd"]
    recut.write("in.xml", one + other)
    recut("split", "--start", r"^<\?xml", "--records", 1, "in.xml", "-o", "parts")
    assert rows(recut, "parts", keys=".") == [["a"], ["b"]]


def test_every_name_of_html_is_known(recut, root):
    names = {name: text for name, text in html.entities.html5.items() if name.endswith(";")}
    assert rows(recut, keys=".", stdin="".join(f"<r>&{name}</r>" for name in names)) == [
        [t] for t in names.values()
    ]
    assert rows(recut, keys="@a", stdin=f"<r a='{'&nGt;' * 999}'/>") == [[names["nGt;"] * 999]]
    made = subprocess.check_output([sys.executable, root / "scripts/html_entities.py"])
    assert made == (root / "src/fields/xml/html_entities.inc").read_bytes()


@pytest.mark.parametrize(
    "prolog", ["", "<!DOCTYPE r>", "<!DOCTYPE r PUBLIC 'p' 'http://example.invalid/r.dtd'>"]
)
def test_a_given_dtd_stands_in_for_the_one_that_is_named(recut, prolog):
    declarations = "<!ENTITY e 'é'><![IGNORE[<!ATTLIST r a CDATA '0'>]]><!ATTLIST r a CDATA '1'>"
    recut.write("r.dtd", f"<?xml encoding='ISO-8859-1'?>{declarations}".encode("latin-1"))
    document = f"{prolog}<r>&e;</r>"
    assert codes(recut, document) == ["xml-entity"]
    assert rows(recut, "--dtd", "r.dtd", keys=".,@a", stdin=document) == [["é", "1"]]


def test_the_document_outranks_the_given_dtd(recut):
    recut.write("r.dtd", "<!ENTITY a 'given'><!ENTITY b 'given'>")
    document = "<!DOCTYPE r [<!ENTITY % m SYSTEM 'm.ent'>%m;<!ENTITY a 'own '>]><r>&a;&b;</r>"
    assert rows(recut, "--dtd", "r.dtd", keys=".", stdin=document) == [["own given"]]


@pytest.mark.parametrize(
    "doctype",
    [
        "SYSTEM 'named'",
        "[<!ENTITY e SYSTEM 'named'>]",
        "[<!ENTITY % p SYSTEM 'named'>%p;]",
        "SYSTEM 'named' [<!ENTITY f ''>]",
    ],
)
def test_nothing_that_a_document_names_is_opened(recut, doctype):
    os.mkfifo(recut.folder / "named")  # which would be waited on
    assert codes(recut, f"<!DOCTYPE r {doctype}><r>&e;</r>") == ["xml-entity"]


@pytest.mark.parametrize("verb", [["cat", "--fields"], ["count", "--by"], ["grep", "x", "--key"]])
@pytest.mark.parametrize("key", ["k", "k[*]", "k[@a=1]"])
def test_an_unknown_entity_can_be_set_aside(recut, verb, key):
    bad = "<r><k a='&no;'>&no;</k></r>"
    assert (
        b"x"
        in recut(*verb, key, "--xml", "r", "--rejects", "bad", stdin=bad + "<r><k a='1'>x</k></r>").stdout
    )
    assert json.loads(recut.read("bad"))["text"] == bad


@pytest.mark.parametrize(
    ("subset", "code"),
    [
        ("<!ENTITY e '<k a=\"'>", "xml-entity"),
        ("<!ENTITY e '<k>'>", "xml-syntax"),
        ("<!ENTITY e '</r><r>'>", "xml-syntax"),
        ("<!ENTITY e 'a' b>", "xml-dtd"),
    ],
)
def test_malformed_declarations_matter_only_to_fields(recut, subset, code):
    document = f"<!DOCTYPE r [{subset}]><r>&e;</r>"
    assert codes(recut, document, keys="k") == [code]
    assert recut("count", "--xml", "r", stdin=document).stdout == b"1\n"


def test_an_entity_cannot_complete_a_tag(recut):
    assert rows(recut, keys=".", stdin="<!DOCTYPE r [<!ENTITY e 'k a=\"'>]><r><&e;</r>") == [['<k a="']]


def test_a_dtd_that_cannot_serve_is_refused(recut):
    recut.write("broken.dtd", "<!ENTITY e>")
    assert codes(recut, "<r/>", "--dtd", "broken.dtd") == ["xml-dtd"]
    assert codes(recut, "<r/>", "--dtd", "absent.dtd") == ["io"]
    assert codes(recut, "<r/>", "--dtd", ".") == ["usage"]
    assert recut.codes("cat", "--json", "--dtd", "broken.dtd", status=2) == ["usage"]


def tenfold(last, levels):
    return f"<!ENTITY e0 '{last}'>" + "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(levels))


BIG = "x" * 100_000
CHAIN = "<!ENTITY e0 'x'>" + "".join(f"<!ENTITY e{i + 1} '&e{i};'>" for i in range(50_000))
ENDLESS = {
    "tenfold": (tenfold("lol", 30), "<r>&e30;</r>"),
    "tenfold-nothing": (tenfold("", 30), "<r a='&e30;'/>"),
    "tenfold-default": (tenfold("lol", 12) + "<!ATTLIST r a CDATA '&e12;'>", "<r/>"),
    "cycle": ("<!ENTITY a '&b;'><!ENTITY b '&a;'>", "<r>&a;</r>"),
    "chain": (CHAIN + "<!ATTLIST r a CDATA '&e50000;'>", "<r/>"),
    "big-entity": (f"<!ENTITY e '{BIG}'>", f"<r>{'&e;' * 100_000}</r>"),
    "many-records": (tenfold("lol", 5), f"<d>{'<r>&e5;</r>' * 1000}</d>"),
    "big-entity-in-each": (f"<!ENTITY e '{BIG}'>", f"<d>{'<r>&e;</r>' * 1000}</d>"),
    "big-default": (f"<!ATTLIST k a CDATA '{BIG}'>", f"<r>{'<k/>' * 100_000}</r>"),
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_expansion_is_bounded(recut, build, kind):
    def capped():
        if "RECUT_SANITIZE:STRING=\n" in (build / "CMakeCache.txt").read_text():
            resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

    subset, record = ENDLESS[kind]
    recut.write("in", f"<!DOCTYPE r [{subset}]>{record}")
    args = ["--xml", "r", "-j", 2, "in"]
    assert recut.codes("cat", "--fields", ".", *args, status=2, preexec_fn=capped) == ["xml-expansion"]
    assert recut("count", *args, preexec_fn=capped).stdout == b"%d\n" % record.count("<r")


def test_a_long_dtd_is_no_expansion(recut):
    recut.write("long.dtd", f"<!--{'x' * 9_000_000}--><!ENTITY e 'text'>")
    assert rows(recut, "--dtd", "long.dtd", keys=".", stdin="<r>&e;</r>") == [["text"]]


def test_an_entity_may_be_far_longer_than_its_record(recut):
    text = "x" * 10_000
    assert rows(recut, keys=".", stdin=f"<!DOCTYPE r [<!ENTITY e '{text}'>]><r>&e;</r>") == [[text]]


@pytest.mark.parametrize("pair", ["&#55357;&#56832;", "&#xD83D;&#xde00;"])
def test_two_surrogates_are_one_character(recut, pair):
    given = f"<r a='{pair}'>&#xD83D;{pair}&#xDE00;</r>"
    assert rows(recut, keys="@a,.", stdin=given) == [["😀", "&#xD83D;😀&#xDE00;"]]


@every_config
@pytest.mark.parametrize("encoding", ["GBK", "Shift_JIS", "UTF-16"])
def test_names_match_in_the_declared_encoding(recut, config, encoding):
    prolog = f"<?xml version='1.0' encoding='{encoding}'?><!DOCTYPE r [<!ENTITY 社 '山'>]>"
    records = "<商品 名='&社;'><色>赤</色></商品><x:商品/>" * 40
    recut.write("in", f"{prolog}<r>{records}</r>".encode(encoding))
    args = ["--xml", "商品,😀", *config]
    assert recut("count", *args, "--by", "@名,色", "in").stdout.decode() == "\t\t40\n山\t赤\t40\n"
    recut("split", *args, "--parts", 2, "in", "-o", "parts")
    assert recut("count", *args, "--by", "@名", "parts").stdout.decode() == "\t40\n山\t40\n"


@every_config
@pytest.mark.parametrize("name", ["chapter", "inner", "outer"])
def test_an_entity_between_records_that_may_hold_some_is_bad(recut, config, name):
    subset = "<!ENTITY chapter SYSTEM 'c.xml'><!ENTITY inner '<r/>'><!ENTITY outer '<a>&inner;</a>'>"
    harmless = "<r/>&mark;&amp;<!-- &chapter; -->" * 20
    recut.write("in", f"<!DOCTYPE d [{subset}<!ENTITY mark '<b>x</b>'>]><d>{harmless}&{name};{harmless}</d>")
    assert recut.codes("count", "--xml", "r", *config, "in", status=2) == ["xml-entity"]
    assert recut("count", "--xml", "r", *config, "--rejects", "bad", "in").stdout == b"40\n"
    assert json.loads(recut.read("bad"))["text"] == f"&{name};"
