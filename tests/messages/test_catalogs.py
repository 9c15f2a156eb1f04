"""Every message in the source has its translations. scripts/list_untranslated.py lists the gaps."""

import pytest
import support  # noqa: F401  It puts scripts/ on the path.
from list_untranslated import TRANSLATED, problems
from source_messages import source_messages

from webgal_py.messages import localized
from webgal_py.messages.catalog import PLACEHOLDER, read_sections

SOURCE = '''
def cast(name, left):
    """A docstring is no message."""
    message = f"{quoted(name)} has {left} turn{'s' * (left != 1)} to wait"
    raise fault("cast-refused", message, f"try {'later' if left else 'again'} today")
'''


@pytest.fixture(scope="module")
def messages():
    return source_messages()


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_stale_or_has_wrong_placeholders(messages, language):
    found = list(problems(read_sections(language), messages))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_message_finds_its_own_translation(language):
    def filled(template):
        return PLACEHOLDER.sub(lambda match: f"v{match[1]}", template).replace("(s)", "s")

    wrong = [
        (english, shown)
        for code, entries in read_sections(language).items()
        for english, translation in entries.items()
        if (shown := localized(filled(english), code, language)) != filled(translation)
    ]
    assert wrong == []


def test_the_gaps_are_found(tmp_path):
    (tmp_path / "casting.py").write_text(SOURCE)
    sections = {
        "cast-refused": {
            '"{0}" has {1} turn(s) to wait': "{0} 还要等",
            "try later today": "请稍后再试",
            "try tomorrow": "请明天再试",
        }
    }
    assert list(problems(sections, source_messages(tmp_path))) == [
        '# [cast-refused] has wrong placeholders: "{0}" has {1} turn(s) to wait',
        "# [cast-refused] is not in the source: try tomorrow",
        '# [cast-refused] lacks, from casting.py:5\n"try again today" = ""',
    ]
