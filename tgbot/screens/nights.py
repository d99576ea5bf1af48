"""What a group is told of its game nights."""

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, lines
from tgbot.screens.moments import Detail, moment


def next_line(at_ms: int | None, t: Translator, zone: str | None = None) -> str | None:
    if at_ms is None:
        return None
    return t("🔁 Every week. Next: {time}", time=moment(at_ms, t.language, zone, Detail.DATE))


def stop_button(game: str, t: Translator, *, on_lobby: bool = False) -> Button:
    return Button(t("Stop the game night"), pack(Kind.NIGHT, game, "stop", *["lobby"] * on_lobby))


def coming(screens: AnyScreens, at_ms: int, t: Translator) -> Message:
    """Tells of a game night whose next lobby has not opened yet."""
    text = lines(_heading(screens, t), next_line(at_ms, t), t("Its lobby opens a day ahead."))
    return Message(text, [[stop_button(screens.game.key, t)]])


def crowded_out(screens: AnyScreens, at_ms: int, t: Translator) -> Message:
    text = t("Another game is in its way. It takes place only if that is over by then.")
    rows = [[stop_button(screens.game.key, t)]]
    return Message(lines(_heading(screens, t), next_line(at_ms, t), text), rows)


def stopped(screens: AnyScreens, t: Translator) -> Message:
    return Message(
        lines(_heading(screens, t), t("It is stopped. No more lobbies will open for it."))
    )


def given_up(screens: AnyScreens, t: Translator) -> Message:
    text = t("Too few came three times in a row, so I have stopped it. /play opens a new lobby.")
    return Message(lines(_heading(screens, t), text))


def _heading(screens: AnyScreens, t: Translator) -> str:
    return t("<b>{game}</b> · Game night", game=screens.title(t))
