from engine.yesss.competition.state import Feat
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position


def highlights(game):
    return [
        (h.feat, h.player, h.word, h.count) for h in GAME.public_view(game.stop().state).highlights
    ]


def test_most_brains_wins():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV]).stop()
    assert GAME.outcome(game.state).winners == (BEN,)


def test_a_tie_is_a_shared_win():
    game = Position(3).speak(ADA).votes(ADA, right=[CLEO]).stop()
    assert GAME.outcome(game.state).winners == (BEN, CLEO)


def test_nobody_wins_with_no_brain():
    assert GAME.outcome(Position().stop().state).winners == ()


def test_a_stopped_game_shows_only_the_pairs_that_have_a_word():
    game = Position().speak(ADA)
    game.pick(BEN)
    assert game.stop().state.turn.face_up == (game.of(ADA).pair,)


def test_the_best_moments_outlast_their_turns():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV])
    game.speak(BEN, "picnic").votes(BEN, wrong=[DEV, ADA]).finish_turn()
    game.speak(ADA, "constellation").votes(ADA, right=[BEN], wrong=[CLEO])
    assert highlights(game.finish_turn().finish_turn()) == [
        (Feat.CLEAREST_WORD, BEN, "orchestra", 2),
        (Feat.HARDEST_PAIR, BEN, "picnic", 2),
    ]


def test_a_foul_is_no_best_moment():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV]).finish_turn()
    game.foul(ADA, ADA, CLEO, turn=1)
    assert highlights(game) == []


def test_case_41_a_stopped_game_scores_a_pair_whose_votes_are_all_in():
    game = Position(3).speak(ADA)
    game.vote(ADA, CLEO, game.of(ADA).pair)
    assert GAME.outcome(game.stop().state).winners == (BEN, CLEO)


def test_a_stopped_game_scores_wrong_votes_too():
    game = Position().speak(ADA).miss(DEV, "vote")
    game.vote(ADA, CLEO, game.wrong())
    assert game.stop().scores == {ADA: 1}


def test_a_stopped_game_does_not_score_a_pair_that_lacks_a_vote():
    game = Position().speak(ADA)
    game.vote(ADA, CLEO, game.of(ADA).pair)
    assert game.stop().scores == {}
