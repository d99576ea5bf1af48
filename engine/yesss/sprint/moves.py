"""The rules of a running sprint: giving a clue, and answering one."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.table import Player
from engine.yesss.clues import WordFault, check_word
from engine.yesss.pairs import ALL_PAIRS, NUMBERS, Pair, pair_of
from engine.yesss.sprint.actions import (
    Answer,
    Complete,
    Decide,
    Discard,
    Next,
    Offer,
    Pick,
    Point,
    Refused,
    Say,
    TakeBack,
)
from engine.yesss.sprint.state import Clue, Doubt, Fate, Guess, Prompt, Proposition, Ruler, State

# Nobody reads a new clue and types its answer this fast: the digits were meant for the last one.
SWAP_GUARD_MS = 1_500
# For this long after a ruler closes, digits are a late answer rather than a clue with no word.
LATE_MS = 10_000
# No message shows a first tap, so after this it must not make a wrong pair with the next.
FIRST_TAP_MS = 8_000


def say(state: State, speaker: Player, action: Say, now_ms: int) -> State | Refused:
    word = check_word(action.word, action.languages)
    if isinstance(word, WordFault):
        return Refused.NOT_A_WORD
    if refused := _no_room(state, speaker):
        return refused
    hand = state.hands[speaker]
    if old := hand.draft:
        hand = hand.update(replace(old, closed_ms=now_ms))
    draft = Proposition(number=hand.dealt, word=word, standing=state.standing(now_ms))
    state = state.with_hand(speaker, hand.add(draft, now_ms))
    return state if action.pair is None else _give(state, speaker, draft, action.pair, now_ms)


def pick(state: State, speaker: Player, action: Pick, now_ms: int) -> State | Refused:
    draft = state.hands[speaker].draft
    if draft is None or draft.number != action.draft:
        return Refused.NO_DRAFT
    return _tap(
        state,
        speaker,
        draft,
        action.number,
        now_ms,
        lambda s, pair: _give(s, speaker, draft, pair, now_ms),
    )


def complete(state: State, speaker: Player, action: Complete, now_ms: int) -> State | Refused:
    draft = state.hands[speaker].draft
    if draft is None or draft.number != action.draft:
        return Refused.NO_DRAFT
    return _give(state, speaker, draft, action.pair, now_ms)


def discard(state: State, speaker: Player, action: Discard, now_ms: int) -> State | Refused:
    hand = state.hands[speaker]
    draft = hand.draft
    if draft is None or draft.number != action.draft:
        return Refused.NO_DRAFT
    return state.with_hand(speaker, hand.update(replace(draft, closed_ms=now_ms)))


def take_back(state: State, speaker: Player, action: TakeBack) -> State | Refused:
    if not 0 <= action.clue < len(state.clues) or state.clues[action.clue].speaker != speaker:
        return Refused.NOT_YOUR_CLUE
    return _closed(state.clues[action.clue]) or state.with_fate(action.clue, Fate.TAKEN_BACK)


def point(state: State, player: Player, action: Point, now_ms: int) -> State | Refused:
    ruler = _ruler_for(state, player, action.clue)
    if isinstance(ruler, Refused):
        return ruler
    return _tap(
        state,
        player,
        ruler,
        action.number,
        now_ms,
        lambda s, pair: _settle(s, player, ruler.clue, pair),
    )


def answer(state: State, player: Player, action: Answer, now_ms: int) -> State | Refused:
    if action.clue is not None:
        ruler = _ruler_for(state, player, action.clue)
    else:
        ruler = _ruler_meant(state, player, now_ms)
    if isinstance(ruler, Refused):
        return ruler
    return _settle(state, player, ruler.clue, action.pair)


def offer(state: State, player: Player, action: Offer) -> State | Refused:
    hand = state.hands[player]
    draft, ruler = hand.draft, hand.ruler
    if draft is None or ruler is None:
        return Refused.NO_RULER if draft else Refused.NO_DRAFT
    asking = replace(draft, doubt=Doubt(action.pair, ruler.clue), first_tap=None)
    return _not_on_table(state, action.pair) or state.with_hand(player, hand.update(asking))


def decide(state: State, player: Player, action: Decide, now_ms: int) -> State | Refused:
    hand = state.hands[player]
    draft = hand.draft
    if draft is None or draft.number != action.draft or draft.doubt is None:
        return Refused.DECIDED
    doubt, draft = draft.doubt, replace(draft, doubt=None)
    hand = replace(hand.update(draft), slip=None)
    state = state.with_hand(player, hand)
    if action.for_draft:
        done = _give(state, player, draft, doubt.pair, now_ms)
    else:
        done = answer(state, player, Answer(doubt.clue, doubt.pair), now_ms)
    # A refusal would leave the question standing, with no way back to the draft's objects.
    return state.with_hand(player, replace(hand, slip=done)) if isinstance(done, Refused) else done


def move_on(state: State, player: Player, action: Next, now_ms: int) -> State | Refused:
    """With no other clue to go to, the ruler stays, and forgets its first tap."""
    ruler = _ruler_for(state, player, action.clue)
    if isinstance(ruler, Refused):
        return ruler
    hand = state.hands[player]
    if not ruler.waiting:
        return state.with_hand(player, hand.update(replace(ruler, first_tap=None)))
    skipped = (*(clue for clue in hand.skipped if clue in ruler.waiting), ruler.clue)
    hand = hand.update(replace(ruler, closed_ms=now_ms, set_aside=True))
    return state.with_hand(player, replace(hand, skipped=skipped))


def _give(
    state: State, speaker: Player, draft: Proposition, pair: Pair, now_ms: int
) -> State | Refused:
    """Another speaker's open clue for the same pair is no obstacle: refusing would give it away."""
    if refused := _not_on_table(state, pair) or _no_room(state, speaker):
        return refused
    if any(clue.pair == pair for clue in _open_clues_of(state, speaker)):
        return Refused.PAIR_IS_YOURS
    given = replace(draft, clue=len(state.clues), first_tap=None, standing=state.standing(now_ms))
    state = state.with_hand(speaker, state.hands[speaker].update(given))
    return replace(state, clues=(*state.clues, Clue(speaker, draft.word, pair)))


def _settle(state: State, player: Player, clue: int, named: Pair) -> State | Refused:
    """Right is +1 and wrong is −1. Either way, it is the speaker's pair that leaves the table."""
    if refused := _not_on_table(state, named):
        return refused
    pair = state.clues[clue].pair
    fate, points = (Fate.RIGHT, 1) if named == pair else (Fate.WRONG, -1)
    hand = state.hands[player]
    if (draft := hand.draft) and draft.doubt:
        state = state.with_hand(player, hand.update(replace(draft, doubt=None)))
    state = state.with_fate(clue, fate, Guess(player, named, state.score + points))
    for other in state.open_clues:
        if state.clues[other].pair == pair:
            state = state.with_fate(other, Fate.PAIR_GONE)
    return replace(state, played=(*state.played, clue))


def _tap(
    state: State,
    player: Player,
    prompt: Prompt,
    number: int,
    now_ms: int,
    play: Callable[[State, Pair], State | Refused],
) -> State | Refused:
    """Keep a first tap, or complete a pair with the second."""
    if number not in NUMBERS:
        return Refused.NOT_A_PAIR
    forgotten = prompt.first_tap_ms is not None and now_ms >= prompt.first_tap_ms + FIRST_TAP_MS
    first = None if forgotten else prompt.first_tap
    tapped = replace(prompt, first_tap=None if first else number, first_tap_ms=now_ms)
    hand = state.hands[player].update(tapped)
    state = state.with_hand(player, replace(hand, slip=None))
    if first is None:
        return state
    done = Refused.SAME_NUMBER if first == number else play(state, pair_of(first, number))
    # A refusal would leave the first tap standing, to make a wrong pair with the next try's first.
    return state.with_hand(player, replace(hand, slip=done)) if isinstance(done, Refused) else done


def _ruler_for(state: State, player: Player, clue: int) -> Ruler | Refused:
    if not 0 <= clue < len(state.clues):
        return Refused.NO_RULER
    if state.clues[clue].speaker == player:
        return Refused.OWN_CLUE
    ruler = state.hands[player].ruler
    if ruler and ruler.clue == clue:
        return ruler
    return _closed(state.clues[clue]) or Refused.OLD_RULER


def _ruler_meant(state: State, player: Player, now_ms: int) -> Ruler | Refused:
    """Typed digits name no clue. Where they may be meant for something else, they cost nothing."""
    hand = state.hands[player]
    ruler, draft = hand.ruler, hand.draft
    if ruler is None:
        for prompt in reversed(hand.prompts):
            if isinstance(prompt, Ruler) and now_ms < (prompt.closed_ms or 0) + LATE_MS:
                return _closed(state.clues[prompt.clue]) or Refused.NO_RULER
        return Refused.NO_RULER
    if draft:
        return Refused.DRAFT_OR_RULER
    if ruler.swapped_ms is not None and now_ms < ruler.swapped_ms + SWAP_GUARD_MS:
        return Refused.LATE
    return ruler


def _closed(clue: Clue) -> Refused | None:
    if clue.fate is None:
        return None
    return Refused.LATE if clue.guess else Refused.WITHDRAWN


def _not_on_table(state: State, pair: Pair) -> Refused | None:
    if pair not in ALL_PAIRS:
        return Refused.NOT_A_PAIR
    return None if pair in state.pairs else Refused.PAIR_GONE


def _no_room(state: State, speaker: Player) -> Refused | None:
    count = len(_open_clues_of(state, speaker))
    if len(state.team) < 4:
        return Refused.THREE_CLUES_OPEN if count >= 3 else None
    return Refused.ONE_CLUE_OPEN if count >= 1 else None


def _open_clues_of(state: State, speaker: Player) -> list[Clue]:
    return [clue for clue in state.clues if clue.speaker == speaker and clue.fate is None]
