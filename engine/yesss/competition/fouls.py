"""Words that only people can judge: a majority of the others makes one a foul."""

from msgspec.structs import replace

from engine.game import Event, Step
from engine.table import Player
from engine.yesss.competition.actions import BrainsTakenBack, Refused
from engine.yesss.competition.scoring import score_nothing
from engine.yesss.competition.state import Ending, Proposition, State


def open_to_foul(state: State, proposition: Proposition) -> bool:
    """A word can be called until the turn after its own, or the game, is over."""
    in_time = not state.over and (proposition.turn == state.turn.number or not state.turn.over)
    return in_time and proposition.word is not None and not _is_foul(proposition)


def why_not_call(state: State, proposition: Proposition, player: Player) -> Refused | None:
    if proposition.word is None:
        return Refused.NO_WORD_TO_CALL
    if _is_foul(proposition):
        return Refused.ALREADY_FOUL
    if not open_to_foul(state, proposition):
        return Refused.TURN_OVER
    if player == proposition.speaker:
        return Refused.OWN_WORD
    return Refused.ALREADY_CALLED if player in proposition.fouls else None


def call_foul(state: State, proposition: Proposition, player: Player) -> Proposition | Refused:
    return why_not_call(state, proposition, player) or replace(
        proposition, fouls=(*proposition.fouls, player)
    )


def calls_needed(state: State, proposition: Proposition) -> int:
    """More than half of the others. Somebody who is away or gone counts only if they called."""
    judges = {*state.table.here, *proposition.fouls} - {proposition.speaker}
    return len(judges) // 2 + 1


def uphold_fouls(state: State) -> Step[State]:
    events: list[Event] = []
    for called in state.propositions:
        if not (called.fouls and called.word and open_to_foul(state, called)):
            continue
        if len(called.fouls) < calls_needed(state, called):
            continue
        if called.reveal is None:
            state = score_nothing(state, called, Ending.FOUL)
            continue
        gains = called.reveal.gains
        table = state.table.award({player: -gain for player, gain in gains.items()})
        lost = {p: state.table.scores[p] - table.scores[p] for p in gains if state.table.scores[p]}
        reveal = replace(called.reveal, ending=Ending.FOUL, gains={}, taken_back=lost)
        state = replace(state.with_proposition(replace(called, reveal=reveal)), table=table)
        if lost:
            events.append(BrainsTakenBack(to=None, word=called.word, speaker=called.speaker))
    return Step(state, tuple(events))


def _is_foul(proposition: Proposition) -> bool:
    return proposition.reveal is not None and proposition.reveal.ending is Ending.FOUL
