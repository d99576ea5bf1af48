import pytest

from engine.table import Presence
from engine.yesss.competition.state import Ending, Reveal
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE, GAME, Position


def test_a_newcomer_plays_from_the_next_turn_and_the_length_stays():
    game = Position(3).joins(DEV).speak(ADA)
    assert game.owes(DEV) == []
    assert (game.finish_turn().owes(DEV), game.state.turns) == (["pick"], 7)


def test_a_leaver_who_returns_has_their_points_and_waits_for_the_next_turn():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV]).goes(DEV).joins(DEV).speak(BEN)
    assert (game.scores[DEV], game.owes(DEV)) == (1, [])


def test_the_step_ends_at_once_when_the_last_voter_leaves():
    game = Position().speak(ADA).votes(ADA, right=[CLEO]).goes(DEV)
    assert (game.scores, game.of(ADA).reveal.abstained) == ({BEN: 1, CLEO: 1}, ())


def test_a_voter_who_goes_away_abstains():
    game = Position().speak(ADA).votes(ADA, right=[CLEO]).goes(DEV, Presence.AWAY)
    assert game.of(ADA).reveal.abstained == (DEV,)


def test_a_word_that_is_in_is_played_though_its_speaker_leaves():
    game = Position().speak(ADA).goes(BEN).votes(ADA, right=[CLEO], wrong=[DEV])
    assert game.scores == {ADA: 1, BEN: 1, CLEO: 1}


def test_a_pair_left_with_no_speaker_is_shown_and_scores_nothing():
    game = Position()
    game.pick(ADA)
    assert game.goes(BEN).of(ADA).reveal == Reveal(Ending.NO_SPEAKER, game.of(ADA).pair)


def test_a_pair_left_with_no_voter_is_shown_without_asking_for_its_word():
    game = Position(3)
    game.pick(ADA)
    assert game.goes(CLEO).of(ADA).reveal == Reveal(Ending.NO_VOTER, game.of(ADA).pair)


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.GONE])
def test_nobody_picks_for_an_absent_neighbour(presence):
    assert Position().goes(BEN, presence).owes(ADA) == []


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.GONE])
def test_the_neighbour_of_an_absent_selector_gets_a_pair_at_random(presence):
    game = Position().goes(ADA, presence)
    assert game.of(ADA).at_random and "word" in game.owes(BEN)


def test_somebody_who_is_away_is_left_out_of_the_next_turn():
    game = Position().goes(BEN, Presence.AWAY).finish_turn()
    assert game.state.turn.players == (DEV, CLEO, ADA)


def test_somebody_who_is_back_votes_on_the_words_still_to_come():
    game = Position(5).goes(EVE, Presence.AWAY).speak(ADA).joins(EVE).speak(BEN)
    assert (EVE in game.of(ADA).voters, EVE in game.of(BEN).voters) == (False, True)


def test_two_players_finish_the_turn_and_then_the_game_stalls():
    game = Position(3).goes(CLEO)
    assert not GAME.stalled(game.state)
    game.say(CLEO)
    game.votes(CLEO, right=[BEN])
    assert GAME.stalled(game.state) and game.scores == {ADA: 1, BEN: 1}


def test_a_third_player_starts_the_next_turn():
    game = Position(3).goes(CLEO).finish_turn().joins(DEV)
    assert (GAME.stalled(game.state), game.state.turn.number, game.owes(DEV)) == (
        False,
        2,
        ["pick"],
    )


def test_too_few_players_in_the_last_turn_end_the_game_as_usual():
    game = Position(3, length="short").finish_turn().goes(CLEO).finish_turn()
    assert GAME.outcome(game.state) and not GAME.stalled(game.state)
