"""What a step did, as each player is to be told it. An answer is news only once it is revealed."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from engine.game import Event
from engine.table import Player
from engine.yeahnope.rounds import stalled
from engine.yeahnope.state import Ending, Kind, Phase, State, Story


class Face(Struct, frozen=True, array_like=True):
    tile: int
    side: int


class AboutStory(Event, frozen=True, kw_only=True, array_like=True):
    storyteller: Player


class TileChosen(AboutStory, frozen=True, kw_only=True, array_like=True):
    """A tile had its majority before the reader picked."""

    face: Face


class Yeah(AboutStory, frozen=True, kw_only=True, array_like=True):
    face: Face
    # With this one, so that no two are the same news.
    yeahs: int


class WentOut(AboutStory, frozen=True, kw_only=True, array_like=True):
    points: int
    # The reader let their deadline pass.
    late: bool


class StoryEnded(AboutStory, frozen=True, kw_only=True, array_like=True):
    ending: Ending
    # The tile that was a NOPE.
    face: Face | None
    inside: tuple[Player, ...]
    # The reader's. None if they had no part in it.
    points: int | None


class Missed(Event, frozen=True, kw_only=True, array_like=True):
    """The reader let a deadline pass, and no other news says so."""

    kind: Kind


class Entry(StrEnum):
    """When somebody who sits down gets to play."""

    NOW = "now"
    NEXT_STORY = "story"
    NEXT_ROUND = "round"
    NEVER = "never"


class SatDown(Event, frozen=True, kw_only=True, array_like=True):
    """A newcomer, or somebody who returns."""

    entry: Entry


class SeatTaken(Event, frozen=True, kw_only=True, array_like=True):
    player: Player


class SeatGivenUp(Event, frozen=True, kw_only=True, array_like=True):
    player: Player


class Tied(Event, frozen=True, kw_only=True, array_like=True):
    tied: tuple[Player, ...]


def news(before: State, after: State) -> tuple[Event, ...]:
    events: list[Event] = [*_of_seats(before, after)]
    for old, new in zip(before.stories, after.stories, strict=False):
        if old is not new and old.phase is not Phase.ENDED:
            events += _of_story(after, old, new)
    if after.tiebreak and not before.tiebreak and after.winners is None:
        events += (Tied(to=player, tied=after.tiebreak.tied) for player in after.table.seats)
    return tuple(events)


def _of_seats(before: State, after: State) -> Iterator[Event]:
    was, now = before.table, after.table
    if was is now:
        return
    stayed = [player for player in now.seats if player in was.seats]
    for player in was.seats:
        if player not in now.seats:
            yield from (SeatGivenUp(to=other, player=player) for other in stayed)
    for player in now.here:
        if player not in was.seats:
            yield from (SeatTaken(to=other, player=player) for other in stayed)
        if player not in was.here:
            yield SatDown(to=player, entry=_entry(after, player))


def _entry(state: State, player: Player) -> Entry:
    if any(player in (story.storyteller, *story.inside) for story in state.open_stories):
        return Entry.NOW
    if state.tiebreak:
        tie = state.tiebreak
        return Entry.NOW if player in (*tie.tied, *tie.pending) else Entry.NEVER
    if stalled(state) or any(each in state.table.here for each in state.queue):
        return Entry.NEXT_STORY
    return Entry.NEXT_ROUND if state.round < state.rounds else Entry.NEVER


def _of_story(state: State, old: Story, new: Story) -> Iterator[Event]:
    teller, seats = new.storyteller, state.table.seats

    def face(tile: int) -> Face:
        return Face(tile, new.faces >> tile & 1)

    if new.step > old.step:
        for player in seats:
            yield Yeah(to=player, storyteller=teller, face=face(new.yeahs[-1]), yeahs=new.step)
    for player in old.inside:
        if player not in new.inside and player in new.points:
            # Going OUT takes two taps, so whoever is out without the first was put out.
            late = player in state.table.here and player not in old.leaving
            yield WentOut(to=player, storyteller=teller, points=new.points[player], late=late)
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
