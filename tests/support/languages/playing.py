"""Short games, played by the playground's stand-ins, who need no labels."""

from random import Random

from tgbot.playground.habits import Routine
from tgbot.playground.habits.move import buttons
from tgbot.screens.callbacks import Kind

SHORT = {"yesss": ("length:short",), "sprint": (), "yeahnope": ("rounds:1",)}


async def start(friends, game):
    lobby = await friends.lobby(game)
    for ending in (*SHORT[game], "start"):
        [button] = [b for b in lobby.buttons if b.callback_data.endswith(f":{ending}")]
        await friends.press(friends.people[0], button, lobby)


async def play(friends, game):
    await start(friends, game)
    routines = [Routine(person, friends.group, Random(n)) for n, person in enumerate(friends)]
    for _ in range(200):
        if any(buttons(message, Kind.AGAIN) for message in friends.group.messages):
            return
        idle = True
        for routine in routines:
            if move := routine.next_move():
                await routine.make(move)
                await friends.stack.settle()
                idle = False
        if idle:
            await friends.stack.advance(5000)
    raise AssertionError(f"The game of {game} did not end.")
