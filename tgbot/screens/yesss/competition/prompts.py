"""A player's hand: the pick, the word and the votes that they owe, in that order."""

from functools import partial

from engine.yesss.competition.actions import Move, Pick, Point, ReturnToSender
from engine.yesss.competition.views import Clue, PickView, PrivateView, RulerView, WordView
from engine.yesss.objects import name_of
from tgbot.screens import standings
from tgbot.screens.hand import Hand, Prompt
from tgbot.screens.message import Rows, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import pages, phrases
from tgbot.screens.yesss.parts import pair_label, ruler, wide_board


def hand(view: PrivateView, scene: Scene) -> Hand:
    t, owed = scene.t, {deadline.move for deadline in scene.deadlines}
    prompts = [
        *(_pick(pick, view, scene) for pick in view.picks if pick.tokens),
        *(_word(word, view, scene) for word in view.words if phrases.owes_word(word, view)),
        *(
            _vote(each, view, scene)
            for each in phrases.oldest_first(view.rulers)
            if phrases.owes_vote(each)
        ),
    ]
    scores = lines("🧠 " + standings.scores_line(view.scores, scene))
    passing = phrases.passing(view.passing, view.leftwards, scene) if view.passing else None
    return Hand(
        detail=t("Turn {turn} of {turns}", turn=view.turn, turns=view.turns),
        prompts=[prompt for prompt in prompts if prompt.move in owed],
        idle=_done(view, scene),
        idle_confirms=True,
        standing=standings.standing("🧠", view.scores, scene),
        scores=paragraphs(scores, passing),
        pages=pages.pages(view, scene),
        picture=wide_board(view.objects, t.language),
    )


def _pick(pick: PickView, view: PrivateView, scene: Scene) -> Prompt:
    t, clue = scene.t, pick.clue
    name = scene.name(clue.speaker)
    lesson = t(
        "{name} must make the others find both objects with one word. Each wrong guess earns you "
        "1 🧠, and most brains wins. But too hard a pair may come back to you.",
        name=name,
    )
    buttons = [
        [scene.button(pair_label(clue.objects, pair), Pick(clue.turn, clue.index, token))]
        for token, pair in enumerate(pick.tokens)
    ]
    text = t("🎴 <b>Pick a pair for {name}</b> to describe.", name=name)
    return _prompt(Move.PICK, clue, view, text, buttons, lesson)


def _word(word: WordView, view: PrivateView, scene: Scene) -> Prompt:
    t, clue = scene.t, word.clue
    names = ", ".join(name_of(clue.objects[n - 1], t.language) for n in word.pair)
    pair = f"<b>{pair_label(clue.objects, word.pair)}</b> ({escape(names)})"
    sender = scene.name(clue.selector)
    if clue.returned:
        arrival = t("↩️ {name} sends your pair back: {pair}", name=sender, pair=pair)
    elif clue.at_random:
        arrival = t("🎲 Your pair, drawn at random: {pair}", pair=pair)
    else:
        arrival = t("🎴 From {name}: {pair}", name=sender, pair=pair)
    text = lines(arrival, t("✍️ <b>Reply with one word</b> for both."))
    lesson = " ".join(
        (t("No colours, no compounds, no hints at the numbers."), *_stakes(word, scene))
    )
    back = scene.button(t("↩️ Return to sender"), ReturnToSender(clue.turn, clue.index))
    return _prompt(Move.WORD, clue, view, text, [[back]] if word.may_return else (), lesson)


def _stakes(word: WordView, scene: Scene) -> tuple[str, ...]:
    t, name = scene.t, scene.name(word.clue.selector)
    if not (word.may_return or word.clue.returned):
        return (t("You gain 1 🧠 for each right vote."),)
    stakes = t("You gain 1 🧠 for each right vote, and {name} for each wrong one.", name=name)
    if word.clue.returned and scene.alone:
        return (stakes,)
    if word.clue.returned:
        return stakes, t("With no word in time, every voter counts as wrong.")
    return stakes, t("Too hard? Return it, and the two of you swap roles.")


def _vote(each: RulerView, view: PrivateView, scene: Scene) -> Prompt:
    t, clue = scene.t, each.clue
    name, word = scene.name(clue.speaker), phrases.word_of(clue)
    face_up = ", ".join(pair_label(clue.objects, pair) for pair in each.face_up)
    text = lines(
        t("💬 {name} says <b>{word}</b>. Which two?", name=name, word=word),
        t("Already revealed: {pairs}", pairs=face_up) if face_up else None,
    )
    lesson = t(
        "Tap both objects, or type their numbers, and don't confer. If you are right, you and "
        "{name} gain 1 🧠 each.",
        name=name,
    )
    buttons = ruler(clue.objects, scene, partial(Point, clue.turn, clue.index))
    return _prompt(Move.VOTE, clue, view, text, buttons, lesson)


def _prompt(
    move: Move, clue: Clue, view: PrivateView, text: str, buttons: Rows, lesson: str
) -> Prompt:
    move_id = move.id(clue.turn, clue.index, view.player)
    return Prompt(phrases.prompt_key(move, clue), text, buttons, move_id, lesson)


def _done(view: PrivateView, scene: Scene) -> str | None:
    """What the reader has done in this turn that is not revealed yet."""
    t, rows = scene.t, []
    for pick in view.picks:
        clue = pick.clue
        if pick.pair and not (clue.reveal or clue.returned or clue.word or clue.at_random):
            pair, name = pair_label(clue.objects, pick.pair), scene.name(clue.speaker)
            rows.append(t("✔️ Your pick for {name}: {pair}. Keep it secret.", name=name, pair=pair))
    for word in (word for word in view.words if not word.clue.reveal):
        clue, pair = word.clue, pair_label(word.clue.objects, word.pair)
        if clue.speaker != view.player:
            rows.append(
                t("↩️ You sent {pair} back to {name}.", pair=pair, name=scene.name(clue.speaker))
            )
        elif clue.word:
            rows.append(
                t("✔️ Your word for {pair} is <b>{word}</b>.", pair=pair, word=phrases.word_of(clue))
            )
    for each in phrases.oldest_first(view.rulers):
        if each.vote and not each.clue.reveal:
            pair, said = pair_label(each.clue.objects, each.vote), phrases.word_of(each.clue)
            rows.append(t("✔️ Your vote on <b>{word}</b>: {pair}", word=said, pair=pair))
    if view.seat_wish is not None:
        rows.append(pages.seat_wish(view, scene))
    return lines(*rows) or None
