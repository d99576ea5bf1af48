from random import Random

from msgspec.structs import replace

from engine.yesss.competition.actions import Pick, ReturnToSender, Say, Vote
from engine.yesss.computer import guess
from engine.yesss.computer.competition import choose
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position

BOARD = ("pizza", "violin", "rocket", "sloth", "trumpet", "moon", "paperclip")
MUSIC, SPACE, HARD, HOPELESS = (2, 5), (3, 6), (2, 7), (2, 3)


def position(**tokens):
    """Four players on the board above. Each keyword gives a player's tokens."""
    at = Position()
    at.state = replace(at.state, objects=BOARD + at.state.objects[7:])
    spare = iter([(1, 2), (1, 3), (1, 5), (1, 6)])
    for name, player in {"ada": ADA, "ben": BEN, "cleo": CLEO, "dev": DEV}.items():
        dealt = tuple(tokens.get(name, [next(spare)]))
        at.state = at.state.with_proposition(replace(at.of(player), tokens=dealt))
    return at


def move(at, player):
    return choose(GAME.private_view(at.state, player), "en", Random(1))


def test_it_passes_on_the_hardest_pair_that_is_worth_keeping():
    at = position(ada=[MUSIC, HOPELESS, HARD])
    assert move(at, ADA) == Pick(1, at.of(ADA).index, 2)


def test_with_nothing_owed_it_does_nothing():
    at = position()
    at.pick(ADA)
    assert move(at, ADA) is None


def test_it_speaks_for_a_pair_that_it_has_a_word_for():
    at = position(ada=[MUSIC])
    at.pick(ADA), at.pick(BEN)
    said = move(at, BEN)
    assert isinstance(said, Say) and guess(said.text, BOARD, "en") == MUSIC


def test_it_returns_a_hopeless_pair_and_speaks_for_one_that_came_back():
    at = position(ada=[HOPELESS])
    at.pick(ADA), at.pick(BEN)
    assert move(at, BEN) == ReturnToSender(1, at.of(ADA).index)
    at.send_back(ADA)
    assert move(at, BEN) is None
    assert isinstance(move(at, ADA), Say)


def test_it_votes_once_for_what_the_word_means():
    at = position(ada=[MUSIC]).speak(ADA, "orchestra")
    at.pick(CLEO)
    assert move(at, CLEO) == Vote(1, at.of(ADA).index, MUSIC)
    at.vote(ADA, CLEO, MUSIC)
    assert move(at, CLEO) is None


def test_it_does_not_vote_for_the_pair_that_it_passed_on_itself():
    at = position(cleo=[MUSIC]).speak(ADA, "orchestra")
    at.pick(CLEO)
    assert move(at, CLEO).pair != MUSIC


def test_it_votes_again_when_its_pair_turns_out_to_be_another_words():
    at = position(dev=[SPACE]).speak(ADA, "astronaut").speak(DEV, "Apollo")
    at.pick(CLEO), at.vote(ADA, CLEO, SPACE)
    at.votes(DEV, right=[BEN, CLEO])
    vote = move(at, CLEO)
    assert vote.index == at.of(ADA).index and at.act(CLEO, vote) is None
    assert move(at, CLEO) is None


def test_it_makes_no_move_that_it_has_missed_or_in_a_stopped_game():
    at = position().speak(ADA)
    at.pick(CLEO)
    assert move(at.miss(CLEO, "vote"), CLEO) is None
    assert [move(at.stop(), player) for player in (ADA, BEN, CLEO, DEV)] == [None] * 4
