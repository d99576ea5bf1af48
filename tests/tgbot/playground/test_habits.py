from random import Random

import pytest

from tests.support.friends import Friends
from tests.support.reading import seats
from tgbot.playground.habits import Routine
from tgbot.playground.habits.move import buttons
from tgbot.playground.habits.yeahnope import STORIES
from tgbot.playground.telegram import Pressed
from tgbot.screens.callbacks import Kind, unpack
from tgbot.screens.language import LANGUAGES

SHORT = {"yesss": ("pace:live", "length:short"), "sprint": (), "yeahnope": ("rounds:1",)}
MOST_ROUNDS = 60


async def play_until_idle(stack, routines):
    for _ in range(MOST_ROUNDS):
        made = 0
        for routine in routines:
            if move := routine.next_move():
                await routine.make(move)
                await stack.settle()
                made += 1
        if not made:
            return
    pytest.fail("The stand-ins go round in circles")


async def seated(stack, game, language="en"):
    """Only the host has met the bot. The others find their own way to their seats."""
    friends = await Friends.gather(stack, 3, language=language, met=False)
    host = friends.people[0]
    await friends.say(host, "/start")
    routines = [Routine(p, friends.group, Random(n)) for n, p in enumerate(friends)]
    lobby = await friends.lobby(game, players=[host])
    await play_until_idle(stack, routines)
    for ending in (*SHORT[game], "start"):
        [button] = [b for b in lobby.buttons if b.callback_data.endswith(f":{ending}")]
        await friends.press(host, button, lobby)
    return friends, routines, len(stack.telegram.log)


def is_over(friends):
    return any(buttons(message, Kind.AGAIN) for message in friends.group.messages)


@pytest.mark.parametrize(
    ("game", "language", "tags"),
    [
        ("yesss", "ru", {"p", "r", "t"}),
        ("sprint", "de", {"rdy", "pnt"}),
        ("yeahnope", "fr", {"card", "tile", "in", "out", "answer", "skip", "vote"}),
    ],
)
async def test_stand_ins_finish_a_game_before_any_deadline_by_moves_alone(
    stack, game, language, tags
):
    friends, routines, start = await seated(stack, game, language)
    # Twenty waits of five seconds are less than any deadline, and than a sprint.
    for _ in range(20):
        await play_until_idle(stack, routines)
        if is_over(friends):
            break
        await stack.advance(5000)
    assert is_over(friends)
    pressed = [unpack(e.press.data) for e in stack.telegram.log[start:] if isinstance(e, Pressed)]
    assert {data.kind for data in pressed} <= {Kind.MOVE, Kind.APPLAUSE}
    assert {data.arguments[0] for data in pressed if data.kind is Kind.MOVE} <= tags
    assert [routine.next_move() for routine in routines] == [None] * 3
    assert stack.telegram.refused == []


async def test_a_stand_in_with_no_seat_guesses_each_word_from_the_crowd(stack):
    friends, routines, start = await seated(stack, "yesss")
    onlooker = stack.telegram.user("Olga")
    await friends.group.join(onlooker)
    await play_until_idle(stack, [*routines, Routine(onlooker, friends.group, Random(3))])
    await stack.advance(5000)
    reveals = [message.text for message in friends.group.messages if "🎯" in message.text]
    assert len(reveals) == 3
    assert all("of 1 found it" in text for text in reveals)
    presses = [entry.press for entry in stack.telegram.log[start:] if isinstance(entry, Pressed)]
    in_crowd = [press.user for press in presses if unpack(press.data).kind is Kind.CROWD]
    assert in_crowd == [onlooker] * 6


async def test_a_stand_in_waits_out_a_pause_and_comes_back_from_being_away(stack):
    friends, routines, _ = await seated(stack, "yesss")
    host, _, absent = friends
    await friends.command(host, "/pause")
    assert [routine.next_move() for routine in routines] == [None] * 3
    await friends.command(host, "/resume")
    for _ in range(6):
        await play_until_idle(stack, routines[:2])
        await stack.advance(61_000)
        if absent.chat.with_button("I'm back"):
            break
    assert [move.taps[0].text for move in routines[2].moves() if move.taps].count("I'm back") == 1


async def test_stand_ins_accept_an_invitation_and_a_time_in_private(stack):
    friends = await Friends.gather(stack, 3)
    host, *guests = friends
    for guest in guests:
        await friends.command(guest, "/notify")
    lobby = await friends.lobby("sprint", players=[host])
    routines = [Routine(guest, friends.group, Random(n)) for n, guest in enumerate(guests)]
    assert [routine.next_move().message.chat for routine in routines] == [g.chat for g in guests]
    await play_until_idle(stack, routines)
    await friends.press(host, "Schedule", lobby)
    await friends.press(host, "2. ")
    await play_until_idle(stack, routines)
    assert seats(lobby) == ["Ada (host) ✅", "Ben ✅", "Cleo ✅"]


def test_a_stand_in_has_stories_in_every_language():
    assert set(STORIES) == set(LANGUAGES)
