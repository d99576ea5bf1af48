"""How long a game's post waits in a group whose onlooker floods the bot with commands."""

import time
from itertools import cycle, islice
from random import Random

from bench.plan import Plan
from bench.processes import PATIENCE_S
from bench.report import section, table, target
from bench.rig import running_rig
from bench.table import Table
from engine.pacing import MINUTE_MS
from tgbot.playground.telegram import Posted

PLAYERS = 5
COMMANDS = 250


async def commands(plan: Plan) -> str:
    async with running_rig(plan.disk, flood_limits=True) as rig:
        played = await Table.open(rig, "yesss", PLAYERS, Random(1))
        while played.next_kind != "word":
            await played.step()
            await rig.settle()
        person, group = rig.telegram.user("Ingrid"), played.group
        await group.join(person)
        await rig.drain()
        await rig.jump(MINUTE_MS)
        rig.take_posts()
        for command in islice(cycle(("help", "rules", "stats")), COMMANDS):
            await person.say(f"/{command}@{rig.telegram.bot.username}", group)
        replies = len(rig.take_posts())
        said_s = time.perf_counter()
        await played.step()
        (word,) = played.clues.pairs
        post = await rig.telegram.until(
            lambda: next((each for each in group.messages if f"says {word}" in each.text), None),
            PATIENCE_S + MINUTE_MS / 1000,
        )
        waited_ms = (time.perf_counter() - said_s) * 1000
        sent = (each.message for each in rig.take_posts() if isinstance(each, Posted))
        ahead = sum(each.chat is group and each.id < post.id for each in sent)
    verdict = target("the next post that the budget allows", not ahead)
    return section(
        "Behind an onlooker's commands",
        table(
            ("Commands", "Replies by then", "Posts ahead of the game's", "Its wait, ms", "Target"),
            [(COMMANDS, replies, ahead, f"{waited_ms:.0f}", verdict)],
        ),
        "An onlooker sends /help, /rules and /stats in turn, as fast as the bot takes them, with "
        "flood limits on. Then a player of Yesss! types a word, which the group is to be shown.",
    )
