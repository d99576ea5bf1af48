"""The Bot API's refusals, in Telegram's own words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Refusal:
    code: int
    description: str
    retry_after_s: int | None = None
    migrate_to_chat_id: int | None = None


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.description)
        self.refusal = refusal


def bad_request(reason: str) -> Refusal:
    return Refusal(400, f"Bad Request: {reason}")


def forbidden(reason: str) -> Refusal:
    return Refusal(403, f"Forbidden: {reason}")


def flood(retry_after_s: int) -> Refusal:
    return Refusal(429, f"Too Many Requests: retry after {retry_after_s}", retry_after_s)


def migrated(chat_id: int) -> Refusal:
    description = "Bad Request: group chat was upgraded to a supergroup chat"
    return Refusal(400, description, migrate_to_chat_id=chat_id)


def kicked(chat_kind: str) -> Refusal:
    return forbidden(f"bot was kicked from the {chat_kind} chat")


def not_a_member(chat_kind: str) -> Refusal:
    return forbidden(f"bot is not a member of the {chat_kind} chat")


def web_app_not_https(url: str) -> Refusal:
    return bad_request(
        f"inline keyboard button Web App URL '{url}' is invalid: Only HTTPS links are allowed"
    )


UNAUTHORIZED = Refusal(401, "Unauthorized")
UNKNOWN_METHOD = Refusal(404, "Not Found: method not found")
INTERNAL_ERROR = Refusal(500, "Internal Server Error")
BAD_GATEWAY = Refusal(502, "Bad Gateway")

NEVER_STARTED = forbidden("bot can't initiate conversation with a user")
BLOCKED = forbidden("bot was blocked by the user")
DEACTIVATED = forbidden("user is deactivated")
GROUP_DELETED = forbidden("the group chat was deleted")
CHAT_NOT_FOUND = bad_request("chat not found")
USER_NOT_FOUND = bad_request("user not found")
NO_ADMINISTRATORS = bad_request("there are no administrators in the private chat")
MEMBERS_HIDDEN = bad_request("CHAT_ADMIN_REQUIRED")
CANNOT_LEAVE = bad_request("chat member status can't be changed in private chats")
MUTED = bad_request("not enough rights to send text messages to the chat")
NO_PHOTOS = bad_request("not enough rights to send photos to the chat")
NO_VOICE = bad_request("not enough rights to send voice notes to the chat")
NO_DOCUMENTS = bad_request("not enough rights to send documents to the chat")
NO_WRITE_ACCESS = bad_request("have no write access to the chat")
WRITE_FORBIDDEN = bad_request("CHAT_WRITE_FORBIDDEN")
TOPIC_CLOSED = bad_request("TOPIC_CLOSED")
TOPIC_DELETED = bad_request("TOPIC_DELETED")
THREAD_NOT_FOUND = bad_request("message thread not found")

NOT_MODIFIED = bad_request(
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)
EDIT_TARGET_GONE = bad_request("message to edit not found")
DELETE_TARGET_GONE = bad_request("message to delete not found")
REPLY_TARGET_GONE = bad_request("message to be replied not found")
NO_TEXT_TO_EDIT = bad_request("there is no text in the message to edit")
NO_CAPTION_TO_EDIT = bad_request("there is no caption in the message to edit")
CANNOT_EDIT_MEDIA = bad_request("message media can't be edited")
CANNOT_EDIT = bad_request("message can't be edited")
CANNOT_DELETE = bad_request("message can't be deleted")

TEXT_EMPTY = bad_request("message text is empty")
TEXT_BLANK = bad_request("text must be non-empty")
TEXT_TOO_LONG = bad_request("message is too long")
CAPTION_TOO_LONG = bad_request("message caption is too long")
RAW_TEXT_TOO_LONG = bad_request("text is too long")
MESSAGE_TOO_LONG = bad_request("MESSAGE_TOO_LONG")
MEDIA_CAPTION_TOO_LONG = bad_request("MEDIA_CAPTION_TOO_LONG")
EFFECT_INVALID = bad_request("EFFECT_ID_INVALID")
NO_EFFECTS_HERE = bad_request("can't use message effects in the chat")

BUTTON_DATA_INVALID = bad_request("BUTTON_DATA_INVALID")
BUTTON_URL_INVALID = bad_request("BUTTON_URL_INVALID")
BUTTON_TYPE_INVALID = bad_request("BUTTON_TYPE_INVALID")
KEYBOARD_TOO_BIG = bad_request("reply markup is too long")
BUTTON_WITHOUT_ACTION = bad_request(
    "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
)
QUERY_TOO_OLD = bad_request("query is too old and response timeout expired or query ID is invalid")
URL_INVALID = bad_request("URL_INVALID")
COMMAND_INVALID = bad_request("BOT_COMMAND_INVALID")
COMMAND_DESCRIPTION_INVALID = bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
TOO_MANY_COMMANDS = bad_request("BOT_COMMANDS_TOO_MUCH")
DESCRIPTION_INVALID = bad_request("BOT_DESC_INVALID")
SHORT_DESCRIPTION_INVALID = bad_request("BOT_SHARETEXT_INVALID")
LANGUAGE_INVALID = bad_request("invalid language code specified")

FILE_ID_MALFORMED = bad_request("wrong remote file identifier specified: can't unserialize it")
FILE_ID_UNUSABLE = bad_request("wrong file identifier/HTTP URL specified")
FILE_EMPTY = bad_request("file must be non-empty")
FILE_TOO_BIG = bad_request("file is too big")
NOT_A_PICTURE = bad_request("IMAGE_PROCESS_FAILED")
PHOTO_DIMENSIONS = bad_request("PHOTO_INVALID_DIMENSIONS")

SECRET_CHARACTERS = bad_request("secret token contains unallowed characters")
SECRET_TOO_LONG = bad_request("secret token is too long")
WEBHOOK_NOT_HTTPS = bad_request("bad webhook: An HTTPS URL must be provided for webhook")
WEBHOOK_PORT = bad_request("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
WEBHOOK_UNRESOLVED = bad_request(
    "bad webhook: Failed to resolve host: Temporary failure in name resolution"
)
WEBHOOK_ACTIVE = Refusal(
    409,
    "Conflict: can't use getUpdates method while webhook is active; "
    "use deleteWebhook to delete the webhook first",
)
OTHER_POLLER = Refusal(
    409,
    "Conflict: terminated by other getUpdates request; "
    "make sure that only one bot instance is running",
)
POLL_CUT_BY_WEBHOOK = Refusal(409, "Conflict: terminated by setWebhook request")
