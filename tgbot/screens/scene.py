"""What a screen knows beside the game's view: who reads it, the names, and the deadlines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from engine.crowd import Report
from engine.game import Action
from engine.pacing import DAY_MS, Pace
from engine.table import Player
from tgbot.screens.callbacks import Kind, pack, pack_action
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Style, lines
from tgbot.screens.moments import Detail, moment
from tgbot.screens.names import mention


class Deadline(Struct, frozen=True):
    move: str
    player: Player
    kind: str
    at_ms: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    t: Translator
    match_id: str
    reader: Player | None  # None is the group
    title: str  # the game's
    group: str  # the group's title, escaped; empty for a game played alone
    group_language: str  # the reader's own is `t.language`
    names: Mapping[Player, str]  # escaped
    pace: Pace
    now_ms: int  # game time
    bot_link: str
    # A private scene has its reader's deadlines only.
    deadlines: Sequence[Deadline] = ()
    # The user ids of those who may be mentioned now: nobody is, in their quiet hours.
    awake: Mapping[Player, int] = field(default_factory=dict)
    zone: str | None = None
    paused: bool = False
    # The group's best team score before this game. In a game played alone, the player's own.
    record: int | None = None
    # How far game time is behind real time.
    lag_ms: int = 0
    # The address of the sprint's page. None if there is none, and in a group, which cannot open it.
    page_url: str | None = None
    # The computers that sit or sat here. With any, the game stays out of the group's records.
    computers: Sequence[Player] = ()
    # One person plays it in their private chat. There is no group, and no move has a deadline.
    alone: bool = False
    # Everybody who owes a move, in any scene.
    awaited: Sequence[Player] = ()
    # The kinds of move that the reader has made often enough to need no explanation.
    knows: Sequence[str] = ()
    # For each of `Game.performances`, how many gave each mark.
    applause: Mapping[str, Sequence[int]] = field(default_factory=dict)
    crowd: Report = field(default_factory=Report)

    def is_new_to(self, kind: str) -> bool:
        """The kind `game` stands for the game as a whole."""
        return kind not in self.knows

    def heading(self, detail: str | None = None) -> str:
        """The first line of a message. In private it names the group."""
        group = None if self.reader is None else self.group
        return " · ".join(part for part in (f"<b>{self.title}</b>", group, detail) if part)

    def name(self, player: Player) -> str:
        return self.names[player]

    def listing(self, players: Iterable[Player]) -> str:
        return self.t.listing([self.names[player] for player in players])

    def mention(self, player: Player) -> str:
        name = self.names[player]
        return mention(name, self.awake[player]) if player in self.awake else name

    def button(self, label: str, action: Action, style: Style | None = None) -> Button:
        """A button in a private chat works for its reader alone."""
        return Button(label, pack_action(self.match_id, self.reader, action), style=style)

    def choice(self, label: str, key: str, value: str, chosen: bool) -> Button:
        """A lobby button for one of `Game.choices`."""
        data = pack(Kind.LOBBY, self.match_id, "set", key, value)
        return Button(f"✓ {label}" if chosen else label, data)

    def claim_first(self, label: str) -> Button:
        """A lobby button by which a seated player claims the first move."""
        return Button(label, pack(Kind.LOBBY, self.match_id, "first"))

    def moment(self, game_ms: int) -> str:
        """An instant of game time, in the reader's own time."""
        return self._when(game_ms + self.lag_ms)

    def until(self, move: str) -> str:
        """The line of a prompt that gives the deadline of its owed move."""
        t = self.t
        if self.paused:
            return t("⏸ The game is paused.")
        if self.alone:
            return t("☕ Take your time.")
        at_ms = next(deadline.at_ms for deadline in self.deadlines if deadline.move == move)
        return t("⏳ Until {time}", time=self._when(at_ms))

    def waiting(self, move_name: Callable[[str, Translator], str]) -> str | None:
        """Who owes what, a line to a player; None if nothing is owed.

        It shows no deadline, since one that skips the night gives away a bedtime.
        """
        t = self.t
        if self.paused:
            return t("⏸ The game is paused.")
        owing: dict[Player, list[Deadline]] = {}
        for deadline in self.deadlines:
            owing.setdefault(deadline.player, []).append(deadline)
        rows = []
        for player, owed in sorted(owing.items()):
            kinds = ", ".join(move_name(kind, t) for kind in sorted({d.kind for d in owed}))
            rows.append(f"{self.names[player]}: {kinds}")
        return lines(t("⏳ <b>Waiting for</b>"), *rows) if rows else None

    def _when(self, at_ms: int) -> str:
        detail = Detail.SECONDS if self.pace is Pace.LIVE else Detail.WEEKDAY
        # A week ahead, the weekday alone would read as today.
        if at_ms - self.lag_ms - self.now_ms > 5 * DAY_MS:
            detail = Detail.DATE
        return moment(at_ms, self.t.language, self.zone, detail)
