import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from tgbot.playground.telegram import markup
from tgbot.screens.language import translator
from tgbot.screens.names import LONGEST, group_label, labels, mention, tidy_name

TRICKY = "Aa (2)<>&;\n\u202e\u2067\u200b\u200d\u3164\u2800\u0301👩🏽🇫🇷"
NAMES = st.text(max_size=64) | st.text(TRICKY, max_size=64) | st.text("aA (2)", max_size=6)


def labelled(*names):
    return list(labels(dict(enumerate(names, 1)), translator("en")).values())


@given(NAMES)
def test_a_tidy_name_is_one_short_line_that_turns_nothing_around(name):
    tidy = tidy_name(name)
    assert len(regex.findall(r"\X", tidy)) <= LONGEST
    assert len(tidy.splitlines()) <= 1
    assert not {unicodedata.bidirectional(c) for c in tidy} & {"RLO", "LRO", "RLI", "RLE"}


@given(st.lists(NAMES, min_size=1, max_size=8))
def test_labels_all_differ_and_reach_telegram_as_text(names):
    shown = []
    for label in labelled(*names):
        text, entities = markup.read(mention(label, 7), html=True)
        assert text.strip()
        assert [entity.user_id for entity in entities if entity.type == "text_mention"] == [7]
        shown.append(label.casefold())
    assert len(set(shown)) == len(names)


@given(NAMES)
def test_a_groups_title_is_never_blank_and_never_markup(title):
    assert group_label(title).strip()
    assert "<" not in group_label(title)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ada", "ada", "A\u200bda"], ["Ada", "ada (2)", "A\u200bda (3)"]),
        (["Ada", "Ada (2)", "Ada"], ["Ada", "Ada (2)", "Ada (3)"]),
        (["\u3164", "\u2800 ", "Player 1"], ["Player 1", "Player 2", "Player 1 (2)"]),
        (["Ann <3", "<b>Bo</b>"], ["Ann &lt;3", "&lt;b&gt;Bo&lt;/b&gt;"]),
        (["Ada\nwins", "x" * 25], ["Ada wins", "x" * 23 + "…"]),
        (["👩🏽" * 30], ["👩🏽" * 23 + "…"]),
    ],
)
def test_awkward_names_get_labels_that_people_can_tell_apart(names, expected):
    assert labelled(*names) == expected
