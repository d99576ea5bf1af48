"""With NEW_GROUPS=ask, a new group waits until an owner allows it."""

from engine.pacing import DAY_MS, is_quiet
from tgbot.requests import Person
from tgbot.service import marks, notices
from tgbot.service.groups.group import Admission, Group
from tgbot.service.people.profile import Profile
from tgbot.service.session import Session
from tgbot.store.boxes import Box

# A group that no owner has answered by then is erased, and its next command asks anew.
WAITS_MS = 30 * DAY_MS


def apply(session: Session, group: Group) -> None:
    """For a group that is new, or that was sent away and has added the bot again."""
    group.greeted_ms = None
    if not session.owners.ask_about_groups:
        group.admission = Admission.ALLOWED
        return
    group.admission, group.unasked_owners = Admission.WAITING, list(session.owners.user_ids)
    group.removed_ms, group.wake_ms = session.now_ms, session.now_ms + WAITS_MS


async def ask_owners(session: Session, group: Group, by: Person | None) -> None:
    """Each once. One who cannot be written to is tried again when the group is next heard from."""
    who = (by.user_id, by.name) if by else (None, "")
    question = notices.GroupWaits(group.id, group.title, *who)
    for user_id in list(group.unasked_owners):
        owner = await session.unit.get(Profile, user_id)
        if owner and owner.reachable:
            group.unasked_owners.remove(user_id)
            ring = not is_quiet(session.now_ms, owner.hours)
            word = marks.Word(question, owner.language, ring=ring)
            marks.say_aside(session.unit, Box.of_user(user_id), word, about=group.id)


def tell_to_wait(session: Session, group: Group, topic: int | None = None) -> None:
    group.greeted_ms = session.now_ms
    word = marks.Word(notices.ToldToWait(), group.language, topic)
    marks.say_aside(session.unit, group.box, word)
