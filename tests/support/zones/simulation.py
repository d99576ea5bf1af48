"""One long game among friends in three cities, on the moved clock, through the whole stack.

Nobody acts but at their own looks, from the first message to the result. At a look a player reads
what is new at the bottom of their private chat, plays from its last message for as long as that
offers a move, and stays for the reveals that follow at once. Nobody reads the group.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count, cycle
from random import Random
from unittest.mock import patch

from bench.player import Clues, Player
from engine.pacing import DAY_MS, Pace
from engine.yesss.competition.turns import UNDO_MS
from tests.support.friends import Friends
from tests.support.rules.tabletop import NAMES
from tests.support.zones.reveals import Reader, first_told, reveals_in
from tests.support.zones.routine import CITIES, Routine
from tgbot.catalogue import catalogue
from tgbot.playground.telegram import Call, Posted
from tgbot.screens.lobby import TYPICAL_WAIT_MS
from tgbot.service import dealing

# Games that begin on these days meet a change of summer time in Los Angeles or London, or none.
FIRST_DAYS = ((2030, 3, 7), (2030, 10, 24), (2030, 1, 7), (2030, 3, 28), (2030, 10, 31))
LONGEST_MS = 200 * DAY_MS
# The looks a day of the people whom each pace is for, and so what the lobby's figure assumes.
LOOKS = {Pace.BRISK: 6, Pace.RELAXED: 3, Pace.SLOW: 1}
LENGTHS = {
    "Full game": {"length": "full"},
    "Short": {"length": "short"},
    "1 round": {"rounds": "1"},
    "2 rounds": {"rounds": "2"},
    "One at a time": {"order": "single"},
}


@dataclass(frozen=True)
class Scenario:
    game: str
    length: tuple[str, ...]  # buttons of the lobby
    players: int
    pace: Pace
    looks: tuple[int, ...] = (3,)  # a day, dealt round the table
    silent: bool = False  # the last player joins, and never looks again
    seed: int = 1

    def __str__(self):
        looks = "+".join(map(str, self.looks))
        parts = (self.game, *self.length, self.players, self.pace, f"{looks} looks", self.seed)
        return "-".join(map(str, parts)).replace(" ", "_") + "-silent" * self.silent

    @property
    def start_ms(self):
        day = datetime(*FIRST_DAYS[self.seed % len(FIRST_DAYS)], tzinfo=UTC)
        return int(day.timestamp() * 1000) + Random(self.seed).randrange(DAY_MS)

    @property
    def lobby_days(self):
        choices = {name: value for label in self.length for name, value in LENGTHS[label].items()}
        waits = catalogue()[self.game].game.waits(self.players, self.pace, choices)
        return waits * TYPICAL_WAIT_MS[self.pace] / DAY_MS


@dataclass(eq=False)
class Friend:
    player: Player
    routine: Routine
    reader: Reader = field(default_factory=Reader)
    seated: bool = False
    silent: bool = False
    moves: int = 0
    missed: set[str] = field(default_factory=set)
    # Moves that were still owed after a look, since the chat's last message never offered them.
    left_owing: set[str] = field(default_factory=set)
    # From Start to the result. A group's post that rings counts for everybody.
    rings: int = 0
    messages: int = 0
    # From the first message on.
    woken_by: list[str] = field(default_factory=list)
    # The reveals that they had not read by the end of their next look.
    unseen: set = field(default_factory=set)
    # The longest that a reveal took to reach their chat, after it had reached the group.
    news_delay_ms: int = 0


@dataclass
class Outcome:
    friends: list[Friend]
    days: float
    group_posts: int
    reveals: int
    # To any chat from Start on, by method. A toast is part of the webhook's response.
    calls: Counter

    @property
    def moves(self):
        return sum(friend.moves for friend in self.friends)


async def simulate(stack, scenario):
    """The stack's clock stands at `scenario.start_ms`."""
    seeds = count(scenario.seed * 1000)
    with patch.object(dealing, "new_seed", lambda: next(seeds)):
        return await _Simulation(stack, scenario).run()


def _dues(match):
    """Each owed move of a stored match, with its deadline and its player's user id."""
    for move_id, due in match["clock"].get("dues", {}).items():
        yield move_id, due["deadline_ms"], match["roster"]["members"][str(due["player"])]["user_id"]


class _Simulation:
    def __init__(self, stack, scenario):
        self.stack, self.scenario = stack, scenario
        self.lobby = self.started_ms = None
        chance, clues = Random(scenario.seed), Clues()
        # Who sits next to whom decides how long a word travels, so the seed deals the cities.
        cities = cycle(chance.sample(sorted(CITIES), len(CITIES)))
        self.friends = [
            Friend(
                Player(stack.telegram.user(name), clues, Random(chance.random())),
                Routine(next(cities), looks, scenario.start_ms, Random(chance.random())),
            )
            for name, looks in zip(NAMES[: scenario.players], cycle(scenario.looks))
        ]
        people = [friend.player.person for friend in self.friends]
        self.chats = Friends(stack, stack.telegram.group("Friends", *people), people)

    async def run(self):
        while not (result := self.chats.group.with_button("Play again")):
            friend = min((f for f in self.friends if not f.silent), key=lambda f: f.routine.next_ms)
            assert friend.routine.next_ms < self.scenario.start_ms + LONGEST_MS, "It does not end."
            await self._wait_until(friend.routine.next_ms)
            await (self._play(friend) if self.started_ms else self._gather(friend))
            friend.routine.move_on()
        # Whatever the end of a game sets off is over within a day.
        await self.stack.advance(DAY_MS)
        for friend in self.friends:
            if not friend.silent:
                self._catch_up(friend)
        # Telegram deletes nothing that is two days old, and such a hand is edited instead.
        assert not [call for call in self.stack.telegram.refused if call.method != "deleteMessage"]
        return self._outcome(result.sent_ms)

    async def _gather(self, friend):
        chats, person, scenario = self.chats, friend.player.person, self.scenario
        is_host = friend is self.friends[0]
        if not friend.seated and (is_host or self.lobby):
            await chats.say(person, "/start")
            await chats.say(person, f"/timezone {friend.routine.city}")
            if is_host:
                await chats.group.add_bot()
                choices = (scenario.pace.title(), *scenario.length)
                self.lobby = await chats.lobby(scenario.game, *choices, players=[person])
            else:
                await chats.press(person, "Join", self.lobby)
            friend.seated = True
            friend.silent = scenario.silent and friend is self.friends[-1]
        elif is_host and all(each.seated for each in self.friends):
            self.started_ms = await self.stack.clock.now_ms()
            await chats.press(person, "Start", self.lobby)
            await self._play(friend)

    async def _play(self, friend):
        person = friend.player.person
        while move := self._next_move(friend):
            while move:
                assert move.prompt is person.chat.messages[-1]
                # Each tap is drawn before the next, as it is for a person.
                for button in move.taps:
                    await self.chats.press(person, button, move.prompt)
                    friend.reader.look(person.chat)
                if move.text:
                    await self.chats.say(person, move.text, reply_to=move.prompt)
                friend.moves += move.decides
                move = self._next_move(friend)
            await self._wait_until(await self.stack.clock.now_ms() + UNDO_MS)
        self._catch_up(friend)
        for match in await self.stack.documents("match"):
            friend.left_owing |= {move for move, _, owner in _dues(match) if owner == person.id}

    def _next_move(self, friend):
        friend.reader.look(friend.player.person.chat)
        return friend.player.next_move()

    def _catch_up(self, friend):
        person = friend.player.person
        friend.reader.look(person.chat)
        posts = (message.text for message in self.chats.group.messages)
        reveals = {reveal for text in posts for reveal in reveals_in(text)}
        friend.unseen |= friend.reader.has_not_seen(reveals, person.name)

    async def _wait_until(self, end_ms):
        """Stop at each of the game's wake-ups, and note the deadlines that it finds passed."""
        by_id = {friend.player.person.id: friend for friend in self.friends}
        while await self.stack.clock.now_ms() < end_ms:
            stop_ms = end_ms
            for match in await self.stack.documents("match"):
                stop_ms = min(stop_ms, match.get("wake_ms") or end_ms)
                for move_id, deadline_ms, owner in _dues(match):
                    if deadline_ms <= stop_ms:
                        by_id[owner].missed.add(move_id)
            await self.stack.advance_to(stop_ms)

    def _outcome(self, ended_ms):
        group, group_posts = self.chats.group, 0
        for entry in self.stack.telegram.log:
            if not (isinstance(entry, Posted) and entry.message.sender.is_bot):
                continue
            message, in_game = entry.message, entry.at_ms >= self.started_ms
            group_posts += in_game and message.chat is group
            for friend in self.friends:
                person = friend.player.person
                if message.chat not in (group, person.chat):
                    continue
                friend.messages += in_game and message.chat is person.chat
                friend.rings += in_game and message.rang
                # A mention can ring even in a group that is muted.
                calls = message.rang or (message.chat is group and person.id in message.mentions)
                if calls and friend.routine.sleeps(entry.at_ms):
                    friend.woken_by.append(f"{friend.routine.local(entry.at_ms)} {message.text}")
        log = self.stack.telegram.log
        in_group, in_private = first_told(log, group, [f.player.person for f in self.friends])
        for friend in self.friends:
            told = in_private[friend.player.person]
            delays = (told.get(reveal, LONGEST_MS + ms) - ms for reveal, ms in in_group.items())
            friend.news_delay_ms = max(delays, default=0)
        calls = Counter(
            entry.method
            for entry in log
            if isinstance(entry, Call) and entry.at_ms >= self.started_ms and entry.chat_id
        )
        days = (ended_ms - self.started_ms) / DAY_MS
        return Outcome(self.friends, days, group_posts, len(in_group), calls)
