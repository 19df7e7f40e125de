"""The names of encodings, codes that stand for several characters, and text whose encoding is not named."""

import codecs
import contextlib
import encodings.aliases
import gzip
import pkgutil
import re

import pytest

# iconv has nothing that reads these as Python does.
UNKNOWN = {
    *("charmap", "cp720", "cp1006", "hz", "idna", "iso2022_jp_ext", "palmos", "punycode", "undefined"),
    *("mac_arabic", "mac_croatian", "mac_farsi", "mac_greek", "mac_iceland", "mac_romanian", "mac_turkish"),
    *("raw_unicode_escape", "unicode_escape"),
}
# Letters of each script, which tell every two encodings of one script apart unless one extends the other.
LETTERS = (
    "az09[]{}!#@^§°éñßøåõðþýğışčřłőąęāēģįųŋĉġẁœș€"
    "аяЖєіїґђўқғәҷαωΩάאתابیپگกฮ"
    "あアｱ東京日本語漢字中国國简體한글"
)  # fmt: skip


def python_names():
    """Each text codec with all its names."""
    names = {}
    for module in pkgutil.iter_modules(encodings.__path__):
        with contextlib.suppress(LookupError, UnicodeError):
            "".encode(module.name)
            names[module.name] = {module.name, codecs.lookup(module.name).name}
    for alias, name in encodings.aliases.aliases.items():
        names.get(name, set()).add(alias)
    return names


def survives(letter, name):
    """Leaves out what Python's edition of an encoding has, and iconv's lacks."""
    if (name in ("big5", "cp950") and "Ѐ" <= letter <= "ヿ") or (name, letter) == ("mac_cyrillic", "€"):
        return False
    narrower = {"euc_jis_2004": "sjis_2004", "euc_jisx0213": "sjis_2004", "iso2022_jp_2": "iso2022_jp_1"}
    name = narrower.get(name, name)
    return letter.encode(name, "ignore").decode(name) == letter


def test_each_of_pythons_names_means_the_same_encoding_or_is_refused(recut):
    for codec, names in python_names().items():
        for name in sorted(names):
            if codec in UNKNOWN:
                assert b"is not known" in recut("cat", "--encoding", name, stdin="a", status=2).stderr
                continue
            text = "".join(letter for letter in LETTERS if survives(letter, codec)) + "\n"
            assert recut("cat", "--encoding", name, stdin=text.encode(codec)).stdout.decode() == text, name


@pytest.mark.parametrize("name", ["UTF_16_LE", "utf-16-le", "ISO 8859-1", "Latin_1", "windows_1252"])
def test_case_and_punctuation_do_not_matter(recut, name):
    assert recut("cat", "--encoding", name, stdin="§ 7°\n".encode(name)).stdout == "§ 7°\n".encode()


@pytest.mark.parametrize("name", ["shiftjis", "s_jis", "Shift_JIS", "ms-kanji"])
def test_no_name_of_shift_jis_turns_a_backslash_into_yen(recut, name):
    assert recut("cat", "--encoding", name, stdin="\\~\n").stdout == b"\\~\n"


@pytest.mark.parametrize("name", ["utf_16", "u16", "UTF-32", "u32", "ucs_2"])
def test_no_name_leaves_the_byte_order_to_the_machine(recut, name):
    assert b"LE" in recut("cat", "--encoding", name, stdin=b"a\0\0\0", status=2).stderr


@pytest.mark.parametrize("name", ["-", "_", "?", "utf-8//IGNORE"])
def test_what_is_no_name_is_refused(recut, name):
    assert b"is not known" in recut("cat", f"--encoding={name}", stdin="a", status=2).stderr


SEVERAL = [
    ("shift_jisx0213", "か゚", "か゚".encode("shift_jisx0213")),
    ("euc_jisx0213", "か゚", "か゚".encode("euc_jisx0213")),
    ("big5hkscs", "Ê̄", b"\x88\x62"),
    ("tscii", "ஸ்ரீ", b"\x82"),
]


@pytest.mark.parametrize(("name", "text", "code"), SEVERAL, ids=[case[0] for case in SEVERAL])
def test_a_code_for_several_characters_survives_the_end_of_any_buffer(recut, name, text, code):
    for lead in ("", "a", "ab", "abc"):
        recut.write("in", lead.encode() + code * 100_000 + b"\n")
        for options in (["-j", "1"], ["-j", "2", "--split-size", "1001"]):
            done = recut("cat", "--encoding", name, "--max-record", "2M", *options, "in")
            assert done.stdout.decode() == lead + text * 100_000 + "\n"
        start = f'<?xml version="1.0" encoding="{name}"?><r>{lead}'
        recut.write("in", start.encode() + code * 20_000 + b"</r>")
        done = recut("cat", "--xml", "r", "--as", "json", "in")
        assert done.stdout.decode() == f'"<r>{lead}{text * 20_000}</r>"\n'


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be", "utf-32le", "utf-32be"])
@pytest.mark.parametrize("text", ["id,h\n1,2\n", "город,день\nМосква,среда\n", "都市,天気\n東京,晴れ\n"])
def test_wide_text_without_a_mark_stops_the_run_and_the_advice_works(recut, encoding, text):
    recut.write("in", text.encode(encoding))
    recut.write("packed", gzip.compress(text.encode(encoding)))
    for name in ("in", "packed", "-"):
        done = recut("cat", "--quiet", name, stdin=text.encode(encoding), status=2)
        assert done.stdout == b""
        advice = re.search(rb"--encoding \S+[lb]e", done.stderr)[0].split()
        assert recut("cat", *advice, name, stdin=text.encode(encoding)).stdout == text.encode()
    assert recut("cat", "--bytes", "1", "in").stdout == text.encode(encoding)


@pytest.mark.parametrize("stored", [b"a\0b\0c\0", b"a\0b\0\xff\x01c\0"], ids=["utf-8", "binary"])
def test_the_advice_for_nuls_that_are_data_works(recut, stored):
    advice = re.findall(rb"--encoding \S+", recut("cat", stdin=stored, status=2).stderr)[-1].split()
    assert recut("cat", *advice, stdin=stored).stdout == stored.decode("latin1").encode() + b"\n"


@pytest.mark.parametrize("stored", [b"id,n\n1,caf\xe9\n", b"id,caf\xe9\n1,2\n"], ids=["row", "header"])
def test_the_mark_of_the_excel_form_is_never_put_before_other_bytes(recut, stored):
    command = ["cat", "--csv", "--as", "excel"]
    assert recut.codes(*command, stdin=stored, status=2) == ["encoding"]
    assert "café".encode() in recut(*command, "--encoding", "windows-1252", stdin=stored).stdout


def test_the_excel_form_takes_no_lone_surrogate(recut):
    command = ["cat", "--json", "--fields", "a", "--as", "excel"]
    assert recut.codes(*command, stdin=r'{"a":"\uD800"}', status=2) == ["encoding"]
    assert recut(*command, stdin=r'{"a":"\ud83d\ude42","b":"\ud800"}').stdout.decode() == "\ufeffa\r\n🙂\r\n"


@pytest.mark.parametrize(("encoding", "word"), [("latin-1", "café"), ("gbk", "北京")])
def test_grep_does_not_seek_utf8_in_another_encoding(recut, encoding, word):
    recut.write("in", ("tea\n" * 5000 + f"{word}\n").encode(encoding))
    for options in ([word], ["-v", word], [f"tea|{word}", "--split-size", "100"]):
        assert recut.codes("grep", *options, "in", status=2) == ["encoding"]
    assert recut("grep", word, "--encoding", encoding, "in").stdout.decode() == f"{word}\n"
    assert recut("grep", "-c", "tea", "in").stdout == b"5000\n"
    assert recut("grep", word, stdin=b"cut \xc3\n" + word.encode()).stdout.decode() == f"{word}\n"
