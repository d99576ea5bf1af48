"""A modified app can send any callback data, and anybody can type any command.

`make_stack` fails a test in which the bot or the worker logs an error.
"""

import random
import re
from typing import get_args

import pytest

from tests.support.friends import Friends
from tgbot.catalogue import catalogue
from tgbot.chat.controls import COMMANDS
from tgbot.playground.habits import Routine
from tgbot.screens.callbacks import Kind

VERBS = {
    Kind.LOBBY: "join leave start schedule at first pace set weekly next",
    Kind.CONTROL: "join leave back skip pause resume kick kicked end ended wait quit",
    Kind.PROFILE: "zone ask set cancel forget",
    Kind.DECK: "show list export clear cleared add drop finish",
    Kind.INVITATIONS: "stop",
    Kind.NIGHT: "stop",
}
NUMBERS = ["0", "1", "2", "3", "7", "12", "99", "-1", "9" * 25]
WORDS = ["", "-", "?", "1.5", "live", "en", "bold", "zone", "Asia/Tokyo", "Asia", "../..", "<b>"]
NAMES = [
    *("start", "play", "status", "rules", "help", "settings", "stats", "deck", "timezone", "quiet"),
    *("privacy", "forgetme", "notify", "away", "nonsense", *COMMANDS, *catalogue()),
]
ARGUMENTS = [
    *NUMBERS,
    *WORDS,
    "deck",
    "join",
    "remove 1-9999",
    "²",
    "{n}",
    "Ben",
    "\u202e",
    "x" * 4000,
]
# These would leave no running game for the rest of a storm to meet, so they wait for its end.
FINAL = re.compile("ended|leave|kicked|pause|:forget")


def forged(chance, game, ids):
    """Mostly near to real data, since pure noise never gets past the first check."""
    kind = chance.choice([*Kind, *[Kind.MOVE] * 4])
    id = chance.choice([*ids, game, "-"])
    acts = kind in (Kind.MOVE, Kind.CROWD)
    if (acts or kind in (Kind.LOBBY, Kind.CONTROL, Kind.DECK)) and chance.random() < 0.9:
        id = ids[kind is Kind.DECK]
    if acts:
        tap = chance.choice(get_args(catalogue()[game].taps))
        fields = [chance.choice(NUMBERS[:3] * 3 + NUMBERS) for _ in tap.__struct_fields__]
        rest = ["-", tap.__struct_config__.tag, *fields]
    else:
        verb = chance.choice(VERBS.get(kind, f"- ? {ids[0]}").split())
        rest = [verb, *chance.choices(NUMBERS + WORDS, k=chance.randrange(3))]
    return ":".join([kind, id, *rest])[:64]


async def table_with_game(stack, game):
    friends = await Friends.gather(stack, ["Zerafina", "Ben", "Cleo", "Dev"], title="Quokkas")
    await friends.start(game, players=friends.people[:3])
    [match], [group] = await stack.documents("match"), await stack.documents("group")
    return friends, [match["id"], group["id"]]


@pytest.mark.parametrize("game", catalogue())
async def test_forged_taps_and_odd_commands_are_all_answered_without_an_error(stack, game):
    await storm(stack, game, seed=1, steps=100)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("game", catalogue())
async def test_longer_storms_of_them_are_too(stack, game, seed):
    await storm(stack, game, seed=seed, steps=500)


async def storm(stack, game, *, seed, steps):
    chance = random.Random(seed)
    friends, ids = await table_with_game(stack, game)
    routines = [Routine(person, friends.group, chance) for person in friends.people[:3]]
    for step in range(steps):
        person = chance.choice(friends.people)
        chat = chance.choice([person.chat, friends.group])
        data, text = (
            forged(chance, game, ids),
            f"/{chance.choice(NAMES)} {chance.choice(ARGUMENTS)}",
        )
        if step % 5 == 0 or (step < 0.8 * steps and FINAL.search(data + text)):
            # Real moves carry the game through its phases.
            await stack.settle()
            routine = chance.choice(routines)
            if move := routine.next_move():
                await routine.make(move)
        elif step % 5 == 1:
            await person.say(text, chat)
        else:
            press = await person.forge(chance.choice(chat.messages), data)
            assert press.answered and "went wrong" not in press.toast, data
    await stack.advance(60_000)
    # A menu may be asked for what it shows already.
    assert not [c for c in stack.telegram.refused if "not modified" not in c.error.description]


async def test_a_stranger_changes_nothing_with_any_data(stack):
    friends, ids = await table_with_game(stack, "yesss")
    stranger = stack.telegram.user("Mallory")
    [welcome] = await friends.say(stranger, "/start")
    before = [await stack.documents(kind) for kind in ("match", "group", "deck")]
    seen, chance = len(friends.group.messages), random.Random(1)
    for data in ["", ":", "::::", "é:é:é", *(forged(chance, "yesss", ids) for _ in range(60))]:
        if not data.startswith(f"{Kind.ALONE}:"):  # Anybody may play with the computer.
            assert (await stranger.forge(welcome, data)).answered
    await stack.settle()
    matches, *others = [await stack.documents(kind) for kind in ("match", "group", "deck")]
    # Anybody may start a game of their own with the computer, which is in no group.
    assert [[match for match in matches if match["venue"]["group_id"]], *others] == before
    assert len(friends.group.messages) == seen
    assert not [m for m in stranger.chat.messages if "Quokkas" in m.text or "Zerafina" in m.text]
