"""The group: a table for each round, a post for each card, and a recap when its story ends."""

from engine.table import Player, Presence
from engine.yeahnope.state import Ending, Kind, Phase
from engine.yeahnope.views import PublicView, StoryView, TieView
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, Rows, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces


def move_name(kind: str, t: Translator) -> str:
    match Kind(kind):
        case Kind.CARD:
            return t("a card")
        case Kind.TILE:
            return t("a tile")
        case Kind.CHIP:
            return t("an in-or-out choice")
        case Kind.ANSWER:
            return t("an answer")
        case Kind.STORY:
            return t("a story")
        case Kind.VOTE:
            return t("a vote")


def slots(view: PublicView, scene: Scene) -> list[Slot]:
    result = []
    if view.last_round:
        text = paragraphs(
            _round_over(view.round - 1, view, scene), pieces.standings(view.last_round, scene, {})
        )
        result.append(Slot(f"round.{view.round - 1}", Message(text), edit_only=True))
    # What has ended comes before what begins.
    result += [
        slot for story in view.stories if story.finale for slot in _ended(story, view, scene)
    ]
    result.append(_round(view, scene))
    result += [_story(story, view, scene) for story in view.stories if not story.finale]
    if view.tie:
        result.append(_tie(view.tie, view.winners is not None, scene))
    return result


def absences(view: PublicView, scene: Scene) -> dict[Player, str]:
    t, table = scene.t, view.table
    notes = {Presence.AWAY: t("(away)"), Presence.GONE: t("(left the game)")}
    return {p: notes[table.presence(p)] for p in table.scores if p not in table.here}


def _round_over(number: int, view: PublicView, scene: Scene) -> str:
    t = scene.t
    return scene.heading(t("After round {round} of {rounds}", round=number, rounds=view.rounds))


def _round(view: PublicView, scene: Scene) -> Slot:
    t, key = scene.t, f"round.{view.round}"
    scores = pieces.standings(view.table.scores, scene, absences(view, scene))
    if view.tie or view.winners is not None:
        text = paragraphs(_round_over(view.round, view, scene), scores)
        return Slot(key, Message(text), edit_only=True)
    # One at a time, the story says who is awaited, so that a move edits one message and not two.
    in_story = not view.side_by_side and any(story.finale is None for story in view.stories)
    text = paragraphs(
        scene.heading(t("Round {round} of {rounds}", round=view.round, rounds=view.rounds)),
        scores,
        _storytellers(view, scene),
        None if in_story else _waiting(scene),
    )
    # When only a reveal is awaited, the next edit is moments away.
    brief = not (in_story or scene.deadlines or scene.paused or view.stalled)
    return Slot(key, Message(text), anchor=True, fleeting=brief, lazy=True)


def _waiting(scene: Scene) -> str | None:
    if scene.paused:
        return scene.t("⏸ The game is paused.")
    names = scene.listing(scene.awaited) if scene.awaited else None
    return names and scene.t("⏳ Waiting for {names}", names=names)


def _storytellers(view: PublicView, scene: Scene) -> str:
    t = scene.t
    if view.stalled:
        return t("The next story needs three players. Anybody can /join.")
    rows = []
    if view.side_by_side and view.choosing:
        rows.append(t("Everybody tells a story this round. Choose your card in private."))
    elif view.choosing:
        name = scene.name(view.choosing[0])
        rows.append(t("{name} tells next, and is choosing a card in private.", name=name))
    if view.queue:
        rows.append(t("Still to tell: {names}.", names=scene.listing(view.queue)))
    if view.skipped:
        rows.append(t("No card this round: {names}.", names=scene.listing(view.skipped)))
    return lines(*rows)


def card_key(story: int) -> str:
    return f"story.{story}"


def _ended(story: StoryView, view: PublicView, scene: Scene) -> list[Slot]:
    t, layout, finale = scene.t, story.layout, story.finale
    assert finale is not None
    key = card_key(layout.number)
    card = Slot(key, Message(pieces.title(layout, scene)), edit_only=True)
    invitation = None
    if finale.ending.played_out:
        name = scene.name(layout.storyteller)
        invitation = t("🎤 {name}, what happened? Reply here, or tell me in private.", name=name)
    recap = Message(paragraphs(pieces.ended(layout, finale, scene), invitation), reply_to=key)
    # The view of a finished game holds all its stories, and their recaps were posted long ago.
    begun = any(other.round == view.round for other in view.stories)
    is_old = story.round < view.round - (not begun) or finale.ending is Ending.STOPPED
    return [card, Slot(f"end.{layout.number}", recap, edit_only=is_old)]


def _story(story: StoryView, view: PublicView, scene: Scene) -> Slot:
    key = card_key(story.layout.number)
    message = _picking(story, scene) if story.phase is Phase.PICKING else _answering(story, scene)
    if not view.side_by_side:
        message = Message(paragraphs(message.text, _waiting(scene)), message.buttons)
    return Slot(key, message, anchor=True, fleeting=story.phase is Phase.SUSPENSE, lazy=True)


def _picking(story: StoryView, scene: Scene) -> Message:
    t, layout = scene.t, story.layout
    name = scene.name(layout.storyteller)
    if layout.yeahs:
        task = t(
            "<b>YEAH!</b> Pick another tile to stay in, or go OUT. Each tile counts by itself."
        )
    else:
        task = pieces.first_task(layout, scene)
    ahead = t("🔒 All answers are sealed, so there is no need to wait for {name}.", name=name)
    text = paragraphs(
        pieces.so_far(layout, scene),
        lines(task, ahead if story.answered_ahead else None),
        pieces.backers(layout, story.picks, scene),
        _chips(story, scene),
    )
    return Message(text, [*pieces.tile_buttons(layout, scene), *pieces.out_row(layout, scene)])


def _answering(story: StoryView, scene: Scene) -> Message:
    t, layout = scene.t, story.layout
    if story.phase is Phase.SUSPENSE:
        status = pieces.suspense(scene)
    elif story.sealed:
        status = t("🔒 The answer is sealed until everybody has decided: in or out?")
    else:
        status = t("{name} answers in private: YEAH or NOPE?", name=scene.name(layout.storyteller))
    stay: Rows = [[pieces.stay_button(layout, scene)]] if layout.yeahs else []
    text = paragraphs(pieces.in_question(layout, scene), status, _chips(story, scene))
    return Message(text, [*stay, *pieces.out_row(layout, scene)])


def _chips(story: StoryView, scene: Scene) -> str:
    t = scene.t
    deciding = story.undecided if story.layout.yeahs else ()
    inside = [guesser for guesser in story.inside if guesser not in deciding]
    out = ", ".join(f"{scene.name(guesser)} +{n}" for guesser, n in story.points.items())
    return lines(
        t("🟢 In: {names}", names=scene.listing(inside)) if inside else None,
        t("🤔 Deciding: {names}", names=scene.listing(deciding)) if deciding else None,
        t("⚪ Out: {names}", names=out) if out else None,
    )


def _tie(tie: TieView, over: bool, scene: Scene) -> Slot:
    t = scene.t
    heading = scene.heading(t("Tie-break"))
    if over:
        text = paragraphs(heading, t("The tie-break is over."))
        return Slot("tie", Message(text), edit_only=True)
    level = t("{names} are level, so the best story wins.", names=scene.listing(tie.tied))
    if tie.voting:
        task = t("The vote is private, with no conferring.")
    else:
        task = t("First they may tell any story still untold. Then comes a vote.")
    text = paragraphs(heading, lines(level, task), _waiting(scene))
    return Slot("tie", Message(text), anchor=True, lazy=True)
