"""The model as the Bot API's JSON."""

import mimetypes
from collections.abc import Mapping

from tgbot.playground.telegram.markup import Entity
from tgbot.playground.telegram.model import Chat, File, Message, Status, User

Json = dict[str, object]

_ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)
_MEMBER_RIGHTS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)


def present(**fields: object) -> Json:
    """Telegram leaves an absent field out; it never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


def user(who: User) -> Json:
    return present(
        id=who.id,
        is_bot=who.is_bot,
        first_name=who.name,
        last_name=who.last_name,
        username=who.username,
        language_code=who.language_code,
    )


def chat(where: Chat) -> Json:
    if where.kind == "private":
        (who,) = where.members
        return present(id=where.id, type="private", first_name=who.name, username=who.username)
    return present(id=where.id, type=where.kind, title=where.title, is_forum=where.forum or None)


def member(who: User, status: Status, *, anonymous: bool = False) -> Json:
    fields: Json = {"status": status, "user": user(who)}
    if status in ("creator", "administrator"):
        fields["is_anonymous"] = anonymous
    if status == "administrator":
        fields |= dict.fromkeys(_ADMIN_RIGHTS, True) | {"can_be_edited": False}
    if status == "kicked":
        fields["until_date"] = 0
    return fields


def bot_member(bot: User, where: Chat) -> Json:
    if where.bot_status != "member" or (where.photos_allowed and not where.bot_muted):
        return member(bot, where.bot_status)
    return {
        **member(bot, "member"),
        **dict.fromkeys(_MEMBER_RIGHTS, not where.bot_muted),
        "status": "restricted",
        "is_member": True,
        "can_send_photos": False,
        "until_date": 0,
    }


def file(stored: File) -> Json:
    return {
        "file_id": stored.id,
        "file_unique_id": f"unique-{stored.id}",
        "file_size": len(stored.content),
    }


def message(shown: Message, users: Mapping[int, User], *, nested: bool = False) -> Json:
    fields: Json = {
        "message_id": shown.id,
        "from": user(shown.sender),
        "chat": chat(shown.chat),
        "date": shown.sent_ms // 1000,
    }
    if shown.sender_chat_id == shown.chat.id:
        fields["sender_chat"] = fields["chat"]
    elif shown.sender_chat_id:
        fields["sender_chat"] = {"id": shown.sender_chat_id, "type": "channel", "title": "Channel"}
    if shown.edited_ms is not None:
        fields["edit_date"] = shown.edited_ms // 1000
    if shown.effect_id:
        fields["effect_id"] = shown.effect_id
    if origin := shown.forward_of:
        fields["forward_origin"] = {
            "type": "user",
            "date": origin.sent_ms // 1000,
            "sender_user": user(origin.sender),
        }
    if shown.file:
        fields[shown.file.kind] = attachment(shown.file)
    if shown.service:
        fields |= shown.service
    elif shown.text:
        fields["caption" if shown.file else "text"] = shown.text
    if shown.entities:
        entities = [_entity(entity, users) for entity in shown.entities]
        fields["caption_entities" if shown.file else "entities"] = entities
    if shown.keyboard:
        fields["reply_markup"] = {"inline_keyboard": shown.keyboard}

    replied = shown.reply_to
    if shown.topic:
        fields |= {"message_thread_id": shown.topic, "is_topic_message": True}
        # In a topic, a message that replies to nothing seems to reply to the topic's creation.
        if replied is None and shown.id != shown.topic:
            replied = shown.chat.by_id.get(shown.topic)
    elif replied and shown.chat.kind == "supergroup" and not shown.chat.forum:
        fields["message_thread_id"] = _start_of_thread(replied).id
    if replied and not replied.deleted and not nested:
        fields["reply_to_message"] = message(replied, users, nested=True)
    return fields


def _start_of_thread(reply: Message) -> Message:
    while reply.reply_to:
        reply = reply.reply_to
    return reply


def _entity(entity: Entity, users: Mapping[int, User]) -> Json:
    return present(
        type=entity.type,
        offset=entity.offset,
        length=entity.length,
        url=entity.url,
        user=user(users[entity.user_id]) if entity.user_id else None,
        unix_time=entity.unix_time,
        date_time_format=entity.date_time_format,
        custom_emoji_id=entity.custom_emoji_id,
    )


def attachment(stored: File) -> object:
    fields = file(stored)
    match stored.kind:
        case "photo":
            return [fields | {"width": stored.width, "height": stored.height}]
        case "voice":
            return fields | {"duration": 3, "mime_type": "audio/ogg"}
        case "document":
            mime_type, _ = mimetypes.guess_type(stored.name)
            return fields | present(file_name=stored.name, mime_type=mime_type)
        case "sticker":
            still = {"type": "regular", "is_animated": False, "is_video": False}
            return fields | still | {"width": 512, "height": 512, "emoji": stored.name}
