"""What happens by itself: the deal, the reveals, and the end of a turn."""

from msgspec.structs import replace

from engine.game import Step, chance
from engine.table import Table
from engine.yesss.competition.actions import VoteOvertaken
from engine.yesss.competition.highlights import highlights_with
from engine.yesss.competition.propositions import abstain, pick_at_random
from engine.yesss.competition.scoring import count_votes, miss_word, score_nothing
from engine.yesss.competition.seats import change_seats
from engine.yesss.competition.state import Ending, Proposition, State, Turn
from engine.yesss.pairs import ALL_PAIRS

MIN_PLAYERS = 3
TOKENS_EACH = 3
# Time to undo a slip, between the last vote and the reveal.
UNDO_MS = 5000


def deal(table: Table, seed: int, number: int, leftwards: bool) -> Turn:
    """All tokens come from one set of 21, so no two players hold the same pair."""
    players = table.here if leftwards else table.here[::-1]
    tokens = chance(seed, "tokens", number).sample(ALL_PAIRS, TOKENS_EACH * len(players))
    propositions = tuple(
        Proposition(
            turn=number,
            index=index,
            selector=selector,
            speaker=players[(index + 1) % len(players)],
            tokens=tuple(sorted(tokens[index :: len(players)])),
        )
        for index, selector in enumerate(players)
    )
    return Turn(
        number=number,
        leftwards=leftwards,
        players=players,
        propositions=propositions,
    )


def reveal_at_ms(proposition: Proposition) -> int | None:
    """None while a move is owed. With no vote there is nothing to undo, so it is due already."""
    if proposition.word is None or proposition.undecided:
        return None
    return proposition.last_vote_ms + UNDO_MS if proposition.votes else 0


def play_on(before: State, state: State, now_ms: int | None = None) -> Step[State]:
    """Carry out all that follows from a change, and with a time, the reveals that are due."""
    for proposition in state.turn.unrevealed:
        if proposition.word is None:
            state = _settle_unspoken(state, proposition)
        else:
            state = _settle_spoken(state, proposition, now_ms)
    events = _overtaken_votes(before, state)
    if not state.turn.over and not state.turn.unrevealed:
        state = _end_turn(state)
    if state.turn.over and not state.over and len(state.table.here) >= MIN_PLAYERS:
        state = _next_turn(state)
    return Step(state, events)


def _settle_unspoken(state: State, proposition: Proposition) -> State:
    """Nobody waits for somebody who is absent, or makes a move that could lead nowhere."""
    speaker = proposition.speaker
    if speaker not in state.table.here:
        # Leaving does not spare the sender of a returned pair what silence would cost them.
        if proposition.returned or (proposition.pair and speaker in state.table.away):
            return miss_word(state, proposition)
        return score_nothing(state, proposition, Ending.NO_SPEAKER)
    if not state.voters_for(proposition):
        return score_nothing(state, proposition, Ending.NO_VOTER)
    if proposition.pair is None and not state.plays(proposition.selector):
        # Also for a leaver: their neighbour should not lose the chance to speak.
        return state.with_proposition(pick_at_random(proposition, state.seed))
    return state


def _settle_spoken(state: State, proposition: Proposition, now_ms: int | None) -> State:
    settled = proposition
    for voter in proposition.undecided:
        if voter not in state.turn.players:
            settled = replace(settled, voters=tuple(v for v in settled.voters if v != voter))
        elif voter in state.table.away:
            settled = abstain(settled, voter)
    at_ms = reveal_at_ms(settled)
    if at_ms is not None and now_ms is not None and at_ms <= now_ms:
        return count_votes(state, settled)
    return state if settled is proposition else state.with_proposition(settled)


def _overtaken_votes(before: State, state: State) -> tuple[VoteOvertaken, ...]:
    turned_up = set(state.turn.face_up) - set(before.turn.face_up)
    return tuple(
        VoteOvertaken(to=voter, word=other.word, objects=state.board(other.turn), pair=vote)
        for other in state.turn.unrevealed
        for voter, vote in other.votes.items()
        if vote in turned_up and other.word and voter in state.turn.players
    )


def _end_turn(state: State) -> State:
    state = change_seats(state)
    over = state.turn.number == state.turns
    scores = {player: state.table.scores[player] for player in state.table.seats}
    return replace(state, turn=replace(state.turn, over=True, closing_scores=scores), over=over)


def _next_turn(state: State) -> State:
    ended, forgotten = state.turn, state.previous
    return replace(
        state,
        turn=deal(state.table, state.seed, ended.number + 1, not ended.leftwards),
        previous=replace(ended, menus={}),
        highlights=highlights_with(state, forgotten.propositions if forgotten else ()),
    )
