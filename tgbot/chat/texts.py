"""Where a message that is not a command goes.

A reply goes to the prompt that it replies to, and other text to a running sprint. What the chat's
last message asks for is taken at once, if it cannot be small talk. All else is shown back for a
confirming tap, so that nothing is published, scored or saved by a guess.
"""

from dataclasses import dataclass

from engine.game import Action, Refusal
from tgbot.chat import answers, decks, drafts, history, moves, people
from tgbot.chat.entries import Acted
from tgbot.chat.exchange import Exchange
from tgbot.chat.history import History
from tgbot.requests import Said
from tgbot.screens import hosting
from tgbot.screens.game import Reading, Typed
from tgbot.screens.message import lines
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Profile
from tgbot.store import keys


@dataclass(frozen=True, slots=True)
class Hint:
    """Why a prompt would not take the text."""

    table: OpenMatch
    slot: str
    text: str
    # It has the right form, and it is the rules that refuse it.
    is_understood: bool


async def in_group(x: Exchange, said: Said) -> None:
    """A player's reply to a game's message. The bot never talks back in the group."""
    table, slot = await _replied_to(x, await history.read(x), said)
    typed = Typed(said.text, said.voice, in_group=True)
    reading = drafts.read(x, table, slot, typed) if table else None
    if table is None or slot is None or not isinstance(reading, Reading):
        return
    if reading.sure:
        await moves.make(x, table, reading.action, Acted())
    elif table.playing or table.game.lingers(table.state):
        await drafts.offer_from_group(x, table, slot, typed)


async def in_private(x: Exchange, said: Said, *, just_seated: bool) -> None:
    profile, typed = await x.session.profile(), Typed(said.text, said.voice)
    past = await history.read(x)
    table, slot = await _replied_to(x, past, said)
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
    elif said.upload and profile.editing:
        await decks.preview_file(x, profile, said.upload)
    elif (
        answers.is_question(slot) and not table and await answers.take(x, profile, said.text)
    ) or (table in tables and table and await _offer(x, table, slot, typed)):
        return
    elif not await _offer_to_sprint(x, tables, table, typed) and not just_seated:
        last = None if table else past.last
        await _sort_out(x, profile, tables, typed, last)


async def _replied_to(
    x: Exchange, past: History, said: Said
) -> tuple[OpenMatch | None, str | None]:
    subject, slot = past.slot_of(said.reply_to) or (keys.REPLIES, None)
    table = None if subject == keys.REPLIES else await x.session.open(subject)
    return (table if table and table.state is not None else None), slot


async def _offer_to_sprint(
    x: Exchange, tables: list[OpenMatch], replied_to: OpenMatch | None, typed: Typed
) -> bool:
    """A reply to one game's message never lands in another without a confirming tap."""
    greedy = [t for t in tables if t.policies.takes_all_text and replied_to in (None, t)]
    newest = max(greedy, key=lambda each: (each.playing, each.life.since_ms), default=None)
    return newest is not None and await _offer(x, newest, None, typed)


async def _offer(x: Exchange, table: OpenMatch, slot: str | None, typed: Typed) -> bool:
    """Give the text to one prompt. False if that has no use for it."""
    reading = drafts.read(x, table, slot, typed)
    if isinstance(reading, Reading):
        await _make(x, table, reading.action)
    elif reading:
        _object(x, table, reading, slot)
    return reading is not None


async def _make(x: Exchange, table: OpenMatch, action: Action) -> None:
    text = await moves.make(x, table, action, Acted(typed=True))
    # A hand confirms it. Against the clock, an echo would spend the budget of the next prompt.
    if not (x.screens(table).has_hand or table.policies.one_clock):
        x.answer(text)


def _object(x: Exchange, table: OpenMatch, text: str, slot: str | None) -> None:
    """On a hand the objection stands above the prompt, which stays the last message."""
    if x.screens(table).has_hand and table.playing:
        x.tell_hand(table, Acted(page=slot, typed=True, note=hosting.objection(text), explain=True))
    else:
        x.subject = table.id
        x.hint(table, text)


async def _sort_out(
    x: Exchange,
    profile: Profile,
    tables: list[OpenMatch],
    typed: Typed,
    last: tuple[str, str] | None,
) -> None:
    fits, hints = _try_openings(x, tables, typed)
    asked_last = last is not None and last[0] == keys.REPLIES and answers.is_question(last[1])
    could_answer = answers.could_take(x, profile, typed.text)
    at_hand = next((fit for fit in fits if (fit.table.id, fit.opening.slot) == last), None)
    about_hand = next((hint for hint in hints if (hint.table.id, hint.slot) == last), None)
    if answers.are_cards(profile, typed.text) and (asked_last or not fits):
        await decks.preview_text(x, profile, typed.text or "")
    elif asked_last and (could_answer or not fits) and await answers.take(x, profile, typed.text):
        return
    elif at_hand and at_hand.reading.sure:
        await _make(x, at_hand.table, at_hand.reading.action)
    elif about_hand and (about_hand.is_understood or not fits):
        # Digits that this ruler refuses must not drift to another as if meant for it.
        _object(x, about_hand.table, about_hand.text, about_hand.slot)
    elif fits or could_answer:
        drafts.offer(x, profile, typed, fits, to_question=could_answer)
    elif hints:
        hint = hints[0]
        several = len(tables) > 1 and not x.screens(hint.table).has_hand
        heading = x.scene(hint.table, hint.table.roster.seat_of(x.user_id)).heading()
        _object(x, hint.table, lines(heading, hint.text) if several else hint.text, hint.slot)
    elif not people.explain(x, tables):
        playing = await x.session.matches_of(profile)
        x.reply(Reply.NOTHING_TO_TYPE if playing else Reply.IN_NO_GAME)


def _try_openings(
    x: Exchange, tables: list[OpenMatch], typed: Typed
) -> tuple[list[drafts.Fit], list[Hint]]:
    fits, hints = [], []
    for table in tables:
        player = table.roster.seat_of(x.user_id)
        assert player is not None
        screens, view, scene = x.screens(table), table.view(player), x.scene(table, player)
        for opening in screens.openings(view, scene):
            reading = screens.read(view, opening.slot, typed, scene)
            is_understood = isinstance(reading, Reading)
            if isinstance(reading, Reading):
                step = table.game.apply(table.state, player, reading.action, table.game_ms)
                if not isinstance(step, Refusal):
                    fits.append(drafts.Fit(table, opening, reading))
                    continue
                reading = screens.refusal(step, scene)
            if reading:
                hints.append(Hint(table, opening.slot, reading, is_understood))
    return fits, hints
