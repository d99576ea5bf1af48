import pytest

from engine.yesss.competition.actions import (
    Refused,
    VoteOvertaken,
)
from engine.yesss.competition.propositions import FINGER_MS
from engine.yesss.objects import object_ids
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position


def test_two_taps_in_either_order_make_a_vote():
    game = Position().speak(ADA)
    game.point(ADA, CLEO, 4)
    game.point(ADA, CLEO, 2)
    assert game.of(ADA).votes == {CLEO: (2, 4)}


def test_a_first_tap_changes_no_view():
    game = Position().speak(ADA)
    before = game.state
    game.point(ADA, CLEO, 4)
    assert GAME.public_view(game.state) == GAME.public_view(before)
    assert GAME.private_view(game.state, CLEO) == GAME.private_view(before, CLEO)


def test_tapping_the_same_number_again_takes_it_back():
    game = Position().speak(ADA)
    for number in (3, 3, 2, 4):
        game.point(ADA, CLEO, number)
    assert game.of(ADA).votes == {CLEO: (2, 4)}


def test_a_first_tap_from_long_ago_is_forgotten():
    game = Position().speak(ADA)
    game.point(ADA, CLEO, 3)
    game.wait(FINGER_MS).point(ADA, CLEO, 2)
    game.point(ADA, CLEO, 4)
    assert game.of(ADA).votes == {CLEO: (2, 4)}


def test_a_vote_changes_no_other_players_view():
    game = Position().speak(ADA)
    before = [GAME.private_view(game.state, player) for player in (ADA, BEN, DEV)]
    game.vote(ADA, CLEO, (2, 4))
    assert [GAME.private_view(game.state, player) for player in (ADA, BEN, DEV)] == before


def test_the_reveal_comes_five_seconds_after_the_last_vote():
    game = Position(3).speak(ADA)
    game.vote(ADA, CLEO, (2, 4))
    assert not game.wait(4999).of(ADA).reveal
    assert game.wait(1).of(ADA).reveal


def test_a_vote_can_be_changed_until_the_reveal_and_the_five_seconds_start_again():
    game = Position(3).speak(ADA)
    game.vote(ADA, CLEO, game.wrong())
    game.wait(4000).vote(ADA, CLEO, game.of(ADA).pair)
    assert game.wait(4999).scores == {}
    assert game.wait(1).scores == {BEN: 1, CLEO: 1}


def test_repeating_a_vote_does_not_put_off_the_reveal():
    game = Position(3).speak(ADA)
    game.vote(ADA, CLEO, (2, 4))
    game.wait(4000).vote(ADA, CLEO, (2, 4))
    assert game.wait(1000).of(ADA).reveal


def test_a_vote_after_the_reveal_is_late():
    game = Position(3).speak(ADA).votes(ADA, wrong=[CLEO])
    assert game.vote(ADA, CLEO, (2, 4)) is Refused.PAIR_OVER


def test_a_vote_after_its_deadline_is_late():
    assert Position().speak(ADA).miss(CLEO, "vote").vote(ADA, CLEO, (2, 4)) is Refused.VOTE_LATE


@pytest.mark.parametrize("player", [ADA, BEN])
def test_those_who_know_the_pair_do_not_vote(player):
    assert Position().speak(ADA).point(ADA, player, 1) is Refused.NOT_YOURS


def test_a_forged_number_or_pair_is_refused():
    game = Position().speak(ADA)
    assert {game.point(ADA, CLEO, 8), game.vote(ADA, CLEO, (2, 2))} == {Refused.NO_SUCH_CHOICE}


def test_a_new_vote_for_a_revealed_pair_is_refused_and_the_vote_is_still_owed():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV]).speak(BEN)
    assert game.vote(BEN, DEV, game.of(ADA).pair) is Refused.FACE_UP
    assert "vote" in game.owes(DEV)


def test_a_second_tap_that_makes_a_revealed_pair_is_refused():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV]).speak(BEN)
    taps = [game.point(BEN, DEV, number) for number in game.of(ADA).pair]
    assert taps == [None, Refused.SECOND_TAP_FACE_UP]


def test_whoever_has_a_standing_vote_for_a_revealed_pair_is_told_once():
    game = Position().speak(ADA).speak(BEN, "picnic")
    pair = game.of(ADA).pair
    game.vote(BEN, DEV, pair)
    game.votes(ADA, right=[CLEO, DEV]).pick(CLEO)
    assert game.events == [
        VoteOvertaken(to=DEV, word="picnic", objects=object_ids()[:7], pair=pair)
    ]
