from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.catalogue import catalogue
from tgbot.screens.callbacks import Callback, Kind, pack, pack_action, unpack, unpack_action

GAMES = catalogue()
TAPS = [(game, kind) for game in GAMES.values() for kind in get_args(game.taps)]
WORDS = st.text("abcXYZ019_-/+", max_size=10)
ODD_FIELDS = st.sampled_from(["", "0", "1", "-1", "1.5", "1e99", "nan", "true", "null", "9" * 30])


def values_of(field):
    return st.integers(0, 999) if field.type is int else st.from_type(field.type)


@given(st.sampled_from(Kind), WORDS, WORDS, st.lists(WORDS, max_size=3))
def test_packed_data_unpacks_to_what_it_was(kind, id, verb, arguments):
    assert unpack(pack(kind, id, verb, *arguments)) == Callback(kind, id, verb, tuple(arguments))


def test_data_over_telegrams_64_bytes_is_neither_made_nor_read():
    longest = pack(Kind.DECK, "x" * 60)
    assert len(longest) == 64 and unpack(longest)
    assert unpack(f"{longest}x") is None
    with pytest.raises(ValueError, match="64 bytes"):
        pack(Kind.DECK, "é" * 31)


@pytest.mark.parametrize(
    ("game", "kind"), TAPS, ids=[f"{g.game.key}-{k.__name__}" for g, k in TAPS]
)
@settings(max_examples=10)
@given(data=st.data(), owner=st.none() | st.integers(1, 30))
def test_every_tap_of_every_game_survives_its_button(game, kind, data, owner):
    action = kind(*(data.draw(values_of(field)) for field in msgspec.structs.fields(kind)))
    callback = unpack(pack_action("AbCd_-12", owner, action))
    assert (callback.id, callback.verb) == ("AbCd_-12", str(owner or "-"))
    assert unpack_action(callback, game.taps) == action


@given(st.text() | st.text("gldx:-1 \0é", max_size=70))
def test_any_text_is_refused_or_packs_to_itself(text):
    callback = unpack(text)
    assert (
        callback is None
        or pack(*msgspec.structs.astuple(callback)[:3], *callback.arguments) == text
    )


@settings(max_examples=300)
@given(st.sampled_from(TAPS), st.lists(ODD_FIELDS | WORDS, max_size=4), st.booleans())
def test_any_fields_give_nothing_or_a_tap_of_that_game(tap, fields, tagged):
    game, kind = tap
    arguments = (kind.__struct_config__.tag, *fields) if tagged else tuple(fields)
    action = unpack_action(Callback(Kind.MOVE, "id", "-", arguments), game.taps)
    assert action is None or isinstance(action, game.taps)


@pytest.mark.parametrize("key", GAMES)
def test_no_button_carries_a_typed_move(key):
    for arguments in [("say", "moon", "1"), ("tell", "1", "A story"), ("ans", "1", "1")]:
        assert unpack_action(Callback(Kind.MOVE, "id", "-", arguments), GAMES[key].taps) is None
