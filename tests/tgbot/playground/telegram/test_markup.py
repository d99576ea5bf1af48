from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.playground.telegram import Entity
from tgbot.playground.telegram.errors import RefusedError
from tgbot.playground.telegram.markup import read


def test_offsets_count_utf16_units_after_trimming():
    assert read("\n 🧠 <b>a<i>b</i></b> ", html=True) == (
        "🧠 ab",
        (Entity("bold", 3, 2), Entity("italic", 4, 1)),
    )


def test_times_mentions_links_and_commands_are_entities():
    source = (
        '<tg-time unix="1798000000" format="wt">noon</tg-time> <a href="tg://user?id=7">A</a> '
        "<a href='https://t.me/x?a=1&amp;b=2'>B</a> /go@some_bot and/or"
    )
    assert read(source, html=True)[1] == (
        Entity("date_time", 0, 4, unix_time=1798000000, date_time_format="wt"),
        Entity("text_mention", 5, 1, user_id=7),
        Entity("text_link", 7, 1, url="https://t.me/x?a=1&b=2"),
        Entity("bot_command", 9, 12),
    )


def test_only_four_named_references_are_known_and_a_stray_ampersand_stays():
    assert read("&lt;&gt;&amp;&quot;&#39;&#x41; &nbsp; AT&T >", html=True)[0] == (
        "<>&\"'A &nbsp; AT&T >"
    )


def test_entities_past_the_hundredth_are_dropped():
    assert len(read("<b>x</b> " * 101, html=True)[1]) == 100


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("é<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("Ann <3", "Unclosed start tag at byte offset 4"),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b>x</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ('<tg-time unix="1" format="rt">x</tg-time>', "Invalid date format used"),
    ],
)
def test_bad_html_is_refused_with_its_reason(source, reason):
    with pytest.raises(RefusedError) as refused:
        read(source, html=True)
    assert str(refused.value) == f"Bad Request: can't parse entities: {reason}"


@given(st.text())
def test_escaped_text_comes_back_as_typed(text):
    assert read(f"[<b>{escape(text)}</b>]", html=True)[0] == f"[{text}]"
