"""What a step did, as each player is to be told it.

News holds only what its reader may know: a pair once it is revealed, and their own secrets.
"""

from collections.abc import Iterator

from engine.game import Event
from engine.table import Player
from engine.yesss.competition.state import Ending, Proposition, SeatChange, SeatResult, State
from engine.yesss.pairs import Pair

# A pair as the ids of its objects, since news may be read beside the next turn's board.
Objects = tuple[str, str]


class Revealed(Event, frozen=True, kw_only=True, array_like=True):
    ending: Ending
    word: str | None
    speaker: Player
    selector: Player
    pair: Objects
    # The reader's own vote.
    vote: Objects | None
    finders: tuple[Player, ...]
    votes: int
    # The reader's brains. They are negative where a foul takes some back.
    gain: int


class PickMissed(Event, frozen=True, kw_only=True, array_like=True):
    speaker: Player


class VoteMissed(Event, frozen=True, kw_only=True, array_like=True):
    speaker: Player
    word: str


class FoulCalled(Event, frozen=True, kw_only=True, array_like=True):
    speaker: Player
    word: str


class SeatChanged(Event, frozen=True, kw_only=True, array_like=True):
    change: SeatChange


class SatDown(Event, frozen=True, kw_only=True, array_like=True):
    """A newcomer, or somebody who returns."""

    plays_now: bool
    is_last_turn: bool


def news(before: State, after: State) -> tuple[Event, ...]:
    was = {(p.turn, p.index): p for p in before.propositions}
    events: list[Event] = list(_arrivals(before, after))
    for proposition in after.propositions:
        old = was.get((proposition.turn, proposition.index))
        if old is not None and old is not proposition:
            events += _of_proposition(after, old, proposition)
    ended = after.previous if after.turn.number > before.turn.number else after.turn
    if ended and ended.over and not before.turn.over:
        for change in ended.seat_changes:
            told = after.table.seats if change.result is SeatResult.MOVED else (change.player,)
            events += (SeatChanged(to=player, change=change) for player in told if change.result)
    return tuple(events)


def _arrivals(before: State, after: State) -> Iterator[Event]:
    for player in after.table.here:
        if player not in before.table.here:
            is_last_turn = after.turn.number == after.turns
            yield SatDown(to=player, plays_now=after.plays(player), is_last_turn=is_last_turn)


def _of_proposition(state: State, old: Proposition, new: Proposition) -> Iterator[Event]:
    if new.at_random and not old.at_random and not new.reveal:
        yield PickMissed(to=new.selector, speaker=new.speaker)
    for voter in new.reveal.abstained if new.reveal and not old.reveal else new.abstained:
        if voter not in old.abstained and new.word:
            yield VoteMissed(to=voter, speaker=new.speaker, word=new.word)
    reveal = new.reveal
    if reveal and reveal != old.reveal and reveal.pair:
        board = state.board(new.turn)
        for player in state.table.seats:
            vote = reveal.votes.get(player)
            yield Revealed(
                to=player,
                ending=reveal.ending,
                word=new.word,
                speaker=new.speaker,
                selector=new.selector,
                pair=_objects(board, reveal.pair),
                vote=_objects(board, vote) if vote else None,
                finders=reveal.right,
                votes=len(reveal.votes),
                gain=reveal.gains.get(player, 0) - reveal.taken_back.get(player, 0),
            )
    elif new.word and new.fouls and not old.fouls:
        # Whoever has yet to vote will meet the word, and must not meet it before its time.
        for player in state.table.here:
            if player not in (new.speaker, *new.fouls) and (reveal or player not in new.undecided):
                yield FoulCalled(to=player, speaker=new.speaker, word=new.word)


def _objects(board: tuple[str, ...], pair: Pair) -> Objects:
    return board[pair[0] - 1], board[pair[1] - 1]
