"""A real game in a group of its own, played one update at a time."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, cycle
from random import Random
from typing import Self

from bench.player import Clues, Move, Player
from bench.processes import PATIENCE_S
from bench.rig import Rig
from engine.pacing import Pace
from engine.yeahnope.actions import Refused as YeahNopeRefused
from engine.yesss.competition.actions import Refused as CompetitionRefused
from engine.yesss.sprint.actions import Refused as SprintRefused
from tgbot.playground.telegram import Button, Group, Message, Person
from tgbot.screens.language import translator
from tgbot.screens.message import plain
from tgbot.screens.replies import Reply
from tgbot.screens.yeahnope.toasts import explain
from tgbot.screens.yesss.competition.toasts import refusal_text
from tgbot.screens.yesss.sprint.replies import refusal

TITLES = {"yesss": "Yesss! competition", "sprint": "Yesss! sprint", "yeahnope": "YeahNOPE"}
NAMES = ("Amelia", "Benedict", "Carmen", "Dmitri", "Esther", "Farid", "Gudrun", "Haruto")
CITIES = ("Los Angeles", "London", "Tokyo")
MOST_UPDATES = 5000


@dataclass(frozen=True, slots=True)
class Step:
    """One update. `toast_s` is None for typed text, which gets no toast."""

    kind: str
    toast_s: float | None
    refused: bool
    ends_move: bool


@cache
def refusals() -> frozenset[str]:
    """Every toast that says no."""
    t = translator("en")
    texts = (
        *(reply.value for reply in Reply),
        *(refusal_text(reason, t) for reason in CompetitionRefused),
        *(refusal(reason, t) for reason in SprintRefused),
        *(explain(reason, t) for reason in YeahNopeRefused),
    )
    return frozenset(map(plain, texts))


async def timed_tap(person: Person, message: Message, button: Button) -> tuple[float, str]:
    """The seconds from a tap to its toast, and the toast. Both bots are timed by this."""
    started_s = time.perf_counter()
    press = await person.press(message, button, wait=False)
    async with asyncio.timeout(PATIENCE_S):
        await press.settled.wait()
    if not press.answered:
        raise RuntimeError("Telegram refused a toast.")
    return time.perf_counter() - started_s, press.toast


class Table:
    match_id: str

    def __init__(self, game: str, group: Group, people: list[Person], chance: Random) -> None:
        self.game = game
        self.group = group
        self.people = people
        self.clues = Clues()
        self.players = deque(Player(person, self.clues, chance) for person in people)
        self._sprint_pairs = list(combinations(range(1, 8), 2))
        self._move: tuple[Player, Move] | None = None
        self._taps_made = 0

    @classmethod
    async def open(
        cls,
        rig: Rig,
        game: str,
        players: int,
        chance: Random,
        pace: Pace = Pace.RELAXED,
        *,
        short: bool = False,
    ) -> Self:
        """From strangers to a game that has just started, at its default length or short."""
        table = await cls.seat(rig, game, players, chance, pace)
        if short:
            await table.press("Short")
        await table.start()
        await rig.settle()
        return table

    @classmethod
    async def seat(
        cls, rig: Rig, game: str, players: int, chance: Random, pace: Pace = Pace.RELAXED
    ) -> Self:
        """From strangers to a full lobby."""
        telegram = rig.telegram
        people = [telegram.user(name) for name in NAMES[:players]]
        host, *guests = people
        group = telegram.group("Thursday night friends", *people)
        await group.add_bot()
        for person, city in zip(people, cycle(CITIES)):
            await person.say(f"/timezone {city}")
        await host.say(f"/{game}@{telegram.bot.username}", group)
        await rig.settle()
        lobby = group.with_button("Join")
        assert lobby, "No lobby came."
        table = cls(game, group, people, chance)
        table.match_id = str(lobby.button("Join").callback_data).split(":")[1]
        for person in guests:
            await person.press(lobby, "Join")
            await rig.settle()
        if pace is not Pace.RELAXED and game != "sprint":
            await host.press(lobby, pace.title())
        return table

    async def start(self) -> None:
        await self.press("Start")

    async def press(self, label: str) -> None:
        """The host presses a button of the lobby."""
        lobby = self.group.with_button("Start")
        assert lobby, "The lobby is gone."
        await self.people[0].press(lobby, label)

    @property
    def over(self) -> bool:
        return any(player.saw_result for player in self.players)

    def has_move(self) -> bool:
        """Whether somebody has been shown a prompt, or can give a clue. Players take turns."""
        for _ in range(len(self.players) if self._move is None else 0):
            self.players.rotate()
            player = self.players[0]
            if move := player.next_move() or self._clue_from(player):
                self._move = player, move
                self._taps_made = 0
                break
        return self._move is not None and not self.over

    @property
    def next_kind(self) -> str | None:
        return self._move[1].kind if self.has_move() and self._move else None

    async def step(self) -> Step:
        """Send the next update of the move that `has_move` found."""
        assert self._move
        player, move = self._move
        if not (move.taps and move.prompt):
            self._move = None
            await player.person.say(move.text, reply_to=move.prompt)
            return Step(move.kind, None, refused=False, ends_move=True)
        toast_s, toast = await timed_tap(player.person, move.prompt, move.taps[self._taps_made])
        self._taps_made += 1
        if refused := toast in refusals():
            player.try_again()
        if refused or self._taps_made == len(move.taps):
            self._move = None
        return Step(move.kind, toast_s, refused, ends_move=move.decides and self._move is None)

    async def play_out(self, rig: Rig) -> AsyncIterator[Step]:
        """To the result, with all delivered after each update, so that no edits are merged."""
        for _ in range(MOST_UPDATES):
            if self.has_move():
                step = await self.step()
                # A sprint has no minute to spare, and no edit that waits for one.
                await (rig.settle() if self.game == "sprint" else rig.drain())
                yield step
            elif self.over:
                return
            else:
                await rig.reveal()
        raise RuntimeError(f"A game of {self.game} does not end.")

    def _clue_from(self, player: Player) -> Move | None:
        if not player.saw_go or self.clues.pairs or not self._sprint_pairs:
            return None
        pair = self._sprint_pairs.pop()
        return Move("sprint clue", None, text=f"{pair[0]}{pair[1]} {self.clues.word_for(pair)}")
