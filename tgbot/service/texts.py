"""Where a message that is not a command goes: to a prompt, a running sprint, or a question."""

from dataclasses import dataclass

from engine.game import Action, Refusal
from engine.table import Player
from tgbot.screens import hosting
from tgbot.screens.callbacks import Callback
from tgbot.screens.game import Opening, Reading, Typed
from tgbot.screens.message import Message, lines
from tgbot.screens.replies import Reply
from tgbot.service import decks, moves, people, questions, scheduling
from tgbot.service.desk import Desk, Refused, new_id
from tgbot.service.play import Play
from tgbot.service.requests import Said
from tgbot.store.documents import Asking, Draft, Phase, Profile, Question
from tgbot.typed.times import QuietFault, read_quiet, read_time
from tgbot.typed.zones import read_zone

DRAFTS_KEPT = 3
MOST_TARGETS = 12
# Stands for the match on the button that sends a draft to the open question.
QUESTION = "?"


@dataclass(frozen=True, slots=True)
class Fit:
    """A prompt that would take the text."""

    play: Play
    player: Player
    opening: Opening
    reading: Reading[Action]


async def in_group(desk: Desk, said: Said) -> None:
    """A player's reply to a game's message. The bot never talks back."""
    play, slot = await _replied_to(desk, said)
    if play and (player := play.seat_of(desk.user_id)) and play.match.paused_ms is None:
        reading = _read(play, player, slot, Typed(said.text, said.voice, in_group=True))
        if isinstance(reading, Reading):
            moves.make(play, player, reading.action)


async def in_private(desk: Desk, profile: Profile, said: Said, *, just_seated: bool) -> None:
    typed = Typed(said.text, said.voice)
    play, slot = await _replied_to(desk, said)
    if play and play.seat_of(profile.user_id) and play.match.id not in profile.match_ids:
        profile.match_ids.append(play.match.id)  # their profile was damaged, and made anew
    plays = [
        each
        for each in await desk.plays_of(profile)
        if each.match.phase is not Phase.LOBBY and each.seat_of(profile.user_id)
    ]
    if said.edited:
        if plays:
            desk.reply(Reply.EDIT_IGNORED)
        return
    if said.upload and profile.editing:
        await decks.preview_file(desk, profile, said.upload)
        return

    asking = questions.open_question(desk, profile)
    if slot == questions.SLOT and not play and asking and said.text:
        await _answer(desk, profile, asking, said.text)
    elif play in plays and play and _offer(desk, play, slot, typed):
        return
    else:
        # A reply to one game's message never lands in another without a confirming tap.
        timed = [each for each in plays if each.game.timed and play in (None, each)]
        if timed:
            newest = max(timed, key=lambda each: (each.playing, each.match.since_ms))
            if _offer(desk, newest, None, typed):
                return
        if not just_seated:
            await _sort_out(desk, profile, plays, typed, asking, replied=play is not None)


async def confirm(desk: Desk, profile: Profile, callback: Callback) -> None:
    draft = profile.drafts.get(callback.id)
    if draft is None:
        raise Refused(Reply.STALE_BUTTON)
    asking = questions.open_question(desk, profile)
    if not callback.arguments:
        desk.show(Message(Reply.IGNORED.say(desk.t)))
    elif callback.verb == QUESTION and asking and draft.text:
        await _answer(desk, profile, asking, draft.text)
    else:
        play = await desk.play(callback.verb)
        player = play.seat_of(profile.user_id) if play and play.state is not None else None
        if not play or not player:
            raise Refused(Reply.PROMPT_CLOSED)
        reading = _read(play, player, callback.argument, Typed(draft.text, draft.voice))
        if not isinstance(reading, Reading):
            desk.answer(reading or Reply.PROMPT_CLOSED.say(desk.t))
            return
        made, text = moves.make(play, player, reading.action)
        desk.answer(text)
        if not made:
            return
        desk.show(Message(text))
    del profile.drafts[callback.id]


async def _replied_to(desk: Desk, said: Said) -> tuple[Play | None, str | None]:
    if said.reply_to is None or desk.box is None:
        return None, None
    match_id, _, slot = (await desk.unit.slot_of(desk.box, said.reply_to) or "").rpartition(":")
    play = await desk.play(match_id) if match_id else None
    return (play if play and play.state is not None else None), slot


def _read(
    play: Play, player: Player, slot: str | None, typed: Typed
) -> Reading[Action] | str | None:
    return play.screens.read(play.view(player), slot, typed, play.scene(player))


def _offer(desk: Desk, play: Play, slot: str | None, typed: Typed) -> bool:
    """Give the text to one prompt. False if that has no use for it."""
    player = play.seat_of(desk.user_id)
    assert player is not None
    reading = _read(play, player, slot, typed)
    if isinstance(reading, Reading):
        _make(desk, play, player, reading.action)
    elif reading:
        desk.answer(reading)
    return reading is not None


def _make(desk: Desk, play: Play, player: Player, action: Action) -> None:
    made, text = moves.make(play, player, action)
    # Against the clock, an echo would spend the budget that the next prompt needs.
    if not (made and play.game.timed):
        desk.answer(text)


async def _sort_out(
    desk: Desk,
    profile: Profile,
    plays: list[Play],
    typed: Typed,
    asking: Asking | None,
    *,
    replied: bool,
) -> None:
    fits, hints, meant = _try_openings(profile, plays, typed)
    answers = bool(asking and typed.text and _could_answer(desk, profile, asking, typed.text))
    fresh = asking is not None and questions.is_fresh(desk, asking)
    if len(fits) == 1 and fits[0].reading.sure and meant == 1 and not replied:
        _make(desk, fits[0].play, fits[0].player, fits[0].reading.action)
    elif fits or (answers and not fresh):
        _ask_to_confirm(desk, profile, typed, fits, asking if answers else None)
    elif asking and fresh and typed.text and (answers or not hints):
        await _answer(desk, profile, asking, typed.text)
    elif hints:
        desk.answer(hints[0])
    else:
        desk.reply(Reply.NOTHING_TO_TYPE if profile.match_ids else Reply.IN_NO_GAME)


def _try_openings(
    profile: Profile, plays: list[Play], typed: Typed
) -> tuple[list[Fit], list[str], int]:
    """Also counts the prompts for which the text could be meant, though some would refuse it."""
    fits, hints, meant = [], [], 0
    for play in plays:
        player = play.seat_of(profile.user_id)
        assert player is not None
        view, scene = play.view(player), play.scene(player)
        for opening in play.screens.openings(view, scene):
            reading = play.screens.read(view, opening.slot, typed, scene)
            if isinstance(reading, Reading):
                meant += reading.sure
                step = play.game.apply(play.state, player, reading.action, play.game_ms)
                if not isinstance(step, Refusal):
                    fits.append(Fit(play, player, opening, reading))
                    continue
                reading = play.screens.refusal(step, scene)
            if reading:
                hints.append(lines(scene.heading(), reading) if len(plays) > 1 else reading)
    return fits, hints, meant


def _ask_to_confirm(
    desk: Desk, profile: Profile, typed: Typed, fits: list[Fit], asking: Asking | None
) -> None:
    several = len({fit.play.match.id for fit in fits}) > 1
    targets = [
        (
            hosting.target_label(fit.opening.label, fit.play.match.group_title if several else ""),
            fit.play.match.id,
            fit.opening.slot,
        )
        for fit in fits[:MOST_TARGETS]
    ]
    if asking:
        targets.append((hosting.question_label(asking.question, desk.t), QUESTION, "-"))
    draft_id = new_id()
    kept = list(profile.drafts.items())[1 - DRAFTS_KEPT :]
    profile.drafts = dict([*kept, (draft_id, Draft(typed.text, typed.voice))])
    desk.send(hosting.confirm_draft(draft_id, typed.text, targets, desk.t))


def _could_answer(desk: Desk, profile: Profile, asking: Asking, text: str) -> bool:
    match asking.question:
        case Question.ZONE:
            return bool(read_zone(text, desk.now_ms))
        case Question.QUIET:
            return read_quiet(text) is not QuietFault.UNREADABLE
        case Question.SCHEDULE:
            return bool(read_time(text, desk.now_ms, profile.hours.zone or "UTC"))
        case Question.CARDS:
            return questions.is_fresh(desk, asking) or "\n" in text


async def _answer(desk: Desk, profile: Profile, asking: Asking, text: str) -> None:
    match asking.question:
        case Question.ZONE:
            await people.answer_zone(desk, profile, text)
        case Question.QUIET:
            await people.answer_quiet(desk, profile, text)
        case Question.SCHEDULE:
            await scheduling.answer(desk, profile, asking.about, text)
        case Question.CARDS:
            await decks.preview_text(desk, profile, text)
