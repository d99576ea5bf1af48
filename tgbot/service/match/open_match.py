"""A match with its rules and its decoded state, for the length of one session or one drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from cachetools import LRUCache

from engine.crowd import Report
from engine.game import AnyGame, Event, Step
from engine.pacing import MINUTE_MS, Hours, Pace, is_quiet
from engine.table import Player, Presence
from tgbot.service.match.clock import Due
from tgbot.service.match.document import Match
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.lobby import SUMMONS_MS
from tgbot.service.match.roster import Seat
from tgbot.store.boxes import Box
from tgbot.store.formats import NewerFormat
from tgbot.store.memory import MATCHES_KEPT
from tgbot.store.unit import Corrupt

# Whose chat is meant: a player's own, or with None the group's.
Viewer = Player | None

# For this long after acting, somebody in their quiet hours is taken to be up.
UP_MS = 15 * MINUTE_MS


class Rulebooks:
    """The games by their keys, and the states last decoded for them, which are frozen."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self._states: LRUCache[str, tuple[bytes, Any]] = LRUCache(MATCHES_KEPT)

    def game_of(self, match: Match) -> AnyGame:
        if match.game not in self.games:
            raise NewerFormat(f"this release has no game called {match.game}")
        return self.games[match.game]

    def state_of(self, match: Match) -> Any:
        stored = bytes(match.state)
        if not stored:
            return None
        kept, state = self._states.get(match.id, (b"", None))
        if kept != stored:
            try:
                state = msgspec.json.decode(stored, type=self.game_of(match).state_type)
            except ValueError:
                raise Corrupt(match.name) from None
            self._states[match.id] = (stored, state)
        return state

    def store(self, match: Match, state: Any) -> None:
        stored = msgspec.json.encode(state)
        match.state = msgspec.Raw(stored)
        self._states[match.id] = (stored, state)


@dataclass(slots=True)
class Happened:
    """What a session did to a match, from which its chats are marked."""

    # Each with whether it rings.
    events: list[tuple[Event, bool]] = field(default_factory=list)
    # Whose view may have changed. None if anybody's may have.
    seen_by: set[Viewer] | None = field(default_factory=set)
    # Who owes a move that they did not owe before.
    asked: set[Player] = field(default_factory=set)
    # Whose prompts are to be sent again.
    again: set[Viewer] = field(default_factory=set)
    moved: bool = False


class OpenMatch:
    def __init__(self, match: Match, rulebooks: Rulebooks, now_ms: int) -> None:
        self.match = match
        self.id = match.id
        self.venue, self.life, self.roster = match.venue, match.life, match.roster
        self.lobby, self.clock = match.lobby, match.clock
        self.game = rulebooks.game_of(match)
        self.policies = self.game.policies
        self.state = rulebooks.state_of(match)
        self.now_ms = now_ms
        self.happened = Happened()
        self.was_retired = match.life.phase is Phase.RETIRED
        self.had_pages = self.has_pages
        # Who is looking at their private chat right now, and so need not be rung.
        self.looking: Player | None = None
        # It is stored apart, and read only for a drawing.
        self.crowd = Report()
        self._rulebooks = rulebooks

    @property
    def game_ms(self) -> int:
        """The time by which the rules go. It stands still whenever nobody can play."""
        real_ms = max(self.now_ms, self.life.queued_until_ms or 0)
        return (self.life.paused_ms or real_ms) - self.clock.lag_ms

    @property
    def in_lobby(self) -> bool:
        return self.life.phase is Phase.LOBBY

    @property
    def playing(self) -> bool:
        return self.life.phase is Phase.PLAYING and self.game.outcome(self.state) is None

    @property
    def open(self) -> bool:
        """Whether it has a lobby or a table at which one can sit."""
        return self.in_lobby or self.playing

    @property
    def away(self) -> tuple[Player, ...]:
        return self.game.table(self.state).away if self.playing else ()

    @property
    def has_pages(self) -> bool:
        return any(member.page for member in self.roster.members.values())

    def on_page(self, viewer: Viewer) -> bool:
        """Whether this player has a page that stands in for their chat, or had one at the end."""
        if viewer is None or self.state is None:
            return False
        member = self.roster.members[viewer]
        return bool(member.page) and member.seat is Seat.TAKEN

    @property
    def people_here(self) -> tuple[Player, ...]:
        away = self.away
        return tuple(player for player in self.roster.people(Seat.TAKEN) if player not in away)

    @property
    def deserted(self) -> bool:
        """Only computers are here."""
        return bool(self.roster.computers()) and not self.people_here

    @property
    def alone(self) -> bool:
        """One person plays it with computers, in their private chat."""
        return self.venue.group_id is None

    @property
    def timed_dues(self) -> dict[str, Due]:
        """The owed moves that can be late. A computer's cannot, and nor can a lone player's."""
        members, dues = self.roster.members, {} if self.alone else self.clock.dues
        return {key: due for key, due in dues.items() if not members[due.player].computer}

    def hours_of(self, player: Player) -> Hours:
        return self.roster.members[player].hours

    def note_act(self, player: Player) -> None:
        """At most once a minute, so that a request that changes nothing seldom writes."""
        member = self.roster.members[player]
        matters = member.hours.zone and (self.lobby.pace is Pace.LIVE or self.in_lobby)
        if matters and self.now_ms >= member.acted_ms + MINUTE_MS:
            member.acted_ms = self.now_ms

    def is_asleep(self, player: Player) -> bool:
        """Live play may ring in quiet hours somebody who just acted, or who accepted its time."""
        member, now_ms = self.roster.members[player], self.now_ms
        at_ms = member.accepted_ms
        accepted = at_ms is not None and at_ms - SUMMONS_MS <= now_ms < at_ms + UP_MS
        up = self.lobby.pace is Pace.LIVE and (accepted or now_ms < member.acted_ms + UP_MS)
        return not up and is_quiet(now_ms, member.hours)

    def view(self, viewer: Viewer) -> Any:
        if viewer is None:
            return self.game.public_view(self.state)
        return self.game.private_view(self.state, viewer)

    def box(self, viewer: Viewer) -> Box | None:
        """None for a chat that cannot be written to."""
        if viewer is None:
            venue = self.venue
            if venue.group_id is None or venue.bot_removed:
                return None
            return Box.of_group(venue.group_id, venue.chat_id)
        member = self.roster.members[viewer]
        return Box.of_user(member.user_id) if member.user_id and member.reachable else None

    def boxes(self) -> list[Box]:
        return [box for viewer in (None, *self.roster.members) if (box := self.box(viewer))]

    def take(self, step: Step[Any], *, seen_only_by: Player | None = None) -> None:
        """Move on to the next state, and start the clock of each move that is newly owed."""
        happened, before, was_owed = self.happened, self.state, list(self.clock.dues)
        self.state = step.state
        self._rulebooks.store(self.match, step.state)
        events = (*(() if before is None else self.game.news(before, step.state)), *step.events)
        for event in events:
            if event.to is None or self.roster.members[event.to].seat is Seat.TAKEN:
                self.tell(event)
        start_ms = self.life.paused_ms or self.now_ms
        happened.asked |= self.clock.follow(
            self.game.owed(step.state), start_ms, self.lobby.pace, self.hours_of, self.looking
        )
        if seen_only_by is None or events or list(self.clock.dues) != was_owed:
            happened.seen_by = None
        elif happened.seen_by is not None:
            happened.seen_by.add(seen_only_by)

    def set_presence(self, player: Player, presence: Presence) -> None:
        self.take(self.game.set_presence(self.state, player, presence, self.game_ms))

    def miss(self, move_id: str) -> None:
        move = next(move for move in self.game.owed(self.state) if move.id == move_id)
        self.take(self.game.miss(self.state, move, self.game_ms))

    def stop(self) -> None:
        self.take(self.game.stop(self.state, self.game_ms))

    def tell(self, event: Event, *, ring: bool = False) -> None:
        self.happened.events.append((event, ring))

    def tell_players(self, event: Event, *, ring: bool = False) -> None:
        for player in self.roster.players(Seat.TAKEN):
            self.tell(msgspec.structs.replace(event, to=player), ring=ring)

    def send_again(self, viewer: Viewer) -> None:
        self.happened.again.add(viewer)
