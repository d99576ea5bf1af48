"""Typed text as the answer to a question that is asked outside any game."""

from tgbot.chat import decks, people, scheduling
from tgbot.chat.entries import QUESTION_SLOT
from tgbot.chat.exchange import Exchange
from tgbot.service.people.profile import Profile, Question
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet
from tgbot.typed.zones import read_zone


def is_question(slot: str | None) -> bool:
    return slot in (QUESTION_SLOT, decks.PASTE_SLOT)


def are_cards(profile: Profile, text: str | None) -> bool:
    """Several lines from somebody who is editing a deck, whatever they were last asked."""
    return bool(profile.editing and text and text.strip().count("\n"))


def could_take(x: Exchange, profile: Profile, text: str | None) -> bool:
    """Whether the text reads as an answer to the open question."""
    asking = profile.open_question(x.now_ms)
    if asking is None or not text:
        return False
    match asking.question:
        case Question.ZONE:
            return bool(read_zone(text, x.now_ms))
        case Question.QUIET:
            return read_quiet(text) is not QuietFault.UNREADABLE or bool(quiet_choices(text))
        case Question.SCHEDULE:
            return scheduling.could_answer(x, profile, text)
        case Question.CARDS:
            return True


async def take(x: Exchange, profile: Profile, text: str | None) -> bool:
    """Answer the open question with the text. False if there is no question, or no text."""
    asking = profile.open_question(x.now_ms)
    if asking is None or not text:
        return False
    match asking.question:
        case Question.ZONE:
            await people.answer_zone(x, profile, text)
        case Question.QUIET:
            await people.answer_quiet(x, profile, text)
        case Question.SCHEDULE:
            await scheduling.answer(x, profile, asking.about, text)
        case Question.CARDS:
            await decks.preview_text(x, profile, text)
    return True
