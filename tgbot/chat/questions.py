"""What the bot asks a person to type, outside any game."""

from engine.pacing import HOUR_MS
from tgbot.chat.entries import QUESTION_SLOT, Post
from tgbot.chat.exchange import Exchange
from tgbot.screens.message import Message
from tgbot.service.people.profile import Asking, Profile, Question
from tgbot.store.boxes import Box

FRESH_MS = HOUR_MS


def ask(
    x: Exchange, profile: Profile, question: Question, message: Message, about: str = ""
) -> None:
    profile.ask(question, x.now_ms, about)
    x.post(Post(message, slot=QUESTION_SLOT), Box.of_user(profile.user_id))


def is_fresh(x: Exchange, asking: Asking) -> bool:
    """Whether it was asked so lately that what was typed for it still means the same."""
    return x.now_ms < asking.asked_ms + FRESH_MS
