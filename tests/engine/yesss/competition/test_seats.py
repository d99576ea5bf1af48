import pytest

from engine.yesss.competition.actions import (
    ChangeSeat,
    KeepSeat,
    OpenMenu,
    Refused,
)
from engine.yesss.competition.state import Topic
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, Position


def rich():
    """Ben has two brains, Cleo and Dev one each, and Ada none."""
    return Position().speak(ADA).votes(ADA, right=[CLEO, DEV])


def after(*wishes):
    game = rich()
    for player, action in wishes:
        assert not game.act(player, action)
    return game.finish_turn().state.table.seats, game.scores


UNCHANGED = ((ADA, BEN, CLEO, DEV), {BEN: 2, CLEO: 1, DEV: 1})


def test_nothing_happens_before_the_turn_ends():
    game = rich()
    game.act(BEN, ChangeSeat(1, DEV))
    assert (game.state.table.seats, game.scores) == UNCHANGED


def test_a_change_costs_one_brain():
    assert after((BEN, ChangeSeat(1, CLEO))) == ((ADA, CLEO, BEN, DEV), {BEN: 1, CLEO: 1, DEV: 1})


def test_changes_are_carried_out_in_the_order_asked():
    cleo, dev = (CLEO, ChangeSeat(1, ADA)), (DEV, ChangeSeat(1, ADA))
    assert after(cleo, dev)[0] == (ADA, DEV, CLEO, BEN)
    assert after(dev, cleo)[0] == (ADA, CLEO, DEV, BEN)


def test_with_no_brain_nothing_happens():
    assert after((ADA, ChangeSeat(1, CLEO))) == UNCHANGED


def test_the_brain_may_be_won_after_asking():
    game = Position()
    game.act(CLEO, ChangeSeat(1, ADA))
    game.speak(ADA).votes(ADA, right=[CLEO, DEV]).finish_turn()
    assert game.state.table.seats == (ADA, CLEO, BEN, DEV)


def test_with_no_real_change_nothing_is_paid():
    assert after((BEN, ChangeSeat(1, ADA))) == UNCHANGED


def test_the_table_is_round():
    game = Position().speak(ADA).votes(ADA, wrong=[CLEO, DEV])
    game.act(ADA, ChangeSeat(1, DEV))
    assert game.finish_turn().scores == {ADA: 2}


def test_only_the_latest_wish_counts():
    assert after((BEN, ChangeSeat(1, DEV)), (BEN, ChangeSeat(1, CLEO))) == after(
        (BEN, ChangeSeat(1, CLEO))
    )


def test_a_wish_can_be_withdrawn():
    assert after((BEN, ChangeSeat(1, DEV)), (BEN, KeepSeat(1))) == UNCHANGED


def test_a_wish_lapses_when_the_neighbour_leaves():
    game = rich()
    game.act(BEN, ChangeSeat(1, DEV))
    assert game.goes(DEV).finish_turn().scores[BEN] == 2


@pytest.mark.parametrize("left_of", [ADA, 9])
def test_the_neighbour_is_somebody_else_at_the_table(left_of):
    assert Position().act(ADA, ChangeSeat(1, left_of)) is Refused.NO_SUCH_CHOICE


@pytest.mark.parametrize("action", [ChangeSeat(2, CLEO), OpenMenu(2, Topic.SEAT)])
def test_it_is_not_offered_in_the_last_turn(action):
    assert Position(length="short").finish_turn().act(ADA, action) is Refused.LAST_TURN


@pytest.mark.parametrize(("later_ms", "serial"), [(1000, 1), (60_000, 2)])
def test_a_question_that_is_asked_for_again_is_sent_again_unless_by_a_double_tap(later_ms, serial):
    game = Position()
    game.act(ADA, OpenMenu(1, Topic.SEAT))
    game.wait(later_ms).act(ADA, OpenMenu(1, Topic.SEAT))
    assert game.state.turn.menus[ADA].serial == serial
