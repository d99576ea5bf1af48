import msgspec
import pytest

from engine.pacing import Pace
from engine.table import Presence
from engine.yeahnope.state import Kind
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, Evening


def storytellers(evening):
    """Let every card time out, and list who was asked."""
    while not evening.outcome:
        evening.time_out(evening.owing[0][0])
    return [story.storyteller for story in evening.state.stories]


@pytest.mark.parametrize(("players", "rounds"), [(3, 2), (6, 2), (7, 1), (8, 1)])
def test_there_are_two_rounds_by_default_and_one_at_a_large_table(players, rounds):
    assert Evening(players, rounds=None).state.rounds == rounds


def test_the_latest_birthday_tells_first_and_then_it_passes_to_the_left():
    assert storytellers(Evening(3, rounds=2, first=BEN)) == [BEN, CLEO, ADA, BEN, CLEO, ADA]


def test_with_no_birthday_anybody_may_be_first():
    firsts = {Evening(3, first=None, seed=seed).story.storyteller for seed in range(20)}
    assert firsts == {ADA, BEN, CLEO}


def test_when_the_first_storyteller_leaves_their_neighbour_opens_the_next_round():
    evening = Evening(rounds=2, first=BEN)
    evening.set_presence(BEN, Presence.GONE)
    assert storytellers(evening) == [BEN, CLEO, DEV, ADA, CLEO, DEV, ADA]


def test_a_newcomer_tells_from_the_next_round_and_adds_none():
    evening = Evening(3, rounds=2)
    evening.set_presence(DEV, Presence.HERE)
    assert storytellers(evening) == [ADA, BEN, CLEO, ADA, BEN, CLEO, DEV]


def test_side_by_side_everybody_chooses_a_card_at_once():
    assert Evening(3, order="together").owing == [(p, Kind.CARD) for p in (ADA, BEN, CLEO)]


def test_at_live_pace_the_stories_always_follow_one_another():
    assert Evening(3, order="together", pace=Pace.LIVE).owing == [(ADA, Kind.CARD)]


def test_each_story_has_its_own_tiles_and_chips():
    evening = Evening.after_yeahs(1, order="together")
    evening.go_out(CLEO)
    evening.at = 1
    evening.play_card()
    evening.pick(0, CLEO, DEV)
    assert evening.story.tile == 0


def test_the_next_round_waits_for_the_last_story():
    evening = Evening(3, rounds=2, order="together")
    rounds = []
    for evening.at in range(3):
        evening.play_story()
        rounds.append(evening.state.round)
    assert rounds == [1, 1, 2]


def test_the_longest_game_is_stored_in_under_12_kb():
    evening = Evening(8, rounds=3, order="together")
    for evening.at in range(24):
        evening.play_story(yeahs=3)
        assert len(msgspec.json.encode(evening.state)) < 12_000
