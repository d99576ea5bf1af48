"""A match at work: its document, its rules and its state, for the length of one commit."""

from collections.abc import Callable
from typing import Any

import msgspec

from engine.game import Event, Step
from engine.pacing import MINUTE_MS, REMINDER_SHARE, Pace, deadline_ms, is_quiet
from engine.table import Player, Presence
from tgbot.screens.game import AnyScreens
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.screens.names import group_label, labels
from tgbot.screens.scene import Deadline, Scene
from tgbot.store.documents import Due, Match, Phase, Seat
from tgbot.store.posts import Box, Post
from tgbot.store.unit import Corrupt, Unit

Viewer = Player | None  # None is the group

# For this long after acting, somebody in their quiet hours is taken to be up.
UP_MS = 15 * MINUTE_MS
SUMMONS_MS = 5 * MINUTE_MS


class Play:
    def __init__(self, unit: Unit, match: Match, screens: AnyScreens) -> None:
        self.unit = unit
        self.match = match
        self.screens = screens
        self.game = screens.game
        self.state: Any = None
        if match.phase is not Phase.LOBBY:
            try:
                self.state = msgspec.json.decode(match.state, type=self.game.state_type)
            except ValueError:
                raise Corrupt(match.name) from None
        self.events: list[Event] = []
        # Who is looking at their private chat right now, and so need not be rung.
        self.looking: Player | None = None
        # Whose prompts and anchors are to be sent again.
        self.resend: set[Viewer] = set()
        # The lobby's last form, in the commit that ends it.
        self.last_lobby: Message | None = None
        self.moved = False
        self.discarded = False

    @property
    def game_ms(self) -> int:
        return (self.match.paused_ms or self.unit.now_ms) - self.match.lag_ms

    @property
    def playing(self) -> bool:
        return self.match.phase is Phase.PLAYING and self.game.outcome(self.state) is None

    @property
    def open(self) -> bool:
        """It has a lobby or a table at which one can sit."""
        return not self.discarded and (self.match.phase is Phase.LOBBY or self.playing)

    def seat_of(self, user_id: int | None) -> Player | None:
        player = None if user_id is None else self.match.player_of(user_id)
        return player if player and self.match.members[player].seat is Seat.TAKEN else None

    def is_away(self, player: Player) -> bool:
        return self.playing and player in self.game.table(self.state).away

    def note_act(self, player: Player) -> None:
        """At most once a minute, so that a request that changes nothing seldom writes."""
        match, member = self.match, self.match.members[player]
        matters = member.hours.zone and (match.pace is Pace.LIVE or match.phase is Phase.LOBBY)
        if matters and self.unit.now_ms >= member.acted_ms + MINUTE_MS:
            member.acted_ms = self.unit.now_ms

    def stays_up(self, player: Player) -> bool:
        """Whether live play may ring them in quiet hours: they just acted, or accepted the time."""
        member, now_ms = self.match.members[player], self.unit.now_ms
        at_ms = member.accepted_ms
        accepted = at_ms is not None and at_ms - SUMMONS_MS <= now_ms < at_ms + UP_MS
        return self.match.pace is Pace.LIVE and (accepted or now_ms < member.acted_ms + UP_MS)

    def is_asleep(self, player: Player) -> bool:
        hours = self.match.members[player].hours
        return is_quiet(self.unit.now_ms, hours) and not self.stays_up(player)

    def take(self, step: Step[Any]) -> None:
        """Move on to the next state, and start the clock of each move that is newly owed."""
        match, now_ms = self.match, self.unit.now_ms
        self.state = step.state
        self.events += step.events
        match.state = msgspec.Raw(msgspec.json.encode(step.state))
        owed = self.game.owed(step.state)
        match.dues = {move.id: match.dues[move.id] for move in owed if move.id in match.dues}
        for move in owed:
            if move.id not in match.dues:
                hours = match.members[move.player].hours
                start_ms = match.paused_ms or now_ms
                match.dues[move.id] = Due(
                    player=move.player,
                    kind=move.kind,
                    opened_ms=start_ms,
                    remind_ms=deadline_ms(start_ms, match.pace, hours, REMINDER_SHARE),
                    deadline_ms=deadline_ms(start_ms, match.pace, hours),
                    rings=move.player != self.looking and not self.dues_of(move.player),
                )

    def set_presence(self, player: Player, presence: Presence) -> None:
        self.take(self.game.set_presence(self.state, player, presence, self.game_ms))

    def miss(self, move_id: str) -> None:
        move = next(move for move in self.game.owed(self.state) if move.id == move_id)
        self.take(self.game.miss(self.state, move, self.game_ms))

    def dues_of(self, player: Player) -> list[Due]:
        return [due for due in self.match.dues.values() if due.player == player]

    def view(self, viewer: Viewer) -> Any:
        if viewer is None:
            return self.game.public_view(self.state)
        return self.game.private_view(self.state, viewer)

    def deadlines(self, viewer: Viewer) -> list[Deadline]:
        return [
            Deadline(move_id, due.player, due.kind, due.deadline_ms)
            for move_id, due in self.match.dues.items()
            if viewer in (None, due.player)
        ]

    def scene(self, viewer: Viewer) -> Scene:
        match = self.match
        reader = None if viewer is None else match.members[viewer]
        t = translator(reader.language if reader else match.language)
        return Scene(
            t=t,
            match_id=match.id,
            reader=viewer,
            title=self.screens.title(t),
            group=group_label(match.group_title),
            group_language=match.language,
            names=labels({player: member.name for player, member in match.members.items()}, t),
            pace=match.pace,
            now_ms=self.game_ms,
            bot_link=match.bot_link,
            deadlines=self.deadlines(viewer),
            awake={
                player: member.user_id
                for player, member in ({} if reader else match.members).items()
                if member.user_id and not self.is_asleep(player)
            },
            zone=reader.hours.zone if reader else None,
            paused=match.paused_ms is not None,
            record=match.record,
            lag_ms=match.lag_ms,
        )

    def box(self, viewer: Viewer) -> Box | None:
        """None for a chat that cannot be written to."""
        match = self.match
        if viewer is None:
            return None if match.bot_removed else Box.of_group(match.group_id, match.chat_id)
        member = match.members[viewer]
        return Box.of_user(member.user_id) if member.user_id and member.reachable else None

    def post(self, viewer: Viewer, message: Message, ring: bool = False) -> Post:
        match = self.match
        if viewer is None:
            return Post(message, topic=match.topic, ring=ring and match.pace is Pace.LIVE)
        sleeps = ring and not self.stays_up(viewer)
        return Post(message, ring=ring, hours=match.members[viewer].hours if sleeps else None)

    def tell(
        self, viewer: Viewer, draw: Callable[[Scene], Message | None], *, ring: bool = False
    ) -> None:
        """Queue a one-off notice."""
        if (box := self.box(viewer)) and (message := draw(self.scene(viewer))):
            self.unit.post(box, self.post(viewer, message, ring))

    def tell_players(self, draw: Callable[[Scene], Message | None], *, ring: bool = False) -> None:
        for player in self.match.players(Seat.TAKEN):
            self.tell(player, draw, ring=ring)
