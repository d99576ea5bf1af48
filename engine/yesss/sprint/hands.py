"""Who holds which ruler. After every change, `deal` brings all hands in line with the clues."""

from msgspec.structs import replace

from engine.table import Player
from engine.yesss.sprint.state import Hand, Phase, Prompt, Ruler, Standing, State


def deal(state: State, now_ms: int) -> State:
    standing, open_clues = state.standing(now_ms), state.open_clues
    playing = state.team if state.phase is Phase.RUNNING else ()
    hands = {player: Hand(joined=standing) for player in playing} | dict(state.hands)
    for player, hand in hands.items():
        held = hand.ruler
        for prompt in hand.prompts:
            unsettled = prompt.clue is None or prompt.clue in open_clues
            if prompt.closed_ms is None and not (unsettled and player in playing):
                hand = hand.update(_closed(prompt, unsettled, standing, now_ms))
        if player in playing:
            clues = [clue for clue in open_clues if state.clues[clue].speaker != player]
            swapped = held is not None and _closed_by_another(state, held.clue, player)
            hand = _hand_ruler(hand, clues, standing, swapped, now_ms)
        hands[player] = hand
    return replace(state, hands=hands)


def _closed(prompt: Prompt, unsettled: bool, standing: Standing, now_ms: int) -> Prompt:
    if isinstance(prompt, Ruler):
        prompt = replace(prompt, set_aside=unsettled)
    return replace(prompt, closed_ms=now_ms, standing=standing)


def _closed_by_another(state: State, clue: int, player: Player) -> bool:
    guess = state.clues[clue].guess
    return state.clues[clue].fate is not None and (guess is None or guess.player != player)


def _hand_ruler(
    hand: Hand, clues: list[int], standing: Standing, swapped: bool, now_ms: int
) -> Hand:
    if ruler := hand.ruler:
        waiting = tuple(clue for clue in clues if clue != ruler.clue)
        if waiting == ruler.waiting:
            return hand
        # Its message changes anyway, so a fresh standing costs nothing.
        return hand.update(replace(ruler, waiting=waiting, standing=standing))
    if not clues:
        return hand
    # The oldest comes first, but what this player passed over goes behind what they did not.
    queue = [clue for clue in clues if clue not in hand.skipped]
    queue += [clue for clue in hand.skipped if clue in clues]
    ruler = Ruler(
        number=hand.dealt,
        clue=queue[0],
        waiting=tuple(clue for clue in clues if clue != queue[0]),
        standing=standing,
        swapped_ms=now_ms if swapped else None,
    )
    return hand.add(ruler, now_ms)
