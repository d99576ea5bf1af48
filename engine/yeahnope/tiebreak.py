"""The end of the game: most points wins, and in a tie the best story.

The tied first get one move's time for their untold stories. Then the others vote in private, or
everybody if all are tied. With no story told there is nothing to vote on, and the win is shared.
"""

from collections import Counter

from msgspec.structs import replace

from engine.game import Owed
from engine.table import Player
from engine.yeahnope.actions import Refused
from engine.yeahnope.state import Kind, State, Story, Telling, Tiebreak


def conclude(state: State) -> State:
    """The last story has ended."""
    tied = state.table.winners()
    stories = [story for player in tied for story in entries(state, player)]
    if len(tied) < 2 or not stories:
        return finish(state)
    for story in stories:
        if story.telling is not Telling.TOLD:
            state = state.with_story(replace(story, telling=Telling.ASKED))
    return advance(replace(state, tiebreak=Tiebreak(tied)))


def finish(state: State) -> State:
    """End by points alone. Nobody wins with none."""
    return _crown(state, state.table.winners())


def entries(state: State, player: Player) -> tuple[Story, ...]:
    """The stories that speak for a player in a tie. A passed one does only if it was told."""
    return tuple(
        story
        for story in state.stories
        if story.storyteller == player
        and (story.telling is Telling.TOLD or (story.ending and story.ending.played_out))
    )


def untold(state: State, player: Player) -> tuple[Story, ...]:
    return tuple(s for s in state.stories if s.storyteller == player and s.telling is Telling.ASKED)


def owed(state: State) -> tuple[Owed, ...]:
    tiebreak = state.tiebreak
    if tiebreak is None or state.winners is not None:
        return ()
    if tiebreak.voting:
        return tuple(Owed(f"vote.{voter}", voter, Kind.VOTE) for voter in tiebreak.pending)
    return tuple(Owed(f"story.{p}", p, Kind.STORY) for p in tiebreak.tied if untold(state, p))


def vote(state: State, voter: Player, storyteller: Player) -> State | Refused:
    """A vote can be changed until the last is in."""
    tiebreak = state.tiebreak
    if tiebreak is None or not (voter in tiebreak.pending or voter in tiebreak.votes):
        return Refused.NO_VOTE
    if storyteller == voter:
        return Refused.OWN_VOTE
    if storyteller not in tiebreak.tied:
        return Refused.NOT_TIED
    tiebreak = replace(tiebreak, votes={**tiebreak.votes, voter: storyteller})
    return drop(replace(state, tiebreak=tiebreak), voter)


def drop(state: State, player: Player) -> State:
    """Wait no longer for somebody's stories or vote."""
    tiebreak = state.tiebreak
    assert tiebreak is not None
    if tiebreak.voting:
        pending = tuple(voter for voter in tiebreak.pending if voter != player)
        return replace(state, tiebreak=replace(tiebreak, pending=pending))
    for story in untold(state, player):
        state = state.with_story(replace(story, telling=Telling.SKIPPED))
    return state


def advance(state: State) -> State:
    """Carry the tie-break on until it waits for somebody who is here."""
    table = state.table
    for move in owed(state):
        if move.player not in table.here:
            state = drop(state, move.player)
    assert state.tiebreak is not None
    # A leaver who returns has their points back, and may lead.
    tied = table.winners()
    tiebreak = replace(state.tiebreak, tied=tied)
    state = replace(state, tiebreak=tiebreak)
    if len(tied) < 2:
        return finish(state)
    if owed(state):
        return state
    if not tiebreak.voting:
        if not any(s.storyteller in tied and s.telling is Telling.TOLD for s in state.stories):
            return finish(state)
        voters = tuple(player for player in table.seats if player not in tied) or tied
        return advance(replace(state, tiebreak=replace(tiebreak, voting=True, pending=voters)))
    votes = Counter(tiebreak.votes.values())
    most = max(votes[player] for player in tiebreak.tied)
    return _crown(state, tuple(player for player in tiebreak.tied if votes[player] == most))


def _crown(state: State, winners: tuple[Player, ...]) -> State:
    """The votes are forgotten: at a small table even their count would tell who cast them."""
    tiebreak = state.tiebreak and replace(state.tiebreak, pending=(), votes={})
    return replace(state, winners=winners, tiebreak=tiebreak)
