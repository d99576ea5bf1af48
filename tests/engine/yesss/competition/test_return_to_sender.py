import pytest

from engine.table import Presence
from engine.yesss.competition.actions import (
    Refused,
    ReturnToSender,
)
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position


def returned():
    game = Position()
    game.pick(ADA)
    game.send_back(ADA)
    return game


def test_the_sender_speaks_and_the_refuser_earns_the_selectors_brains():
    game = returned()
    game.say(ADA)
    assert game.votes(ADA, right=[CLEO], wrong=[DEV]).scores == {ADA: 1, BEN: 1, CLEO: 1}


def test_the_refuser_does_not_vote():
    game = returned()
    game.say(ADA)
    assert game.vote(ADA, BEN, game.of(ADA).pair) is Refused.NOT_YOURS


def test_a_pair_goes_back_once_only():
    assert returned().send_back(ADA) is Refused.RETURNED_ONCE


def test_the_sender_may_owe_two_words_and_each_goes_to_its_own_pair():
    game = returned()
    game.pick(DEV)
    assert game.owes(ADA) == ["word", "word"]
    game.say(DEV, "picnic")
    assert (game.of(ADA).word, game.of(DEV).word) == (None, "picnic")


def test_the_returned_word_is_a_new_move_with_a_deadline_of_its_own():
    game = Position()
    game.pick(ADA)
    before = GAME.owed(game.state)[0]
    game.send_back(ADA)
    assert before.id not in {move.id for move in GAME.owed(game.state)}


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.GONE])
def test_a_pair_does_not_go_back_to_an_absent_sender(presence):
    game = Position()
    game.pick(ADA)
    assert game.goes(ADA, presence).send_back(ADA) is Refused.SENDER_ABSENT


def test_a_pair_drawn_at_random_cannot_be_returned():
    assert Position().miss(ADA, "pick").send_back(ADA) is Refused.PICKED_AT_RANDOM


def test_a_pair_cannot_be_returned_after_its_word():
    assert Position().speak(ADA).send_back(ADA) is Refused.ALREADY_SAID


def test_only_the_speaker_returns_a_pair():
    game = Position()
    game.pick(ADA)
    assert game.on(ADA, CLEO, ReturnToSender) is Refused.NOT_YOURS


def test_with_no_word_a_returned_pair_scores_as_though_every_voter_had_missed_it():
    assert returned().miss(ADA, "word").scores == {BEN: 2}


def test_going_away_does_not_spare_the_sender():
    assert returned().goes(ADA, Presence.AWAY).scores == {BEN: 2}


def test_case_37_leaving_does_not_spare_the_sender():
    assert returned().goes(ADA).joins(ADA).scores == {BEN: 2}


def test_a_voter_who_leaves_takes_nothing_from_the_refuser():
    assert returned().goes(DEV).miss(ADA, "word").scores == {BEN: 2}


def test_a_pair_goes_back_to_a_sender_who_left_and_returned():
    game = Position()
    game.pick(ADA)
    assert not game.goes(ADA).joins(ADA).send_back(ADA)
    assert not game.say(ADA)
    assert game.votes(ADA, right=[CLEO], wrong=[DEV]).scores == {ADA: 1, BEN: 1, CLEO: 1}


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.GONE])
def test_a_pair_that_could_not_go_back_earns_its_absent_sender_nothing(presence):
    game = Position()
    game.pick(ADA)
    game.goes(ADA, presence).say(ADA)
    assert game.joins(ADA).votes(ADA, wrong=[CLEO, DEV]).scores == {}
