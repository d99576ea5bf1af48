"""Who is in a match, and who hosts it."""

import hmac
import secrets
from enum import StrEnum

from msgspec import Struct

from engine.pacing import Hours
from engine.table import Player
from tgbot.service.people.profile import Profile


class Seat(StrEnum):
    HELD = "held"  # until their private chat is open
    TAKEN = "taken"
    LEFT = "left"


class Member(Struct, kw_only=True, omit_defaults=True):
    """A player in a match. It repeats their profile, so that a move needs one document."""

    user_id: int | None  # None for a computer, and once erased
    name: str
    language: str
    hours: Hours
    seat: Seat
    reachable: bool = True
    kicked: bool = False
    computer: bool = False
    # When they first missed a deadline since their last tap.
    missed_ms: int | None = None
    # The end of their next quiet hours, while they owe a move.
    morning_ms: int | None = None
    # When they last acted, to the minute. It is kept only where quiet hours stop no clock.
    acted_ms: int = 0
    # The scheduled time that they chose, agreed to, or knew of when they joined.
    accepted_ms: int | None = None
    # They said themselves that they are away.
    excused: bool = False
    # The id of the page on which they play, in place of their chat.
    page: str = ""
    # The kinds of move in this game that need no more explaining to them.
    knows: tuple[str, ...] = ()


class Roster(Struct, omit_defaults=True):
    members: dict[Player, Member] = {}
    last_player: Player = 0  # no number is given twice, since buttons may name it
    host: Player | None = None
    # Kicked people who are no longer members, as hashes of their ids under this match's own key.
    barred: list[str] = []
    bar_key: str = ""

    def players(self, *seats: Seat) -> list[Player]:
        return [player for player, member in self.members.items() if member.seat in seats]

    def people(self, *seats: Seat) -> list[Player]:
        return [player for player in self.players(*seats) if not self.members[player].computer]

    def computers(self) -> list[Player]:
        """Those that are seated."""
        return [player for player in self.players(Seat.TAKEN) if self.members[player].computer]

    @property
    def has_had_computers(self) -> bool:
        return any(member.computer for member in self.members.values())

    def present(self) -> list[Player]:
        """Those with whom a game would start: the seated who have not said that they are away."""
        here = [player for player in self.players(Seat.TAKEN) if not self.members[player].excused]
        return [] if here == self.computers() else here

    def player_of(self, user_id: int | None) -> Player | None:
        """Their number, whether or not they still have a seat."""
        if user_id is None:
            return None
        return next((p for p, member in self.members.items() if member.user_id == user_id), None)

    def seat_of(self, user_id: int | None) -> Player | None:
        """Their number, if they have taken their seat."""
        player = self.player_of(user_id)
        return player if player and self.members[player].seat is Seat.TAKEN else None

    def place_of(self, user_id: int | None) -> Player | None:
        """Their number, if their seat is taken or held."""
        player = self.player_of(user_id)
        return player if player and self.members[player].seat is not Seat.LEFT else None

    def hold_seat(self, profile: Profile) -> Player:
        """Somebody who returns gets their old number. The first to come is host."""
        player = self.player_of(profile.user_id) or self.last_player + 1
        self.last_player = max(self.last_player, player)
        self.members[player] = Member(
            user_id=profile.user_id,
            name=profile.full_name,
            language=profile.language,
            hours=profile.hours,
            seat=Seat.HELD,
            reachable=profile.reachable,
        )
        self.host = self.host or player
        return player

    def take_seat(self, player: Player) -> None:
        self.members[player].seat = Seat.TAKEN

    def unseat(self, player: Player, away: tuple[Player, ...]) -> None:
        """The role of host passes on, to somebody who is not away if there is anybody."""
        member = self.members[player]
        member.seat, member.missed_ms = Seat.LEFT, None
        if self.host == player:
            seated = sorted(self.people(Seat.TAKEN), key=lambda each: each in away)
            self.host = next(iter(seated or self.players(Seat.HELD)), None)

    def erase(self, player: Player) -> None:
        member = self.members[player]
        self._keep_out(member)
        self.members[player] = Member(
            user_id=None, name="", language="en", hours=Hours(), seat=member.seat
        )

    def is_barred(self, user_id: int) -> bool:
        player = self.player_of(user_id)
        return self.members[player].kicked if player else self._hash(user_id) in self.barred

    def alias(self, user_id: int) -> str:
        """Tells people apart within this match, without storing who they are."""
        self.bar_key = self.bar_key or secrets.token_hex(16)
        return self._hash(user_id)[:8]

    def inherit_bars(self, old: "Roster") -> None:
        self.barred, self.bar_key = list(old.barred), old.bar_key
        for member in old.members.values():
            self._keep_out(member)

    def _keep_out(self, member: Member) -> None:
        """Bar a kicked person without storing who they are."""
        if member.kicked and member.user_id:
            self.bar_key = self.bar_key or secrets.token_hex(16)
            self.barred.append(self._hash(member.user_id))

    def _hash(self, user_id: int) -> str:
        return hmac.new(self.bar_key.encode(), str(user_id).encode(), "sha256").hexdigest()
