"""What the bot has put into the chat from which a request came."""

from dataclasses import dataclass

from tgbot.chat.exchange import Exchange
from tgbot.chat.projector import upgrade
from tgbot.chat.projector.given import HAND, Given


@dataclass(frozen=True, slots=True)
class History:
    given: dict[str, Given]  # by subject
    # The chat's last message before this request, whoever sent it.
    last_message_id: int

    def slot_of(self, message_id: int | None) -> tuple[str, str] | None:
        """The subject and the slot that a message shows, or last showed."""
        for subject, given in self.given.items():
            if message_id and (slot := given.slot_of(message_id)):
                return subject, slot
        return None

    @property
    def last(self) -> tuple[str, str] | None:
        """The subject and the slot of the chat's last message."""
        return self.slot_of(self.last_message_id)

    def is_hand(self, subject: str, message_id: int | None) -> bool:
        shown = self.given[subject].slots.get(HAND) if subject in self.given else None
        return shown is not None and shown.message_id == message_id

    def with_buttons(self) -> list[int]:
        return [message_id for given in self.given.values() for message_id in given.with_buttons()]


async def read(x: Exchange) -> History:
    if x.box is None:
        return History({}, 0)
    stored, last_message_id, remains = await x.session.unit.given(x.box)
    given = {key: Given.read(record, x.box.chat_id) for key, record in stored.items()}
    return History(upgrade.given_of(x.box, remains) | given, last_message_id)
