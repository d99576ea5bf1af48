"""The table in a private chat: the board, the standings, `Change seat` and `Foul`."""

from engine.yesss.competition.actions import ChangeSeat, Foul, KeepSeat, OpenMenu, WithdrawCall
from engine.yesss.competition.state import Menu, Topic
from engine.yesss.competition.views import Clue, DeskView, PrivateView
from tgbot.screens.message import Message, Slot, escape, in_rows, lines, paragraphs
from tgbot.screens.names import tidy_name
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import phrases
from tgbot.screens.yesss.parts import board_slot

# Two buttons share a row on a phone.
_LABEL_LETTERS = 16


def desk_slots(desk: DeskView, view: PrivateView, scene: Scene) -> list[Slot]:
    t, heading = scene.t, phrases.heading(view.turn, view.turns, scene)
    scores = lines(t("🧠 <b>Brains before this turn</b>"), phrases.standings(desk.scores, scene))
    aim = t(
        "Each turn you pick two of these objects for a neighbour, give one word for the pair that "
        "you get, and guess the others' pairs. Most brains 🧠 wins."
    )
    text = paragraphs(
        heading,
        scores if view.turn > 1 else aim,
        lines(
            phrases.passing(desk.passing, desk.leftwards, scene),
            *(phrases.seat_change(change, scene) for change in desk.seat_changes),
        ),
    )
    buttons = [scene.button(t("🚩 Foul"), OpenMenu(view.turn, Topic.FOUL))]
    if desk.may_change_seat:
        buttons.insert(0, scene.button(t("🪑 Change seat"), OpenMenu(view.turn, Topic.SEAT)))
    return [
        board_slot(f"board.{view.turn}", desk.objects, heading, scene),
        Slot(f"desk.{view.turn}", Message(text, [buttons]), anchor=True),
    ]


def menu_slot(menu: Menu, view: PrivateView, scene: Scene) -> Slot:
    body = (_seat_menu if menu.topic is Topic.SEAT else _foul_menu)(menu, view, scene)
    text = lines(phrases.heading(view.turn, view.turns, scene), body.text)
    key = f"menu.{view.turn}.{menu.serial}"
    return Slot(key, Message(text, body.buttons), anchor=not menu.answered, edit_only=menu.answered)


def seat_wish(view: PrivateView, scene: Scene) -> str:
    if view.seat_wish is None:
        return scene.t("🪑 You keep your seat.")
    return scene.t(
        "🪑 When this turn ends, you move to the left of {name} for 1 🧠.",
        name=scene.name(view.seat_wish),
    )


def _seat_menu(menu: Menu, view: PrivateView, scene: Scene) -> Message:
    t = scene.t
    if menu.answered or not (view.desk and view.desk.may_change_seat):
        return Message(seat_wish(view, scene))
    text = lines(
        t("🪑 <b>To the left of whom?</b>"),
        t("You move when this turn ends, for 1 🧠. With no brain then, you stay and pay nothing."),
        t("You now sit to the left of {name}.", name=scene.name(view.neighbours[-1]))
        if view.neighbours
        else None,
    )
    buttons = [scene.button(scene.name(p), ChangeSeat(view.turn, p)) for p in view.neighbours]
    buttons.append(scene.button(t("Keep my seat"), KeepSeat(view.turn)))
    return Message(text, in_rows(buttons, 1))


def _foul_menu(menu: Menu, view: PrivateView, scene: Scene) -> Message:
    t = scene.t
    withdrawals = [
        [scene.button(t("↩️ Withdraw: {word}", word=_label(c)), WithdrawCall(c.turn, c.index))]
        for c in view.called
        if c.open_to_foul
    ]
    if menu.answered and not view.called:
        return Message(t("Your call is withdrawn."))
    if menu.answered:
        words = t.listing([f"<b>{phrases.word_of(clue)}</b>" for clue in view.called])
        return Message(t("🚩 Your foul calls: {words}", words=words), withdrawals)
    text = lines(
        t("🚩 <b>Which word breaks the rules?</b>"),
        t("A word may not be a colour or a compound, or hint at the numbers."),
        t("If more than half of the other players call it, its pair scores nothing."),
    )
    buttons = [scene.button(_label(c), Foul(c.turn, c.index)) for c in view.may_call]
    return Message(text, [*in_rows(buttons, 2), *withdrawals])


def _label(clue: Clue) -> str:
    return escape(tidy_name(clue.word or "", _LABEL_LETTERS))
