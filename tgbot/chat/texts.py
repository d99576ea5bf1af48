"""Where a message that is not a command goes: to a prompt, a running sprint, or a question."""

from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

from engine.game import Action, Refusal
from engine.table import Player
from tgbot.chat import decks, history, moves, people, questions, scheduling
from tgbot.chat.buttons import QUESTION, UseDraft
from tgbot.chat.entries import QUESTION_SLOT
from tgbot.chat.exchange import Exchange
from tgbot.requests import Said
from tgbot.screens import hosting
from tgbot.screens.game import Opening, Reading, Typed
from tgbot.screens.message import Message, lines
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Asking, Draft, Profile, Question
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import new_id
from tgbot.store import keys
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet
from tgbot.typed.zones import read_zone

DRAFTS_KEPT = 3
# Three for each game that a person can be in. Telegram refuses a keyboard of over about 10 kB.
MOST_TARGETS = 60


@dataclass(frozen=True, slots=True)
class Fit:
    """A prompt that would take the text."""

    table: OpenMatch
    opening: Opening
    reading: Reading[Action]


async def in_group(x: Exchange, said: Said) -> None:
    """A player's reply to a game's message. The bot never talks back."""
    table, slot = await _replied_to(x, said)
    if table and (player := table.roster.seat_of(x.user_id)):
        reading = _read(x, table, player, slot, Typed(said.text, said.voice, in_group=True))
        if isinstance(reading, Reading):
            await moves.make(x, table, reading.action)


async def in_private(x: Exchange, said: Said, *, just_seated: bool) -> None:
    profile, typed = await x.session.profile(), Typed(said.text, said.voice)
    table, slot = await _replied_to(x, said)
    if table and table.roster.seat_of(profile.user_id) and table.id not in profile.match_ids:
        profile.match_ids.append(table.id)  # Their profile was damaged, and made anew.
    tables = [
        each
        for each in await x.session.matches_of(profile)
        if each.state is not None and each.roster.seat_of(profile.user_id)
    ]
    if said.edited:
        if tables:
            x.reply(Reply.EDIT_IGNORED)
        return
    if said.upload and profile.editing:
        await decks.preview_file(x, profile, said.upload)
        return
    asking = profile.open_question(x.now_ms)
    if slot == QUESTION_SLOT and not table and asking and said.text:
        await _answer(x, profile, asking, said.text)
    elif table in tables and table and await _offer(x, table, slot, typed):
        return
    else:
        # A reply to one game's message never lands in another without a confirming tap.
        greedy = [each for each in tables if each.policies.takes_all_text and table in (None, each)]
        if greedy:
            newest = max(greedy, key=lambda each: (each.playing, each.life.since_ms))
            if await _offer(x, newest, None, typed):
                return
        if not just_seated:
            await _sort_out(x, profile, tables, typed, asking, replied=table is not None)


async def confirm(x: Exchange, use: UseDraft) -> None:
    profile = await x.session.profile()
    draft, asking = profile.drafts.get(use.draft_id), profile.open_question(x.now_ms)
    if draft is None:
        raise Refused(Why.STALE_BUTTON)
    if use.target is None:
        x.show(Message(Reply.IGNORED.say(x.t)))
    elif use.target == QUESTION and asking and draft.text:
        await _answer(x, profile, asking, draft.text)
    else:
        table = await x.session.open(use.target)
        player = table.roster.seat_of(x.user_id) if table and table.state is not None else None
        typed = Typed(draft.text, draft.voice)
        reading = _read(x, table, player, use.slot, typed) if table and player else None
        if not (table and isinstance(reading, Reading)):
            x.answer(reading if isinstance(reading, str) else Reply.PROMPT_CLOSED.say(x.t))
            return
        text = await moves.make(x, table, reading.action)
        x.answer(text)
        x.show(Message(text))
    del profile.drafts[use.draft_id]


async def _replied_to(x: Exchange, said: Said) -> tuple[OpenMatch | None, str | None]:
    found = (await history.read(x)).slot_of(said.reply_to) if said.reply_to else None
    subject, slot = found or (keys.REPLIES, None)
    table = None if subject == keys.REPLIES else await x.session.open(subject)
    return (table if table and table.state is not None else None), slot


def _read(
    x: Exchange, table: OpenMatch, player: Player, slot: str | None, typed: Typed
) -> Reading[Action] | str | None:
    return x.screens(table).read(table.view(player), slot, typed, x.scene(table, player))


async def _offer(x: Exchange, table: OpenMatch, slot: str | None, typed: Typed) -> bool:
    """Give the text to one prompt. False if that has no use for it."""
    player = table.roster.seat_of(x.user_id)
    assert player is not None
    reading = _read(x, table, player, slot, typed)
    if isinstance(reading, Reading):
        await _make(x, table, reading.action)
    elif reading:
        x.hint(table, reading)
    return reading is not None


async def _make(x: Exchange, table: OpenMatch, action: Action) -> None:
    text = await moves.make(x, table, action)
    # Against the clock, an echo would spend the budget that the next prompt needs.
    if not table.policies.one_clock:
        x.answer(text)


async def _sort_out(
    x: Exchange,
    profile: Profile,
    tables: list[OpenMatch],
    typed: Typed,
    asking: Asking | None,
    *,
    replied: bool,
) -> None:
    fits, hints, meant = _try_openings(x, tables, typed)
    answers = bool(asking and typed.text and _could_answer(x, profile, asking, typed.text))
    fresh = asking is not None and questions.is_fresh(x, asking)
    if len(fits) == 1 and fits[0].reading.sure and meant == 1 and not replied:
        await _make(x, fits[0].table, fits[0].reading.action)
    elif fits or (answers and not fresh):
        _ask_to_confirm(x, profile, typed, fits, asking if answers else None)
    elif asking and fresh and typed.text and (answers or not hints):
        await _answer(x, profile, asking, typed.text)
    elif hints:
        x.answer(hints[0])
    else:
        playing = await x.session.matches_of(profile)
        x.reply(Reply.NOTHING_TO_TYPE if playing else Reply.IN_NO_GAME)


def _try_openings(
    x: Exchange, tables: list[OpenMatch], typed: Typed
) -> tuple[list[Fit], list[str], int]:
    """Also counts the prompts for which the text could be meant, though some would refuse it."""
    fits, hints, meant = [], [], 0
    for table in tables:
        player = table.roster.seat_of(x.user_id)
        assert player is not None
        screens, view, scene = x.screens(table), table.view(player), x.scene(table, player)
        for opening in screens.openings(view, scene):
            reading = screens.read(view, opening.slot, typed, scene)
            if isinstance(reading, Reading):
                meant += reading.sure
                step = table.game.apply(table.state, player, reading.action, table.game_ms)
                if not isinstance(step, Refusal):
                    fits.append(Fit(table, opening, reading))
                    continue
                reading = screens.refusal(step, scene)
            if reading:
                hints.append(lines(scene.heading(), reading) if len(tables) > 1 else reading)
    return fits, hints, meant


def _ask_to_confirm(
    x: Exchange, profile: Profile, typed: Typed, fits: list[Fit], asking: Asking | None
) -> None:
    by_match = [list(own) for _, own in groupby(fits, lambda fit: fit.table.id)]
    # Where not all fit, every game still gets its first prompts.
    shown = [fit for fit in chain(*zip_longest(*by_match)) if fit][:MOST_TARGETS]
    targets = [
        (
            hosting.target_label(fit.opening.label, fit.table.venue.title * (len(by_match) > 1)),
            fit.table.id,
            fit.opening.slot,
        )
        for fit in fits
        if fit in shown
    ]
    if asking:
        targets.append((hosting.question_label(asking.question, x.t), QUESTION, "-"))
    draft_id = new_id()
    kept = list(profile.drafts.items())[1 - DRAFTS_KEPT :]
    profile.drafts = dict([*kept, (draft_id, Draft(typed.text, typed.voice))])
    x.send(hosting.confirm_draft(draft_id, typed.text, targets, x.t))


def _could_answer(x: Exchange, profile: Profile, asking: Asking, text: str) -> bool:
    match asking.question:
        case Question.ZONE:
            return bool(read_zone(text, x.now_ms))
        case Question.QUIET:
            return read_quiet(text) is not QuietFault.UNREADABLE or bool(quiet_choices(text))
        case Question.SCHEDULE:
            return scheduling.could_answer(x, profile, text)
        case Question.CARDS:
            return questions.is_fresh(x, asking) or "\n" in text


async def _answer(x: Exchange, profile: Profile, asking: Asking, text: str) -> None:
    match asking.question:
        case Question.ZONE:
            await people.answer_zone(x, profile, text)
        case Question.QUIET:
            await people.answer_quiet(x, profile, text)
        case Question.SCHEDULE:
            await scheduling.answer(x, profile, asking.about, text)
        case Question.CARDS:
            await decks.preview_text(x, profile, text)
