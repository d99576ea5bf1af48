"""The moves of one proposition, from the pick to the last vote, and their defaults."""

from msgspec.structs import replace

from engine.game import chance
from engine.table import Player
from engine.yesss.clues import WordFault, check_word
from engine.yesss.competition.actions import Move, Refused, Say
from engine.yesss.competition.state import Finger, Proposition, State
from engine.yesss.pairs import ALL_PAIRS, NUMBERS, Pair, pair_of

# No message shows a first tap, so one that its player has forgotten must not spoil a later vote.
FINGER_MS = 10 * 60_000


def owing(proposition: Proposition) -> tuple[Move, tuple[Player, ...]]:
    """The move that an unrevealed proposition waits for, and from whom."""
    if proposition.pair is None:
        return Move.PICK, (proposition.selector,)
    if proposition.word is None:
        return Move.WORD, (proposition.speaker,)
    return Move.VOTE, proposition.undecided


def pick(proposition: Proposition, player: Player, token: int) -> Proposition | Refused:
    if player != proposition.sender:
        return Refused.NOT_YOURS
    if proposition.pair:
        return Refused.ALREADY_PICKED
    if token not in range(len(proposition.tokens)):
        return Refused.NO_SUCH_CHOICE
    return replace(proposition, pair=proposition.tokens[token], tokens=())


def pick_at_random(proposition: Proposition, seed: int) -> Proposition:
    pair = chance(seed, "pick", proposition.turn, proposition.index).choice(proposition.tokens)
    return replace(proposition, pair=pair, tokens=(), at_random=True)


def say(
    state: State, proposition: Proposition, player: Player, action: Say
) -> Proposition | Refused:
    if player != proposition.speaker or proposition.pair is None:
        return Refused.NOT_YOURS
    if proposition.word:
        return Refused.ALREADY_SAID
    word = check_word(action.text, action.languages)
    if isinstance(word, WordFault):
        return Refused.BAD_WORD
    return replace(
        proposition,
        word=word,
        said=sum(each.word is not None for each in state.turn.propositions),
        voters=state.voters_for(proposition),
        sender_absent=why_not_return(state, proposition, player) is Refused.SENDER_ABSENT,
    )


def why_not_return(state: State, proposition: Proposition, player: Player) -> Refused | None:
    if proposition.returned:
        return Refused.RETURNED_ONCE
    if player != proposition.speaker or proposition.pair is None:
        return Refused.NOT_YOURS
    if proposition.word:
        return Refused.ALREADY_SAID
    if proposition.at_random:
        return Refused.PICKED_AT_RANDOM
    if proposition.selector not in state.table.here:
        return Refused.SENDER_ABSENT
    return None


def return_to_sender(
    state: State, proposition: Proposition, player: Player
) -> Proposition | Refused:
    return why_not_return(state, proposition, player) or replace(
        proposition, selector=proposition.speaker, speaker=proposition.selector, returned=True
    )


def point(
    state: State, proposition: Proposition, player: Player, number: int, now_ms: int
) -> Proposition | Refused:
    """A second number makes a vote. The same number again takes the first tap back."""
    if refused := _why_not_vote(proposition, player):
        return refused
    if number not in NUMBERS:
        return Refused.NO_SUCH_CHOICE
    finger = proposition.fingers.get(player)
    first = finger.number if finger and now_ms - finger.at_ms < FINGER_MS else None
    if first is None or first == number:
        finger = Finger(number if first is None else None, now_ms)
        return replace(proposition, fingers={**proposition.fingers, player: finger})
    voted = vote(state, proposition, player, pair_of(first, number), now_ms)
    return Refused.SECOND_TAP_FACE_UP if voted is Refused.FACE_UP else voted


def vote(
    state: State, proposition: Proposition, player: Player, pair: Pair, now_ms: int
) -> Proposition | Refused:
    if refused := _why_not_vote(proposition, player):
        return refused
    if pair not in ALL_PAIRS:
        return Refused.NO_SUCH_CHOICE
    if pair in state.turn.face_up:
        return Refused.FACE_UP
    repeated = proposition.votes.get(player) == pair
    return replace(
        proposition,
        votes={**proposition.votes, player: pair},
        fingers={p: finger for p, finger in proposition.fingers.items() if p != player},
        last_vote_ms=proposition.last_vote_ms if repeated else now_ms,
    )


def abstain(proposition: Proposition, player: Player) -> Proposition:
    return replace(proposition, abstained=(*proposition.abstained, player))


def _why_not_vote(proposition: Proposition, player: Player) -> Refused | None:
    if player not in proposition.voters:
        return Refused.NOT_YOURS
    return Refused.VOTE_LATE if player in proposition.abstained else None
