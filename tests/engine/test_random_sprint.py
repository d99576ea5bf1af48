from typing import ClassVar

from msgspec.structs import replace

from engine.yesss.pairs import ALL_PAIRS, NUMBERS
from engine.yesss.sprint.actions import Refused
from engine.yesss.sprint.state import Fate, Proposition
from tests.support.rules.random_play import RandomPlay
from tgbot.screens.game import Typed
from tgbot.screens.yesss.sprint import SprintScreens


class TestSprint(RandomPlay):
    screens = SprintScreens()
    typed: ClassVar[list[Typed]] = [
        *(Typed(f"{a}{b} AT&T") for a, b in ALL_PAIRS[::2]),
        *(Typed(f"moon {b}+{a}") for a, b in ALL_PAIRS[1::4]),
        *map(Typed, ["orchestra", "12", "2 4", "67", "22 moon", "24 red", "<b>", None]),
    ]

    def redraw(self, state, viewer, dice):
        """Other speakers' unrevealed pairs, and other players' drafts and taps."""
        clues = tuple(
            replace(clue, pair=dice.choice(state.pairs or ALL_PAIRS))
            if clue.speaker != viewer and clue.fate in (None, Fate.TAKEN_BACK)
            else clue
            for clue in state.clues
        )
        hands = {
            player: hand if player == viewer else redraw_hand(hand, dice)
            for player, hand in state.hands.items()
        }
        return replace(state, clues=clues, hands=hands)


def redraw_hand(hand, dice):
    for prompt in hand.prompts:
        prompt = replace(prompt, first_tap=dice.choice([None, *NUMBERS]))
        if isinstance(prompt, Proposition) and prompt.clue is None:
            prompt = replace(prompt, word=dice.choice(["sun", "sea"]))
        hand = hand.update(prompt)
    return replace(hand, slip=dice.choice([None, Refused.PAIR_IS_YOURS]))
