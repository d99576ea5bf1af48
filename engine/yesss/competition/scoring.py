"""The reveal of a pair, and who gains brains by it."""

from msgspec.structs import replace

from engine.yesss.competition.state import Ending, Proposition, Reveal, State


def count_votes(state: State, proposition: Proposition) -> State:
    """A right vote earns its voter and the speaker a brain each; a wrong one, the selector."""
    votes = {v: proposition.votes[v] for v in proposition.voters if v in proposition.votes}
    right = [voter for voter, vote in votes.items() if vote == proposition.pair]
    # A pair earns its selector brains only at the risk of getting it back.
    risk_free = proposition.at_random or proposition.sender_absent
    gains = {
        proposition.speaker: len(right),
        **dict.fromkeys(right, 1),
        proposition.selector: 0 if risk_free else len(votes) - len(right),
    }
    reveal = Reveal(
        Ending.VOTED if votes else Ending.NO_VOTER,
        proposition.pair,
        votes=votes,
        abstained=proposition.abstained,
        gains={player: gain for player, gain in gains.items() if gain},
    )
    return _reveal(state, proposition, reveal)


def miss_word(state: State, proposition: Proposition) -> State:
    """A returned pair scores as though every voter had missed it, so stalling does not pay."""
    # A voter who has left counts like a silent one, or leaving would keep a brain from a rival.
    dealt_in = {each.sender for each in state.turn.propositions}
    voters = dealt_in - {proposition.selector, proposition.speaker, *state.table.away}
    missed = len(voters) if proposition.returned else 0
    gains = {proposition.selector: missed} if missed else {}
    return _reveal(state, proposition, Reveal(Ending.NO_WORD, proposition.pair, gains=gains))


def score_nothing(state: State, proposition: Proposition, ending: Ending) -> State:
    return _reveal(state, proposition, Reveal(ending, proposition.pair))


def cut_short(state: State, proposition: Proposition) -> State:
    """When a game is stopped, only a pair that has a word is of interest to the others."""
    pair = proposition.pair if proposition.word else None
    return _reveal(state, proposition, Reveal(Ending.STOPPED, pair))


def _reveal(state: State, proposition: Proposition, reveal: Reveal) -> State:
    # The reveal holds all that is still needed.
    revealed = replace(proposition, reveal=reveal, tokens=(), fingers={}, votes={}, abstained=())
    return replace(state.with_proposition(revealed), table=state.table.award(reveal.gains))
