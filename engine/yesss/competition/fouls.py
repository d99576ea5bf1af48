"""Words that only people can judge: a majority of the others makes one a foul."""

from msgspec.structs import replace

from engine.game import Step
from engine.table import Player
from engine.yesss.competition.actions import BrainsTakenBack, Refused
from engine.yesss.competition.scoring import score_nothing
from engine.yesss.competition.state import Ending, Proposition, State

# One rival alone cannot take brains away.
LEAST_CALLS = 2


def open_to_foul(state: State, proposition: Proposition) -> bool:
    """A word can be called until the turn after its own, or the game, is over."""
    # Among computers there may be too few people for any call to be upheld.
    people = {*state.table.seats, *proposition.fouls} - {*state.computers, proposition.speaker}
    hopeless = bool(state.computers) and len(people) < LEAST_CALLS
    stands = proposition.word is not None and not _is_foul(proposition)
    return _in_time(state, proposition) and stands and not hopeless


def why_not_call(state: State, proposition: Proposition, player: Player) -> Refused | None:
    if proposition.word is None:
        return Refused.NO_WORD_TO_CALL
    if _is_foul(proposition):
        return Refused.ALREADY_FOUL
    if not _in_time(state, proposition):
        return Refused.TURN_OVER
    if player == proposition.speaker:
        return Refused.OWN_WORD
    return Refused.ALREADY_CALLED if player in proposition.fouls else None


def call_foul(state: State, proposition: Proposition, player: Player) -> Step[State] | Refused:
    """Only a call decides a foul, so that nobody's leaving can."""
    if refused := why_not_call(state, proposition, player):
        return refused
    called = replace(proposition, fouls=(*proposition.fouls, player))
    if len(called.fouls) < _majority(state, called):
        return Step(state.with_proposition(called))
    return _uphold(state, called)


def withdraw_call(state: State, proposition: Proposition, player: Player) -> Step[State] | Refused:
    refused = why_not_call(state, proposition, player)
    if refused is not Refused.ALREADY_CALLED:
        return refused or Refused.NOT_CALLED
    fouls = tuple(caller for caller in proposition.fouls if caller != player)
    return Step(state.with_proposition(replace(proposition, fouls=fouls)))


def calls_needed(state: State, proposition: Proposition) -> int:
    """A word that still stands needs another call, however many judges have gone since the last."""
    if _is_foul(proposition):
        return len(proposition.fouls)
    return max(_majority(state, proposition), len(proposition.fouls) + 1)


def _in_time(state: State, proposition: Proposition) -> bool:
    return not state.over and (proposition.turn == state.turn.number or not state.turn.over)


def _majority(state: State, proposition: Proposition) -> int:
    """More than half of the other people. One who is away or gone counts only if they called."""
    judges = {*state.table.here, *proposition.fouls} - {proposition.speaker, *state.computers}
    return max(LEAST_CALLS, len(judges) // 2 + 1)


def _uphold(state: State, called: Proposition) -> Step[State]:
    if called.reveal is None:
        return Step(score_nothing(state, called, Ending.FOUL))
    gains = called.reveal.gains
    table = state.table.award({player: -gain for player, gain in gains.items()})
    lost = {p: state.table.scores[p] - table.scores[p] for p in gains if state.table.scores[p]}
    reveal = replace(called.reveal, ending=Ending.FOUL, gains={}, taken_back=lost)
    state = replace(state.with_proposition(replace(called, reveal=reveal)), table=table)
    event = BrainsTakenBack(to=None, word=called.word or "", speaker=called.speaker)
    return Step(state, (event,) if lost else ())


def _is_foul(proposition: Proposition) -> bool:
    return proposition.reveal is not None and proposition.reveal.ending is Ending.FOUL
