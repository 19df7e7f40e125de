"""Codes, and options as Python's users type them."""

import pickle

import pytest

import recut


def test_an_error_has_a_code_and_names_keywords():
    with pytest.raises(recut.Error) as raised:
        list(recut.records(b"abcdefgh\n", max_record=4))
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.code, error.option, error.file) == ("record-too-long", "max_record", "memory")
    assert "`max_record`" in str(raised.value)
    assert "--" not in str(raised.value)


def test_a_warning_has_a_code():
    with pytest.warns(recut.ReadWarning) as caught:
        list(recut.records(b"a\nb\nc\n", lines=2))
    (warning,) = (entry.message for entry in caught)
    assert (warning.code, warning.option, warning.file) == ("short-last-record", "lines", "memory")


@pytest.mark.parametrize("name", ["--json", "a\\tb", "a\tb", "x: line 1 (byte 0): y", "\udcff"])
def test_a_bad_record_has_its_very_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(b"{")
    with pytest.raises(recut.BadRecord) as raised:
        list(recut.records(tmp_path / name, json=True))
    assert (raised.value.code, raised.value.file) == ("cut-off", str(tmp_path / name))
    assert 'rejects="FILE"' in str(raised.value)


@pytest.mark.parametrize(
    "use",
    [
        lambda: recut.records(b"a\n1\n", csv=True, types={"a": str}),
        lambda: recut.records(b"a\n1\n", csv=True, output="out"),
        lambda: recut.read(b"a\n1\n", csv=True, form="json").schema,
        lambda: recut.read(b"a\n1\n", csv=True, map="cat").schema,
    ],
)
def test_what_would_be_ignored_is_refused(use):
    with pytest.raises(recut.Error) as raised:
        use()
    assert raised.value.code == "unused-option"
