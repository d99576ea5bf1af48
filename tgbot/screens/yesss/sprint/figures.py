"""The clock, the score and the pairs, as every sprint message writes them."""

from collections.abc import Sequence

from engine.yesss.pairs import NUMBERS, Pair
from engine.yesss.sprint.state import Fate
from engine.yesss.sprint.views import OpenClue
from tgbot.screens.language import Translator
from tgbot.screens.message import escape
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import object_label

MARKS = {
    Fate.RIGHT: "✅",
    Fate.WRONG: "❌",
    Fate.PAIR_GONE: "↩️",
    Fate.TAKEN_BACK: "↩️",
    Fate.UNANSWERED: "⌛",
}


def seconds(ms: int) -> int:
    """Rounded up, as a countdown does: it shows nought only when time is up."""
    return -(-ms // 1000)


def countdown(ms: int) -> str:
    return "{}:{:02}".format(*divmod(seconds(ms), 60))


def points(score: int) -> str:
    return str(score).replace("-", "−")


def clock_line(left_ms: int, score: int, t: Translator) -> str:
    return t("⏱ {time} left · Score: {score}", time=countdown(left_ms), score=points(score))


def bold(word: str) -> str:
    return f"<b>{escape(word)}</b>"


def spoken(clue: OpenClue, scene: Scene) -> str:
    return f"{bold(clue.word)} ({scene.name(clue.speaker)})"


def objects_line(board: Sequence[str]) -> str:
    """The board in one line, as the buttons name its objects."""
    return " ".join(object_label(board, number).replace(" ", "") for number in NUMBERS)


def pairs_line(pairs: Sequence[Pair], t: Translator) -> str:
    # As code, or phones would take the digits for a number to call.
    listed = "<code>" + " ".join(f"{a}{b}" for a, b in pairs) + "</code>"
    return t.plural("{n} pair left: {pairs}", "{n} pairs left: {pairs}", len(pairs), pairs=listed)
