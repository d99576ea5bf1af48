"""Being away by choice."""

from collections.abc import Sequence

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, lines, paragraphs


def away(headings: Sequence[str], t: Translator) -> Message:
    """Each heading names a game or a lobby."""
    text = paragraphs(
        t("💤 You are away. Nobody waits for you, and your seats and points are safe."),
        lines(*headings),
    )
    return Message(text, [[Button(t("I'm back"), pack(Kind.PROFILE, "-", "back"))]])


def back(t: Translator) -> Message:
    return Message(
        t("Welcome back! You are in all your games again, and your moves will come here.")
    )
