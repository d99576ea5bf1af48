"""What the bot asks a person to type, outside any game."""

from msgspec.structs import replace

from engine.pacing import DAY_MS, HOUR_MS
from tgbot.screens import preferences
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.service.desk import Desk
from tgbot.store.documents import Asking, Profile, Question
from tgbot.store.posts import Box, Mode, Post

# The slot of the question, by which a reply to it is known.
SLOT = "question"
OPEN_MS = 7 * DAY_MS
FRESH_MS = HOUR_MS


def ask(
    desk: Desk,
    profile: Profile,
    question: Question,
    message: Message,
    *,
    about: str = "",
) -> None:
    """Scheduling is not forgotten over a question about the zone or the quiet hours."""
    before = open_question(desk, profile)
    if before and before.question is not Question.SCHEDULE:
        before = before.interrupted
    aside = question in (Question.ZONE, Question.QUIET)
    profile.asking = Asking(question, desk.now_ms, about, interrupted=before if aside else None)
    box = Box.of_user(profile.user_id)
    desk.unit.detach(box, SLOT, has_buttons=False)
    desk.unit.post(box, Post(message), SLOT, Mode.SLOT)


def ask_zone_once(desk: Desk, profile: Profile) -> None:
    if profile.hours.zone is None and not profile.asked_zone:
        profile.asked_zone = True
        message = preferences.ask_zone(profile.hours, desk.now_ms, translator(profile.language))
        ask(desk, profile, Question.ZONE, message)


def open_question(desk: Desk, profile: Profile) -> Asking | None:
    asking = profile.asking
    return asking if asking and desk.now_ms < asking.asked_ms + OPEN_MS else None


def is_fresh(desk: Desk, asking: Asking) -> bool:
    """Until then any text that nothing else takes is an answer. Later it takes a reply or a tap."""
    return desk.now_ms < asking.asked_ms + FRESH_MS


def close(profile: Profile, question: Question) -> None:
    asking = profile.asking
    if asking and asking.question is question:
        profile.asking = asking.interrupted
    elif asking and asking.interrupted and asking.interrupted.question is question:
        profile.asking = replace(asking, interrupted=None)
