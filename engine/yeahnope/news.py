"""What a step did, as each player is to be told it. An answer is news only once it is revealed."""

from collections.abc import Iterator

from msgspec import Struct

from engine.game import Event
from engine.table import Player
from engine.yeahnope.state import Ending, Phase, State, Story


class Face(Struct, frozen=True, array_like=True):
    tile: int
    side: int


class AboutStory(Event, frozen=True, kw_only=True, array_like=True):
    storyteller: Player


class TileChosen(AboutStory, frozen=True, kw_only=True, array_like=True):
    """The others had a majority before the reader picked."""

    face: Face


class Yeah(AboutStory, frozen=True, kw_only=True, array_like=True):
    face: Face
    # With this one, so that no two are the same news.
    yeahs: int


class PutOut(AboutStory, frozen=True, kw_only=True, array_like=True):
    """The reader missed a deadline."""

    points: int


class StoryEnded(AboutStory, frozen=True, kw_only=True, array_like=True):
    ending: Ending
    # The tile that was a NOPE.
    face: Face | None
    inside: tuple[Player, ...]
    # The reader's. None if they had no part in it.
    points: int | None


class SatDown(Event, frozen=True, kw_only=True, array_like=True):
    """A newcomer, or somebody who returns."""


class Tied(Event, frozen=True, kw_only=True, array_like=True):
    tied: tuple[Player, ...]


def news(before: State, after: State) -> tuple[Event, ...]:
    events: list[Event] = [SatDown(to=p) for p in after.table.here if p not in before.table.here]
    for old, new in zip(before.stories, after.stories, strict=False):
        if old is not new and old.phase is not Phase.ENDED:
            events += _of_story(after, old, new)
    if after.tiebreak and not before.tiebreak and after.winners is None:
        events += (Tied(to=player, tied=after.tiebreak.tied) for player in after.table.seats)
    return tuple(events)


def _of_story(state: State, old: Story, new: Story) -> Iterator[Event]:
    teller, seats = new.storyteller, state.table.seats

    def face(tile: int) -> Face:
        return Face(tile, new.faces >> tile & 1)

    for player in old.inside:
        # Going OUT takes two taps, so whoever is out without the first was put out.
        if player not in (*new.inside, *old.leaving) and player in new.points:
            yield PutOut(to=player, storyteller=teller, points=new.points[player])
    if new.step > old.step:
        for player in seats:
            yield Yeah(to=player, storyteller=teller, face=face(new.yeahs[-1]), yeahs=new.step)
    if new.ending is Ending.NO_CARD:
        yield StoryEnded(
            to=teller, storyteller=teller, ending=new.ending, face=None, inside=(), points=None
        )
    elif new.ending:
        nope = face(new.tile) if new.ending is Ending.NOPE and new.tile is not None else None
        for player in seats:
            yield StoryEnded(
                to=player,
                storyteller=teller,
                ending=new.ending,
                face=nope,
                inside=new.inside,
                points=new.points.get(player),
            )
    elif old.tile is None and new.tile is not None:
        for player in new.inside:
            if player not in new.picks:
                yield TileChosen(to=player, storyteller=teller, face=face(new.tile))
