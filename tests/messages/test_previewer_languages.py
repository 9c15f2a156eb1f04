"""The previewer in Chinese and Japanese: every label is translated, and none is cut short."""

import re
from contextlib import closing

import pytest
from support.games import ROOT
from support.previewer import PreviewerDriver

KEYS = {"Enter", "Tab", "Shift", "Esc", "PgUp", "PgDn", "Ctrl", "PNG"}


@pytest.mark.parametrize("language", ["zh_CN", "ja"])
def test_labels_are_translated_and_fit(opengl, monkeypatch, tmp_path, language):
    from webgal_py.ui.widgets.painter import WidgetPainter

    drawn, label = set(), WidgetPainter.label

    def recording(pen, text, *arguments, **options):
        drawn.add(text)
        return label(pen, text, *arguments, **options)

    monkeypatch.setattr(WidgetPainter, "label", recording)
    monkeypatch.setenv("LANGUAGE", language)
    with closing(PreviewerDriver(ROOT / "game", "yuki", tmp_path)) as previewer:
        for key in ("1", "2", "3", "tab", "page-down", "right", "escape", "h", "f1", "escape"):
            previewer.key(key).frame()
        previewer.actions.ask_name("presets")
        previewer.type("new").frame()
        previewer.key("enter", "ctrl q").frame()
    # The demo's own names are in lower case, and have no spaces.
    capitalised = {word for text in drawn for word in re.findall("[A-Z][A-Za-z]+", text)}
    assert capitalised <= KEYS
    assert [text for text in drawn if re.search(r"\b[a-z]{2,} [a-z]{2,}|….", text)] == []
    assert {text for text in drawn if text.endswith("…")} <= {
        "用当前造型新建…",
        "新建…",
        "この見た目から作成…",
        "新規…",
    }
