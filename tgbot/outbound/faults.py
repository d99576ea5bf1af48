"""What each of the Bot API's errors means for a post."""

from enum import Enum, auto

from telegram.error import BadRequest, Forbidden, TelegramError


class Fault(Enum):
    PASSING = auto()  # the network, a 5xx, a token being replaced: try again
    UNREACHABLE = auto()  # blocked, removed, deleted
    GAGGED = auto()
    NO_TOPIC = auto()
    NO_MEDIA = auto()
    BAD_FILE_ID = auto()
    UNCHANGED = auto()
    NOT_EDITABLE = auto()
    BAD_BUTTONS = auto()
    BAD_MESSAGE = auto()  # bad markup, too long, or anything else that a retry cannot mend


# python-telegram-bot changes the case of these. The first that matches counts.
_BAD_REQUESTS = (
    ("chat not found", Fault.UNREACHABLE),
    ("not enough rights to send text", Fault.GAGGED),
    ("not enough rights to send", Fault.NO_MEDIA),
    ("voice_messages_forbidden", Fault.NO_MEDIA),
    ("no write access", Fault.GAGGED),
    ("chat_write_forbidden", Fault.GAGGED),
    ("topic_closed", Fault.GAGGED),
    ("thread not found", Fault.NO_TOPIC),
    ("topic_deleted", Fault.NO_TOPIC),
    ("file identifier", Fault.BAD_FILE_ID),
    ("not modified", Fault.UNCHANGED),
    ("to edit not found", Fault.NOT_EDITABLE),
    ("in the message to edit", Fault.NOT_EDITABLE),
    ("can't be edited", Fault.NOT_EDITABLE),
    ("message_id_invalid", Fault.NOT_EDITABLE),
    ("canceled by new edit", Fault.PASSING),
    ("button", Fault.BAD_BUTTONS),
    ("reply markup", Fault.BAD_BUTTONS),
)


def fault_of(error: TelegramError) -> Fault:
    if isinstance(error, Forbidden):
        return Fault.UNREACHABLE
    # BadRequest is a kind of NetworkError there, but no retry of the same call can help it.
    if not isinstance(error, BadRequest):
        return Fault.PASSING
    text = error.message.lower()
    return next((fault for words, fault in _BAD_REQUESTS if words in text), Fault.BAD_MESSAGE)
