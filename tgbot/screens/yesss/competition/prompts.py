"""The private prompts: three tokens, a word, a ruler. Each one ends as its pair's reveal.

Another player's move changes a prompt only when it settles it, since every edit is a Bot API call.
"""

from functools import partial

from engine.yesss.competition.actions import Move, Pick, Point, ReturnToSender
from engine.yesss.competition.views import Clue, PickView, PrivateView, RulerView, WordView
from engine.yesss.objects import name_of
from engine.yesss.pairs import Pair
from tgbot.screens.message import Message, Rows, Slot, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import phrases
from tgbot.screens.yesss.parts import pair_label, ruler


def prompt_key(move: Move, clue: Clue) -> str:
    return f"{move}.{clue.turn}.{clue.index}"


def prompt_slots(turn: int, view: PrivateView, scene: Scene) -> list[Slot]:
    return [
        *(_pick(pick, view, scene) for pick in view.picks if pick.clue.turn == turn),
        *(_word(word, view, scene) for word in view.words if word.clue.turn == turn),
        *(_ruler(each, view, scene) for each in view.rulers if each.clue.turn == turn),
    ]


def _pick(pick: PickView, view: PrivateView, scene: Scene) -> Slot:
    t, clue = scene.t, pick.clue
    name = scene.name(clue.selector if clue.returned else clue.speaker)
    if pick.pair and (clue.returned or not clue.reveal):
        # The reveal of a returned pair goes to the prompt that asks for its word.
        pair = pair_label(clue.objects, pick.pair)
        if clue.at_random:
            text = t("🎲 No pick from you, so {name} gets {pair} at random.", name=name, pair=pair)
        else:
            text = t("✔️ Your pick for {name}: {pair}. Keep it secret.", name=name, pair=pair)
        return _settled(Move.PICK, clue, text, view, scene)
    if clue.reveal:
        return _settled(Move.PICK, clue, phrases.revealed(clue, clue.reveal, scene), view, scene)
    text = lines(
        t("🎴 <b>Pick a pair for {name}</b>, who must describe it in one word.", name=name),
        t("You gain 1 🧠 for each player who guesses wrong. But a hard pair may come back to you."),
    )
    buttons = [
        [scene.button(pair_label(clue.objects, pair), Pick(clue.turn, clue.index, token))]
        for token, pair in enumerate(pick.tokens)
    ]
    return _owed(Move.PICK, clue, text, buttons, view, scene)


def _word(word: WordView, view: PrivateView, scene: Scene) -> Slot:
    t, clue = scene.t, word.clue
    pair = pair_label(clue.objects, word.pair)
    if clue.reveal:
        return _settled(Move.WORD, clue, phrases.revealed(clue, clue.reveal, scene), view, scene)
    if clue.speaker != view.player:
        text = t(
            "↩️ {pair} goes back to {name}. You do not vote on it, and gain 1 🧠 for each wrong "
            "vote.",
            pair=pair,
            name=scene.name(clue.speaker),
        )
        return _settled(Move.WORD, clue, text, view, scene)
    if clue.word:
        text = t(
            "✔️ Your word for {pair} is <b>{word}</b>. No hints while the others vote!",
            pair=pair,
            word=phrases.word_of(clue),
        )
        return _settled(Move.WORD, clue, text, view, scene)
    text = paragraphs(
        lines(_arrival(clue, scene), f"<b>{pair}</b> ({_names(clue, word.pair, scene)})"),
        lines(
            t("✍️ <b>Reply with one word</b> that points to both pictures."),
            t("No colours, no compounds, no hints at the numbers."),
            _stakes(word, scene),
        ),
    )
    back = scene.button(t("↩️ Return to sender"), ReturnToSender(clue.turn, clue.index))
    return _owed(Move.WORD, clue, text, [[back]] if word.may_return else (), view, scene)


def _arrival(clue: Clue, scene: Scene) -> str:
    t, name = scene.t, scene.name(clue.selector)
    if clue.returned:
        return t("↩️ {name} sends your pair back. Now it is yours to play:", name=name)
    if clue.at_random:
        return t("🎲 Your secret pair, drawn at random:")
    return t("🎴 Your secret pair, from {name}:", name=name)


def _stakes(word: WordView, scene: Scene) -> str:
    t, name = scene.t, scene.name(word.clue.selector)
    if not (word.may_return or word.clue.returned):
        return t("You gain 1 🧠 for each right vote.")
    stakes = t("You gain 1 🧠 for each right vote, and {name} for each wrong one.", name=name)
    if word.clue.returned:
        return lines(stakes, t("With no word in time, every voter counts as wrong."))
    return lines(stakes, t("Too hard? Return it, and the two of you swap roles."))


def _names(clue: Clue, pair: Pair, scene: Scene) -> str:
    return escape(", ".join(name_of(clue.objects[n - 1], scene.group_language) for n in pair))


def _ruler(each: RulerView, view: PrivateView, scene: Scene) -> Slot:
    t, clue = scene.t, each.clue
    if clue.reveal:
        return _settled(Move.VOTE, clue, phrases.revealed(clue, clue.reveal, scene), view, scene)
    spoken = phrases.spoken(clue, scene)
    if each.abstained:
        text = lines(
            spoken, t("💤 No vote from you in time. It counts as neither right nor wrong.")
        )
        return _settled(Move.VOTE, clue, text, view, scene)
    buttons = [
        *ruler(clue.objects, scene, partial(Point, clue.turn, clue.index)),
        [phrases.foul_button(clue, scene)],
    ]
    if each.vote:
        text = paragraphs(
            lines(phrases.heading(clue.turn, view.turns, scene), spoken),
            lines(
                t("✔️ Your vote: <b>{pair}</b>", pair=pair_label(clue.objects, each.vote)),
                t("Until the reveal, you can tap two objects to change it."),
            ),
        )
        return Slot(prompt_key(Move.VOTE, clue), Message(text, buttons))
    face_up = ", ".join(pair_label(clue.objects, pair) for pair in each.face_up)
    ask = lines(
        t("<b>Which two objects?</b> Tap both, or type their numbers. No conferring!"),
        t("A right vote gains you 1 🧠."),
        t("Already revealed: {pairs}", pairs=face_up) if face_up else None,
    )
    return _owed(Move.VOTE, clue, paragraphs(spoken, ask), buttons, view, scene)


def _owed(
    move: Move, clue: Clue, text: str, buttons: Rows, view: PrivateView, scene: Scene
) -> Slot:
    move_id = move.id(clue.turn, clue.index, view.player)
    text = lines(phrases.heading(clue.turn, view.turns, scene), text, scene.until(move_id))
    return Slot(prompt_key(move, clue), Message(text, buttons), move=move_id)


def _settled(move: Move, clue: Clue, text: str, view: PrivateView, scene: Scene) -> Slot:
    text = lines(phrases.heading(clue.turn, view.turns, scene), text)
    return Slot(prompt_key(move, clue), Message(text), edit_only=True)
