from itertools import permutations

import msgspec
import pytest

from engine.table import Presence, Table


def without(*leavers):
    table = Table.of([1, 2, 3, 4])
    for leaver in leavers:
        table = table.with_presence(leaver, Presence.GONE)
    return table


def test_case_37_a_leaver_returns_to_the_same_seat():
    assert without(2).with_presence(2, Presence.HERE) == Table.of([1, 2, 3, 4])


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_neighbours_who_left_find_their_seats_in_whichever_order_they_return(order):
    table = without(1, 2, 3)
    for player in order:
        table = table.with_presence(player, Presence.HERE)
    assert table.seats == (1, 2, 3, 4)


def test_a_newcomer_does_not_take_a_leavers_place():
    table = without(4).with_presence(5, Presence.HERE)
    assert table.with_presence(4, Presence.HERE).seats == (1, 2, 3, 4, 5)


def test_a_seat_that_was_paid_for_is_kept_when_a_leaver_returns():
    table = without(2).move_left_of(4, 1)
    assert table.with_presence(2, Presence.HERE).seats == (1, 4, 2, 3)


def test_a_leaver_whose_place_was_not_stored_takes_the_last_seat():
    stored = b'{"seats":[1,3],"scores":{"1":0,"2":5,"3":0},"away":[]}'
    table = msgspec.json.decode(stored, type=Table).with_presence(2, Presence.HERE)
    assert (table.seats, table.scores[2]) == ((1, 3, 2), 5)
