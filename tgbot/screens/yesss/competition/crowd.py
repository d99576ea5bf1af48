"""The crowd's ruler, its toasts, and its lines in a reveal and in the result."""

from engine.crowd import Guess
from engine.yesss.competition.actions import Point
from engine.yesss.competition.crowd import riddle_id
from engine.yesss.competition.views import Clue, PublicView
from engine.yesss.pairs import NUMBERS, pair_of
from tgbot.screens.callbacks import pack_open_action
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Rows, in_rows, lines
from tgbot.screens.names import onlooker_labels
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition.phrases import word_of
from tgbot.screens.yesss.parts import object_label, pair_label

_MOST_NAMED = 3


def ruler(clue: Clue, scene: Scene) -> Rows:
    buttons = [
        Button(
            object_label(clue.objects, number),
            pack_open_action(scene.match_id, Point(clue.turn, clue.index, number)),
        )
        for number in NUMBERS
    ]
    return in_rows(buttons, 4)


def toast(tap: Point, guess: Guess, view: PublicView, t: Translator) -> str:
    clue = next(clue for clue in view.turn.clues if clue.index == tap.index)
    label = object_label(clue.objects, tap.number)
    if guess.begun:
        return t("{object} and…? Tap the second object.", object=label)
    if guess.begun_ms is not None:
        return t("{object} taken back. Tap two objects.", object=label)
    return t(
        "Your secret guess on {word}: {pair}. Just for fun!",
        word=word_of(clue),
        pair=pair_label(clue.objects, pair_of(*guess.answer)),
    )


def count(clue: Clue, scene: Scene) -> str | None:
    counted = scene.crowd.counts.get(riddle_id(clue.turn, clue.index))
    if counted is None or not counted.guessed:
        return None
    return scene.t(
        "👥 In the crowd, {found} of {guessed} found it.",
        found=counted.found,
        guessed=counted.guessed,
    )


def best(scene: Scene) -> str | None:
    t, report = scene.t, scene.crowd
    if not report.best:
        return None
    names = onlooker_labels(report.best[:_MOST_NAMED], scene.names.values(), t)
    if others := len(report.best) - len(names):
        names.append(t("{count} more", count=others))
    return lines(
        t("👥 <b>Best of the crowd</b>: {names}", names=t.listing(names)),
        t("Pairs found: {count}", count=report.most_found),
    )
