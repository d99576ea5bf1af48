"""Who tells when. In a round everybody is storyteller once: all at a time, or one after another."""

from msgspec.structs import replace

from engine.table import Player
from engine.yeahnope import story as stories
from engine.yeahnope import tiebreak
from engine.yeahnope.deck import deal
from engine.yeahnope.state import MIN_PLAYERS, State, Story


def advance(state: State, now_ms: int) -> State:
    """Do all that follows by itself from a change."""
    if state.winners is not None:
        return state
    if state.tiebreak:
        return tiebreak.advance(state)
    here = state.table.here
    for story in state.open_stories:
        if (after := stories.advance(story, here, now_ms)) is not story:
            state = state.with_story(after)
    if state.open_stories:
        return state
    round_is_over = not any(player in here for player in state.queue)
    if round_is_over and state.round == state.rounds:
        return tiebreak.conclude(state)
    if len(here) < MIN_PLAYERS:
        return state
    return _open_stories(_open_round(state) if round_is_over else state)


def stalled(state: State) -> bool:
    """Only too small a table keeps `advance` from opening the next story."""
    return state.winners is None and state.tiebreak is None and not state.open_stories


def _open_round(state: State) -> State:
    """Leavers are in the queue too, to tell in their turn if they are back by then."""
    table, places = state.table, state.table.places
    start = places.index(state.first) if state.first in places else 0
    return replace(
        state,
        round=state.round + 1,
        queue=places[start:] + places[:start],
        last_round=table.scores if state.round else {},
    )


def _open_stories(state: State) -> State:
    """Whoever is away when their turn comes is left out of this round."""
    ready = [player for player in state.queue if player in state.table.here]
    if state.side_by_side:
        state = replace(state, queue=())
    else:
        ready = ready[:1]
        state = replace(state, queue=state.queue[state.queue.index(ready[0]) + 1 :])
    state = replace(state, faces=state.faces ^ state.played, played=0)
    for storyteller in ready:
        state = _open_story(state, storyteller)
    return state


def _open_story(state: State, storyteller: Player) -> State:
    table = state.table
    story = Story(
        number=len(state.stories),
        round=state.round,
        storyteller=storyteller,
        faces=state.faces,
        inside=tuple(player for player in table.leftwards(storyteller) if player not in table.away),
    )
    return deal(replace(state, stories=(*state.stories, story)), story.number)
