"""What both Yesss! modes show: the board, the ruler, and why a word or a pair is refused."""

from collections.abc import Callable, Sequence

from engine.game import Action
from engine.yesss.clues import MAX_LETTERS, WordFault
from engine.yesss.objects import emoji_of, name_of
from engine.yesss.pairs import NUMBERS, Pair, PairFault
from tgbot.screens.language import Translator
from tgbot.screens.message import Picture, Rows, escape, in_rows, lines
from tgbot.screens.scene import Scene
from tgbot.screens.yesss import recap
from tgbot.screens.yesss.board import draw_board
from tgbot.screens.yesss.wide import draw_wide_board

_WIDE = "wide"


def object_label(objects: Sequence[str], number: int) -> str:
    """`2 🎻`."""
    return f"{number} {emoji_of(objects[number - 1])}"


def pair_label(objects: Sequence[str], pair: Pair) -> str:
    """`2 🎻 + 4 🥁`."""
    return " + ".join(object_label(objects, number) for number in pair)


def wide_board(objects: Sequence[str], language: str) -> Picture:
    """The board with four objects above three, as on the ruler."""
    listed = _listed(objects, language)
    as_text = lines(" · ".join(listed[:4]), " · ".join(listed[4:]))
    return Picture(tuple(objects), language, as_text, kind=_WIDE)


def _listed(objects: Sequence[str], language: str) -> list[str]:
    return [
        f"{object_label(objects, number)} {escape(name_of(objects[number - 1], language))}"
        for number in NUMBERS
    ]


def draw(picture: Picture) -> bytes:
    if picture.kind == recap.KIND:
        return recap.draw_recap(picture)
    draw_objects = draw_wide_board if picture.kind == _WIDE else draw_board
    return draw_objects(picture.items, picture.language)


def ruler(objects: Sequence[str], scene: Scene, action_for: Callable[[int], Action]) -> Rows:
    """Seven buttons in two rows."""
    return in_rows([scene.button(object_label(objects, n), action_for(n)) for n in NUMBERS], 4)


def word_fault(fault: WordFault, t: Translator) -> str:
    match fault:
        case WordFault.NOT_TEXT:
            return t("A clue has to be a typed word. Type one word.")
        case WordFault.TWO_WORDS:
            return t("That is more than one word. Type a single word.")
        case WordFault.COMPOUND:
            return t("Joined words are not allowed. Type one simple word.")
        case WordFault.NUMBER:
            return t("A number could name the pair. Type a word about the pictures.")
        case WordFault.TWO_DIGITS:
            return t("Those digits could name the pair. Type a word about the pictures.")
        case WordFault.COLOUR:
            return t("Colours are not allowed. Type another word.")
        case WordFault.EMOJI:
            return t("Emoji are not allowed. Type a word in letters.")
        case WordFault.INVISIBLE:
            return t("That holds an invisible character. Type the word instead of pasting it.")
        case WordFault.TOO_LONG:
            return t.plural(
                "That is longer than {n} letter. Type a shorter word.",
                "That is longer than {n} letters. Type a shorter word.",
                MAX_LETTERS,
            )
        case WordFault.SYMBOL:
            return t("That holds a sign that words are not spelled with. Type the word alone.")


def pair_fault(fault: PairFault, t: Translator) -> str:
    match fault:
        case PairFault.SAME_NUMBER:
            return t("A pair is two different objects. Type two different numbers, like 2 4.")
        case PairFault.OUT_OF_RANGE:
            return t("The objects are numbered 1 to 7. Type two of those numbers, like 2 4.")
        case PairFault.NOT_TWO_NUMBERS:
            return t("A pair is exactly two objects. Type two numbers, like 2 4.")
