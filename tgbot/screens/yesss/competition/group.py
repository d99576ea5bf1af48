"""What the group sees of a turn: the board, the table, and a message for each word."""

from collections import Counter

from engine.table import Player
from engine.yesss.competition.actions import OpenMenu, WithdrawCall
from engine.yesss.competition.state import Ending, Topic
from engine.yesss.competition.views import Clue, PublicView, TurnView
from tgbot.screens.message import Button, Message, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import phrases
from tgbot.screens.yesss.parts import board_slot, pair_label


def group_slots(view: PublicView, scene: Scene) -> list[Slot]:
    slots, turn = [], view.turn
    if previous := view.previous:
        slots.append(_closed_table(previous, view.turns, scene))
        slots += _clues(previous, scene)
    if view.over:
        slots.append(_closed_table(turn, view.turns, scene))
    else:
        caption = phrases.heading(turn.number, view.turns, scene)
        slots += [board_slot(f"board.{turn.number}", turn.objects, caption, scene)]
        slots += [_table(view, scene)]
    return slots + _clues(turn, scene)


def _table(view: PublicView, scene: Scene) -> Slot:
    t, turn, table = scene.t, view.turn, view.table
    scores = {player: table.scores[player] for player in table.seats}
    face_up = _face_up(turn, scene)
    text = paragraphs(
        phrases.heading(turn.number, view.turns, scene),
        _recap(view.previous, scene) if view.previous else None,
        lines(t("🧠 <b>Brains</b>"), phrases.standings(scores, scene)),
        _seats(view, scene),
        lines(t("🎯 <b>Revealed this turn</b>"), *face_up) if face_up else None,
        t("The next turn starts when three players are here.") if turn.over else None,
        scene.waiting(phrases.move_name),
    )
    buttons = [Button(t("Play in private"), url=scene.bot_link)]
    if turn.number < view.turns and not turn.over:
        buttons.append(scene.button(t("🪑 Change seat"), OpenMenu(turn.number, Topic.SEAT)))
    return Slot(f"table.{turn.number}", Message(text, [buttons]), anchor=True)


def _closed_table(turn: TurnView, turns: int, scene: Scene) -> Slot:
    text = lines(phrases.heading(turn.number, turns, scene), *_face_up(turn, scene))
    return Slot(f"table.{turn.number}", Message(text), edit_only=True)


def _seats(view: PublicView, scene: Scene) -> str:
    t, turn, table = scene.t, view.turn, view.table
    joining = [player for player in table.here if player not in turn.players]
    return lines(
        None if turn.over else phrases.passing(turn.players, turn.leftwards, scene),
        *(phrases.seat_change(change, scene) for change in turn.moved),
        t("💤 Away: {names}", names=scene.listing(table.away)) if table.away else None,
        t("👋 Not in this turn: {names}", names=scene.listing(joining)) if joining else None,
    )


def _recap(turn: TurnView, scene: Scene) -> str:
    gains: Counter[Player] = Counter()
    for clue in turn.clues:
        gains.update(clue.reveal.gains if clue.reveal else {})
    gained = " · ".join(f"{scene.name(player)} +{n}" for player, n in gains.most_common())
    return lines(
        scene.t("⏪ <b>Last turn</b>"),
        *_face_up(turn, scene),
        gained or scene.t("Nobody scores."),
        *(phrases.seat_change(change, scene) for change in turn.moved),
    )


def _face_up(turn: TurnView, scene: Scene) -> list[str]:
    """A line for each revealed pair."""
    t, rows = scene.t, []
    for clue in turn.clues:
        reveal = clue.reveal
        if reveal is None or reveal.pair is None:
            continue
        word = f"<b>{phrases.word_of(clue)}</b>" if clue.word else t("no word")
        row = f"{pair_label(clue.objects, reveal.pair)} {word} · {scene.name(clue.speaker)}"
        if reveal.ending is Ending.FOUL:
            row += " 🚩"
        elif reveal.votes:
            row += f" · {len(reveal.right)}/{len(reveal.votes)} ✓"
        rows.append(row)
    return rows


def _clues(turn: TurnView, scene: Scene) -> list[Slot]:
    return [
        Slot(f"clue.{clue.turn}.{clue.index}", _clue(clue, scene))
        for clue in turn.clues
        if clue.word or (clue.reveal and clue.reveal.pair)
    ]


def _clue(clue: Clue, scene: Scene) -> Message:
    t = scene.t
    if clue.reveal:
        text = phrases.revealed(clue, clue.reveal, scene)
    else:
        text = lines(
            phrases.spoken(clue, scene),
            f"🎴 ? + ? · {phrases.origin(clue, scene)}",
            t("Which two objects? Vote in private, without conferring."),
        )
    if not clue.open_to_foul:
        return Message(text)
    buttons = [phrases.foul_button(clue, scene)]
    if clue.foul_calls:
        buttons.append(scene.button(t("↩️ Withdraw"), WithdrawCall(clue.turn, clue.index)))
        calls, needed = clue.foul_calls, clue.foul_calls_needed
        tally = t("🚩 Foul calls: {calls} of the {needed} needed", calls=calls, needed=needed)
        text = lines(text, tally)
    return Message(text, [buttons])
