"""Who sits where, who is away, and what everybody has scored."""

from collections.abc import Container, Iterable, Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

# A player is a small number that means something inside one game only. The rules never learn who
# is behind it, so a person can be erased while their game goes on.
Player = int


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    GONE = "gone"


class Table(Struct, frozen=True):
    """Each seat has the next one on its left. A leaver keeps their score, and their place."""

    seats: tuple[Player, ...]
    scores: Mapping[Player, int]
    away: tuple[Player, ...] = ()
    # The seats with each leaver still in their place. Empty while that is the same as `seats`.
    with_leavers: tuple[Player, ...] = ()

    @classmethod
    def of(cls, players: Iterable[Player]) -> "Table":
        seats = tuple(players)
        return cls(seats, dict.fromkeys(seats, 0))

    @property
    def here(self) -> tuple[Player, ...]:
        """Those who are seated and not away, in seat order."""
        return tuple(player for player in self.seats if player not in self.away)

    @property
    def places(self) -> tuple[Player, ...]:
        """Everybody in seat order, leavers too."""
        return self.with_leavers or self.seats

    def presence(self, player: Player) -> Presence:
        if player not in self.seats:
            return Presence.GONE
        return Presence.AWAY if player in self.away else Presence.HERE

    def with_presence(self, player: Player, presence: Presence) -> "Table":
        """A newcomer takes the last seat, and a leaver who returns their old one."""
        places = self.places if player in self.places else (*self.places, player)
        seated = {*self.seats} - {player} if presence is Presence.GONE else {*self.seats, player}
        away = tuple(other for other in self.away if other != player)
        if presence is Presence.AWAY:
            away += (player,)
        scores = {**self.scores, player: self.scores.get(player, 0)}
        return replace(self, scores=scores, away=away)._arranged(places, seated)

    def award(self, gains: Mapping[Player, int]) -> "Table":
        """Add points, or take them back, down to none."""
        scores = {p: max(0, score + gains.get(p, 0)) for p, score in self.scores.items()}
        return replace(self, scores=scores)

    def leftwards(self, player: Player) -> tuple[Player, ...]:
        """The other seats, going left from a seated player."""
        index = self.seats.index(player)
        return self.seats[index + 1 :] + self.seats[:index]

    def move_left_of(self, player: Player, neighbour: Player) -> "Table":
        places = [other for other in self.places if other != player]
        places.insert(places.index(neighbour) + 1, player)
        return self._arranged(tuple(places), self.seats)

    def leaders(self) -> tuple[Player, ...]:
        """The seated players with the most points."""
        best = max((self.scores[player] for player in self.seats), default=0)
        return tuple(player for player in self.seats if self.scores[player] == best)

    def winners(self) -> tuple[Player, ...]:
        """The leaders, but nobody wins with no points."""
        return tuple(player for player in self.leaders() if self.scores[player])

    def _arranged(self, places: tuple[Player, ...], seated: Container[Player]) -> "Table":
        seats = tuple(player for player in places if player in seated)
        return replace(self, seats=seats, with_leavers=() if seats == places else places)
