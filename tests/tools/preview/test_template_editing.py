"""Saving an edit changes its values in figure.json, and no other byte."""

import codecs
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webgal_py.diagnostics import GameError
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import parse_json
from webgal_py.project.text import decode
from webgal_py.tools.preview.editing.draft import Draft
from webgal_py.tools.preview.editing.edits import LayerId, Setting
from webgal_py.tools.preview.editing.json_edit import with_values

FILE = "figure/雪/figure.json"
AROUND = '{"Version": 1, "canvas": {"width": 9, "height": 9},\n"components": {\n%s\n}}\n'


def moved(**places):
    return {
        Setting(LayerId(part), axis): value
        for part, place in places.items()
        for axis, value in zip("xy", place, strict=True)
    }


def saved(game, data, **moves):
    file = game.write(FILE, data)
    draft = Draft(GameFiles(game.root), "雪", lambda note: None)
    draft.change(moved(**moves))
    assert draft.save() == []
    return file.read_bytes()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"a": {"y":1 , "src": "a", "x" : 2.50,},', '"a": {"y":-7.5 , "src": "a", "x" : 5,},'),
        ('"a": {"src": "a", "x": 5.0, "y": "3"}', '"a": {"src": "a", "x": 5.0, "y": -7.5}'),
        ('"a": {"src": "a"}', '"a": {"src": "a", "x": 5, "y": -7.5}'),
        ('"a":{"src":"a","y":1}', '"a":{"src":"a","x":5,"y":-7.5}'),
        (
            '"a": {\n\t"src": "a" // "x": 1, }\n}',
            '"a": {\n\t"src": "a", // "x": 1, }\n\t"x": 5,\n\t"y": -7.5\n}',
        ),
        (
            '"a": {\n   "src": "a", /* two\nlines */\n   "scale": 2\n}',
            '"a": {\n   "src": "a", /* two\nlines */\n   "x": 5,\n   "y": -7.5,\n   "scale": 2\n}',
        ),
        (
            '"a": {\n  "src": "a"\n, "scale": 2}',
            '"a": {\n  "src": "a", "x": 5, "y": -7.5\n, "scale": 2}',
        ),
        (
            '"a": {"x": 1}, "\\u0061": {"src": "a//\\"x\\": 1", "x": 1, "x": 2, "y": 3}',
            '"a": {"x": 1}, "\\u0061": {"src": "a//\\"x\\": 1", "x": 1, "x": 5, "y": -7.5}',
        ),
        (
            '"g": {"a": {"src": "g"}}, "a": {"n": {"x": [1]}, "src": "a", "y": 0}',
            '"g": {"a": {"src": "g"}}, "a": {"n": {"x": [1]}, "src": "a", "x": 5, "y": -7.5}',
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_the_numbers_change(game, before, after, line_end):
    old, new = ((AROUND % text).replace("\n", line_end).encode() for text in (before, after))
    assert saved(game, old, a=(5, -7.5)) == new


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "gb18030"),
        (b"", "cp932"),
    ],
)
def test_the_encoding_and_its_mark_stay(game, mark, encoding):
    remark = "のいはにをたなし、表。" if encoding == "cp932" else "这是我的表情，你好。"
    text = AROUND % f'// {remark}\n"表情": {{"笑.1": {{"src": "表.png", "x": X}}}}'
    old, new = (mark + text.replace("X", x).encode(encoding) for x in ("1", "20"))
    assert saved(game, old, **{"表情.笑.1": (20, 0)}) == new


@pytest.mark.parametrize(
    "odd",
    ["のいはにをたなしてでとかんす".encode("cp932") + b"\x87\x90", "雪".encode() * 30 + b"\xff"],
)
def test_bytes_that_do_not_survive_decoding_stay_too(game, odd):
    old, new = (
        (AROUND % f'/* ? */ "a": {{"src": "a", "x": {x}}}').encode().replace(b"?", odd)
        for x in (1, 2)
    )
    assert saved(game, old, a=(2, 0)) == new


GAPS = st.lists(
    st.sampled_from(["", " ", "\n", "\r\n\t", '/* "x": { */', "// , }\n"]), min_size=40, max_size=40
)


@given(GAPS, st.permutations(['"src" : "a"', '"x" : 1', '"k" : [ { "y" : 2 } ]']), st.booleans())
def test_any_layout_reads_back_with_just_the_new_numbers(gaps, members, trailing):
    tokens = f'{{ "a" : {{ {" , ".join(members)} {"," * trailing} }} }}'.split()
    data = "".join(gap + token for gap, token in zip(gaps, tokens, strict=False)).encode()
    new = with_values(data, {("a",): {"x": 3, "y": 4}}, after={"y": "src"})
    part = {"src": "a", "x": 3, "y": 4, "k": [{"y": 2}]}
    assert parse_json(decode(new, "")[0], "").value == {"a": part}
    rest = iter(new)
    assert all(byte in rest for byte in data.replace(b"1", b""))


@given(
    GAPS,
    st.lists(st.sampled_from(['"b" : 1', '"c" : [ 2 ]', '"d" : { "b" : 3 }']), unique=True),
    st.booleans(),
    st.sampled_from("bcde"),
    st.sampled_from([None, 4, "five", ["雪"], {"f": 6}]),
)
def test_any_value_is_added_replaced_or_taken_out_in_any_layout(
    gaps, members, trailing, key, value
):
    tokens = f'{{ "a" : {{ {" , ".join(members)} {"," * (trailing and bool(members))} }} }}'.split()
    data = "".join(gap + token for gap, token in zip(gaps, tokens, strict=False)).encode()
    wanted = parse_json(data.decode(), "").value["a"] | {key: value}
    new = with_values(data, {("a",): {key: value}}, after={})
    assert parse_json(new.decode(), "").value["a"] == {
        k: v for k, v in wanted.items() if v is not None
    }


@pytest.mark.parametrize(("name", "spelt"), [("笑", "笑"), ("这", "\\u8fd9")])
def test_a_new_name_is_escaped_only_if_the_encoding_lacks_it(game, name, spelt):
    text = (AROUND % '"のいはにをたなし": {"src": "a"}').replace("}}\n", '}, "presets": {%s}}\n')
    file = game.write(FILE, (text % "").encode("cp932"))
    draft = Draft(GameFiles(game.root), "雪", lambda note: None)
    draft.change({Setting("presets", name): ["のいはにをたなし"]})
    draft.save()
    assert file.read_bytes().decode("cp932") == text % f'"{spelt}": ["のいはにをたなし"]'


def test_a_link_and_the_permissions_stay(game):
    real = game.write("figure/shared.json", AROUND % '"a": {"src": "a"}')
    real.chmod(0o640)
    (game.root / FILE).parent.mkdir()
    (game.root / FILE).symlink_to(real)
    saved(game, real.read_bytes(), a=(1, 0))
    assert ((game.root / FILE).is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert json.loads(real.read_bytes())["components"]["a"] == {"src": "a", "x": 1}


def test_a_full_disk_costs_neither_the_file_nor_the_move(game, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file = game.write(FILE, AROUND % '"a": {"src": "a"}')
    before = file.read_bytes()
    draft = Draft(GameFiles(game.root), "雪", lambda note: None)
    draft.change(moved(a=(1, 2)))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GameError, match="No space left"):
        draft.save()
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert draft.edits == moved(a=(1, 2))
