"""Every method and field that the local Telegram knows. It refuses all others.

Real Telegram ignores a field that it does not know, which hides a misspelling until it matters.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal

import msgspec

from tgbot.playground.telegram.errors import RefusedError, bad_request


class Strict(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    pass


class WebAppInfo(Strict, frozen=True):
    url: str


class InlineKeyboardButton(Strict, frozen=True, omit_defaults=True):
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: Literal["primary", "success", "danger"] | None = None
    web_app: WebAppInfo | None = None


class InlineKeyboardMarkup(Strict, frozen=True):
    inline_keyboard: tuple[tuple[InlineKeyboardButton, ...], ...]


class LinkPreviewOptions(Strict, frozen=True):
    is_disabled: bool = False


class ReplyParameters(Strict, frozen=True):
    message_id: int
    allow_sending_without_reply: bool = False


class InputMediaPhoto(Strict, frozen=True):
    type: Literal["photo"]
    media: str
    caption: str = ""
    parse_mode: Literal["HTML"] | None = None


class InputProfilePhotoStatic(Strict, frozen=True):
    type: Literal["static"]
    photo: str


class BotCommand(Strict, frozen=True):
    command: str
    description: str


class BotCommandScope(Strict, frozen=True):
    type: Literal["default", "all_private_chats", "all_group_chats", "all_chat_administrators"]


class Method(Strict, frozen=True):
    """A call's parameters. The method's name is that of the class."""


class GetMe(Method, frozen=True):
    pass


class SetWebhook(Method, frozen=True):
    url: str
    secret_token: str = ""
    max_connections: int = 40
    allowed_updates: tuple[str, ...] | None = None
    drop_pending_updates: bool = False


class DeleteWebhook(Method, frozen=True):
    drop_pending_updates: bool = False


class GetWebhookInfo(Method, frozen=True):
    pass


class GetUpdates(Method, frozen=True):
    offset: int = 0
    limit: int = 100
    timeout: float = 0
    allowed_updates: tuple[str, ...] | None = None


class ProfileMethod(Method, frozen=True):
    """A call about the bot itself."""


class GetMyCommands(ProfileMethod, frozen=True):
    scope: BotCommandScope | None = None
    language_code: str = ""


class SetMyCommands(ProfileMethod, frozen=True):
    commands: tuple[BotCommand, ...]
    scope: BotCommandScope | None = None
    language_code: str = ""


class GetMyDescription(ProfileMethod, frozen=True):
    language_code: str = ""


class SetMyDescription(ProfileMethod, frozen=True):
    description: str = ""
    language_code: str = ""


class GetMyShortDescription(ProfileMethod, frozen=True):
    language_code: str = ""


class SetMyShortDescription(ProfileMethod, frozen=True):
    short_description: str = ""
    language_code: str = ""


class SetMyProfilePhoto(ProfileMethod, frozen=True):
    photo: InputProfilePhotoStatic


class GetUserProfilePhotos(Method, frozen=True):
    user_id: int


class Send(Method, frozen=True, kw_only=True):
    chat_id: int
    message_thread_id: int | None = None
    parse_mode: Literal["HTML"] | None = None
    disable_notification: bool = False
    message_effect_id: str | None = None
    reply_parameters: ReplyParameters | None = None
    reply_markup: InlineKeyboardMarkup | None = None


class SendMessage(Send, frozen=True):
    text: str
    link_preview_options: LinkPreviewOptions | None = None


class SendPhoto(Send, frozen=True):
    photo: str
    caption: str = ""


class SendVoice(Send, frozen=True):
    voice: str
    caption: str = ""


class SendDocument(Send, frozen=True):
    document: str
    caption: str = ""


class Edit(Method, frozen=True, kw_only=True):
    chat_id: int
    message_id: int
    reply_markup: InlineKeyboardMarkup | None = None


class EditMessageText(Edit, frozen=True):
    text: str
    parse_mode: Literal["HTML"] | None = None
    link_preview_options: LinkPreviewOptions | None = None


class EditMessageCaption(Edit, frozen=True):
    caption: str = ""
    parse_mode: Literal["HTML"] | None = None


class EditMessageMedia(Edit, frozen=True):
    media: InputMediaPhoto


class EditMessageReplyMarkup(Edit, frozen=True):
    pass


class DeleteMessage(Method, frozen=True):
    chat_id: int
    message_id: int


class AnswerCallbackQuery(Method, frozen=True):
    callback_query_id: str
    text: str = ""
    show_alert: bool = False
    url: str | None = None


class GetChatAdministrators(Method, frozen=True):
    chat_id: int


class GetChatMember(Method, frozen=True):
    chat_id: int
    user_id: int


class LeaveChat(Method, frozen=True):
    chat_id: int


class GetFile(Method, frozen=True):
    file_id: str


METHODS: Mapping[str, type[Method]] = {
    method.__name__.lower(): method  # Telegram ignores the case of a method's name.
    for method in (
        GetMe,
        SetWebhook,
        DeleteWebhook,
        GetWebhookInfo,
        GetUpdates,
        GetMyCommands,
        SetMyCommands,
        GetMyDescription,
        SetMyDescription,
        GetMyShortDescription,
        SetMyShortDescription,
        SetMyProfilePhoto,
        GetUserProfilePhotos,
        SendMessage,
        SendPhoto,
        SendVoice,
        SendDocument,
        EditMessageText,
        EditMessageCaption,
        EditMessageMedia,
        EditMessageReplyMarkup,
        DeleteMessage,
        AnswerCallbackQuery,
        GetChatAdministrators,
        GetChatMember,
        LeaveChat,
        GetFile,
    )
}


def decode(method: type[Method], fields: Mapping[str, object]) -> Method:
    """Read a call's fields. In a form, every value but a text is itself JSON."""
    encoded = _json_fields(method)
    try:
        values = {
            name: msgspec.json.decode(value)
            if name in encoded and isinstance(value, str)
            else value
            for name, value in fields.items()
        }
        return msgspec.convert(values, method)
    except msgspec.DecodeError as error:
        raise RefusedError(bad_request(f"the local Telegram refuses this call: {error}")) from None


@cache
def _json_fields(method: type[Method]) -> frozenset[str]:
    texts = (str, str | None, Literal["HTML"] | None)
    return frozenset(f.name for f in msgspec.structs.fields(method) if f.type not in texts)
