from random import Random

from msgspec.structs import replace

from engine.yesss.computer.sprint import STALE_MS, choose
from engine.yesss.sprint.actions import Answer, Next, Ready, Say, TakeBack
from tests.support.rules.sprint import GAME, Team

BOARD = ("pizza", "violin", "rocket", "shark", "trumpet", "moon", "octopus")
PERSON, COMPUTER = 1, 2


def team(players=2, ready=None):
    team = Team(players, ready=ready)
    team.state = replace(team.state, board=BOARD)
    return team


def play(team, **options):
    """Make the computer's move, which must be allowed, and return it."""
    move = choose(GAME.private_view(team.state, COMPUTER), "en", Random(1), **options)
    assert move is None or team.act(COMPUTER, move) is None
    return move


def test_it_is_ready_at_once_and_then_waits_for_the_start():
    waiting = team(ready=[])
    assert [play(waiting), play(waiting)] == [Ready(), None]


def test_it_joins_a_sprint_that_began_without_it():
    late = team(3, ready=[1, 3])
    late.wake_at(60_000)
    assert play(late) == Ready() and isinstance(play(late), Say)


def test_it_opens_with_one_of_the_easy_pairs_and_keeps_one_clue_open():
    two = team()
    assert play(two).pair in [(2, 5), (3, 6), (4, 7)]
    assert play(two) is None


def test_in_a_small_team_it_can_be_asked_to_keep_three_open():
    two = team()
    *said, last = [play(two, most_open=3) for _ in range(4)]
    assert len({say.pair for say in said}) == 3 and last is None


def test_it_answers_before_it_speaks():
    two = team()
    two.say(PERSON, "orchestra", 25)
    assert play(two) == Answer(0, (2, 5))


def test_it_leaves_clues_that_it_does_not_understand_and_comes_to_rest():
    two = team()
    two.say(PERSON, "zzxqj", 12), two.say(PERSON, "mortgage", 13)
    assert isinstance(play(two), Say) and play(two) is None


def test_it_moves_past_a_clue_that_it_does_not_understand_to_one_that_it_does():
    two = team()
    two.say(PERSON, "zzxqj", 12), two.say(PERSON, "astronaut", 36)
    assert [play(two), play(two)] == [Next(0), Answer(1, (3, 6))]


def test_it_knows_that_a_pair_has_gone_while_its_ruler_still_shows_it():
    two = team()
    said = play(two)
    two.say(PERSON, said.word, 12)
    two.answer(PERSON, said.pair[0] * 10 + said.pair[1])
    assert play(two).pair != said.pair


def test_it_takes_back_a_clue_that_nobody_answers_and_says_another_word():
    two = team()
    first = play(two)
    two.wake_at(STALE_MS)
    two.say(PERSON, "zzxqj", 12)
    assert play(two) == TakeBack(0)
    assert play(two).word != first.word


def test_it_does_nothing_once_the_time_is_up():
    two = team()
    two.wake_at(180_000)
    assert play(two) is None
