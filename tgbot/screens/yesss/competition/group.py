"""What the group sees of a turn: the board with its table, a post for each word, and the recap."""

from collections.abc import Iterator

from engine.yesss.competition.actions import OpenMenu, WithdrawCall
from engine.yesss.competition.state import Ending, Topic
from engine.yesss.competition.views import Clue, PublicView, TurnView
from tgbot.screens import standings
from tgbot.screens.message import Button, Message, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import crowd, phrases
from tgbot.screens.yesss.parts import pair_label, wide_board
from tgbot.screens.yesss.recap import RecapRow, can_draw, recap_picture

# A recap's caption tells of this many words, and of any that its picture cannot show.
_MOMENTS = 2


def group_slots(view: PublicView, scene: Scene) -> list[Slot]:
    slots = _ended_turn(view.previous, view, scene) if view.previous else []
    if view.turn.over:
        slots += _ended_turn(view.turn, view, scene)
    if not view.over:
        slots.append(_table(view, scene))
    return slots if view.turn.over else slots + _clues(view.turn, scene)


def _table(view: PublicView, scene: Scene) -> Slot:
    """Between two turns, a game that waits for players still needs a table to show."""
    t, turn, table = scene.t, view.turn, view.table
    scores = {player: table.scores[player] for player in table.seats}
    joining = [player for player in table.here if player not in turn.players]
    waiting = (
        t("⏳ Waiting for {names}", names=scene.listing(scene.awaited)) if scene.awaited else None
    )
    text = paragraphs(
        phrases.heading(turn.number, view.turns, scene),
        "🧠 " + standings.scores_line(scores, scene),
        lines(
            None if turn.over else phrases.direction(turn.leftwards, scene),
            t("💤 Away: {names}", names=scene.listing(table.away)) if table.away else None,
            t("👋 Not in this turn: {names}", names=scene.listing(joining)) if joining else None,
            t("The next turn starts when three players are here.") if turn.over else None,
            t("⏸ The game is paused.") if scene.paused else waiting,
        ),
    )
    buttons = [Button(t("Play in private"), url=scene.bot_link)]
    if turn.over:
        return Slot(f"wait.{turn.number}", Message(text), anchor=True, lazy=True)
    if turn.number < view.turns:
        buttons.append(scene.button(t("🪑 Change seat"), OpenMenu(turn.number, Topic.SEAT)))
    message = Message(text, [buttons], wide_board(turn.objects, t.language))
    return Slot(f"turn.{turn.number}", message, anchor=True, lazy=True)


def _ended_turn(turn: TurnView, view: PublicView, scene: Scene) -> list[Slot]:
    board = wide_board(turn.objects, scene.t.language)
    closed = Message(phrases.heading(turn.number, view.turns, scene), picture=board)
    slots = [Slot(f"turn.{turn.number}", closed, edit_only=True), *_clues(turn, scene)]
    played = [clue for clue in turn.clues if clue.reveal and clue.reveal.pair]
    if played:
        slots.append(Slot(f"recap.{turn.number}", _recap(turn, played, view, scene)))
    return slots


def _recap(turn: TurnView, played: list[Clue], view: PublicView, scene: Scene) -> Message:
    t = scene.t
    title = t("Turn {turn} of {turns}", turn=turn.number, turns=view.turns)
    text = paragraphs(
        "🧠 " + standings.scores_line(turn.closing_scores, scene) if turn.closing_scores else None,
        lines(*_moments(played, scene), *(phrases.seat_change(c, scene) for c in turn.moved)),
    )
    picture = recap_picture(title, list(map(_row, played)), t.language)
    return Message(text or scene.heading(title), picture=picture)


def _row(clue: Clue) -> RecapRow:
    reveal = clue.reveal
    assert reveal and reveal.pair
    first, second = (clue.objects[number - 1] for number in reveal.pair)
    right = len(reveal.right)
    is_foul = reveal.ending is Ending.FOUL
    return RecapRow((first, second), clue.word, right, len(reveal.votes) - right, is_foul)


def _moments(played: list[Clue], scene: Scene) -> Iterator[str]:
    t, told = scene.t, 0
    for clue in played:
        reveal = clue.reveal
        assert reveal and reveal.pair
        values = {"name": scene.name(clue.speaker), "word": phrases.word_of(clue)}
        voted = reveal.ending is Ending.VOTED and told < _MOMENTS
        if voted and not reveal.right:
            told += 1
            yield t("😈 Nobody found {name}’s <b>{word}</b>.", **values)
        elif voted and len(reveal.right) == len(reveal.votes) > 1:
            told += 1
            yield t("🎉 Everybody found {name}’s <b>{word}</b>.", **values)
        elif clue.word and not can_draw(clue.word):
            yield f"{pair_label(clue.objects, reveal.pair)} <b>{values['word']}</b>"


def _clues(turn: TurnView, scene: Scene) -> list[Slot]:
    return [
        Slot(f"clue.{clue.turn}.{clue.index}", _clue(clue, scene))
        for clue in turn.clues
        if clue.word or (clue.reveal and clue.reveal.pair)
    ]


def _clue(clue: Clue, scene: Scene) -> Message:
    t = scene.t
    if clue.reveal:
        text = lines(phrases.revealed(clue, clue.reveal, scene), crowd.count(clue, scene))
    else:
        text = lines(
            phrases.spoken(clue, scene),
            f"🎴 ? + ? · {phrases.origin(clue, scene)}",
            t("Which two? Tap them in secret, without conferring. Anybody may guess along."),
        )
    ruler = () if clue.reveal else crowd.ruler(clue, scene)
    if not clue.open_to_foul:
        return Message(text, ruler)
    buttons = [phrases.foul_button(clue, scene)]
    if clue.foul_calls:
        calls, needed = clue.foul_calls, clue.foul_calls_needed
        tally = t("🚩 Foul calls: {calls} of the {needed} needed", calls=calls, needed=needed)
        text = lines(text, tally)
        buttons.append(scene.button(t("↩️ Withdraw"), WithdrawCall(clue.turn, clue.index)))
    return Message(text, [*ruler, buttons])
