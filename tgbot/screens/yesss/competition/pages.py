"""What a hand keeps under More: changing a vote, changing seats, and calling a foul."""

from functools import partial

from engine.yesss.competition.actions import ChangeSeat, Foul, KeepSeat, Move, Point, WithdrawCall
from engine.yesss.competition.views import Clue, PrivateView, RulerView
from tgbot.screens.hand import Prompt
from tgbot.screens.message import escape, in_rows, lines
from tgbot.screens.names import tidy_name
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import phrases
from tgbot.screens.yesss.parts import pair_label, ruler

SEAT, FOUL = "seat", "foul"
# Two buttons share a row on a phone.
_LABEL_LETTERS = 16


def pages(view: PrivateView, scene: Scene) -> list[Prompt]:
    found = [
        _change_vote(each, scene) for each in view.rulers if each.vote and not each.clue.reveal
    ]
    if view.may_change_seat:
        found.append(_seat(view, scene))
    # A foul takes two people to call.
    return found if scene.alone else [*found, _foul(view, scene)]


def seat_wish(view: PrivateView, scene: Scene) -> str:
    if view.seat_wish is None:
        return scene.t("🪑 You keep your seat.")
    return scene.t(
        "🪑 When this turn ends, you move to the left of {name} for 1 🧠.",
        name=scene.name(view.seat_wish),
    )


def _change_vote(each: RulerView, scene: Scene) -> Prompt:
    t, clue = scene.t, each.clue
    assert each.vote is not None
    text = lines(
        phrases.spoken(clue, scene),
        t("✔️ Your vote: <b>{pair}</b>", pair=pair_label(clue.objects, each.vote)),
        t("Until the reveal, you can tap two objects to change it."),
    )
    buttons = ruler(clue.objects, scene, partial(Point, clue.turn, clue.index))
    label = t("✏️ Change vote: {word}", word=_label(clue))
    return Prompt(phrases.prompt_key(Move.VOTE, clue), text, buttons, label=label)


def _seat(view: PrivateView, scene: Scene) -> Prompt:
    t = scene.t
    text = lines(
        t("🪑 <b>To the left of whom?</b>"),
        t("You move when this turn ends, for 1 🧠. With no brain then, you stay and pay nothing."),
        t("You now sit to the left of {name}.", name=scene.name(view.neighbours[-1]))
        if view.neighbours
        else None,
    )
    buttons = [scene.button(scene.name(p), ChangeSeat(view.turn, p)) for p in view.neighbours]
    buttons.append(scene.button(t("Keep my seat"), KeepSeat(view.turn)))
    return Prompt(SEAT, text, in_rows(buttons, 1), label=t("🪑 Change seat"))


def _foul(view: PrivateView, scene: Scene) -> Prompt:
    """Of the words that the reader has yet to vote on, it names only the one that is next."""
    t = scene.t
    unvoted = [r.clue for r in phrases.oldest_first(view.rulers) if phrases.owes_vote(r)]
    callable_ = [clue for clue in view.may_call if clue not in unvoted[1:]]
    calls = [scene.button(_label(c), Foul(c.turn, c.index)) for c in callable_]
    withdrawals = [
        [scene.button(t("↩️ Withdraw: {word}", word=_label(c)), WithdrawCall(c.turn, c.index))]
        for c in view.called
        if c.open_to_foul
    ]
    text = lines(
        t("🚩 <b>Which word breaks the rules?</b>") if calls else t("🚩 There is no word to call."),
        t("A word may not be a colour or a compound, or hint at the numbers."),
        t("If more than half of the other players call it, its pair scores nothing."),
    )
    return Prompt(FOUL, text, [*in_rows(calls, 2), *withdrawals], label=t("🚩 Foul"))


def _label(clue: Clue) -> str:
    return escape(tidy_name(clue.word or "", _LABEL_LETTERS))
