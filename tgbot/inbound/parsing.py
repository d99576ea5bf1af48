"""An update becomes a typed request, or nothing."""

from tgbot.inbound.updates import CallbackQuery, ChatMemberUpdated, Message, Quoted, Update, User
from tgbot.requests import (
    Blocked,
    BotStanding,
    Command,
    LeftGroup,
    Migrated,
    Person,
    Place,
    Request,
    Said,
    Standing,
    Tap,
    Upload,
)
from tgbot.screens.language import language_of

GROUPS = ("group", "supergroup")
# What may follow a command directly, as in "/join!" or "/timezone: Tokyo", and means nothing.
PUNCTUATION = "!?.,:;…"


def request_of(update: Update, bot_id: int, bot_name: str) -> Request | None:
    if update.callback_query:
        return _tap(update.callback_query)
    if update.my_chat_member:
        return _standing(update.my_chat_member)
    if update.message:
        return _message(update.message, bot_id, bot_name)
    edited = update.edited_message
    if edited and edited.chat.type == "private" and edited.sender and edited.text:
        return Said(person=_person(edited.sender), place=None, edited=True)
    return None


def _tap(query: CallbackQuery) -> Tap | None:
    message = query.message
    if message is None or message.chat.type not in ("private", *GROUPS):
        return None
    rows = message.reply_markup.inline_keyboard if message.reply_markup else []
    on_message = any(button.callback_data == query.data for row in rows for button in row)
    return Tap(
        person=_person(query.sender),
        place=_place(message),
        data=query.data,
        message_id=message.message_id if on_message else None,
    )


def _standing(change: ChatMemberUpdated) -> Request | None:
    old, new, chat = change.old_chat_member, change.new_chat_member, change.chat
    if chat.type == "private":
        return Blocked(chat.id, blocked=not new.present)
    if chat.type not in GROUPS:
        return None
    if not new.present:
        standing = Standing.REMOVED
    elif not old.present:
        standing = Standing.ADDED
    else:
        standing = Standing.ALLOWED if new.can_send_messages else Standing.GAGGED
    language = language_of(change.sender.language_code)
    maybe_migrated = standing is Standing.ADDED and chat.type == "supergroup"
    by = None if change.sender.is_bot else _person(change.sender)
    return BotStanding(Place(chat.id, chat.title), standing, language, maybe_migrated, by)


def _message(message: Message, bot_id: int, bot_name: str) -> Request | None:
    chat, place = message.chat, _place(message)
    if chat.type not in ("private", *GROUPS) or message.is_automatic_forward:
        return None
    if message.migrate_to_chat_id:
        return Migrated(chat.id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return Migrated(message.migrate_from_chat_id, chat.id)
    if leaver := message.left_chat_member:
        return LeftGroup(place, leaver.id) if place and not leaver.is_bot else None
    if place and any(member.id == bot_id for member in message.new_chat_members):
        language = language_of(message.sender.language_code if message.sender else None)
        by = _person(adder) if (adder := _author(message)) else None
        return BotStanding(Place(chat.id, place.title), Standing.ADDED, language, by=by)
    if not message.has_content:
        return None

    # Anonymous admins and channels all write under the same few placeholder accounts.
    author = _author(message)
    person = _person(author) if author else None
    if person is None and (place is None or message.sender_chat is None):
        return None
    # In a topic, a message that replies to nothing replies to the topic's first.
    quoted = message.reply_to_message
    if quoted and place and quoted.message_id == place.topic:
        quoted = None

    if length := _command_length(message):
        text = message.text or ""
        name, _, addressee = text[1:length].lower().partition("@")
        if addressee and addressee != bot_name.lower():
            return None
        about = _author(quoted) if quoted else None
        return Command(
            person=person,
            place=place,
            name=name,
            message_id=message.message_id,
            argument=text[length:].lstrip(PUNCTUATION).strip(),
            anonymous_admin=message.sender_chat is not None and message.sender_chat.id == chat.id,
            about_user_id=about.id if about else None,
            addressed=bool(addressee),
        )
    to_bot = quoted is not None and quoted.sender is not None and quoted.sender.id == bot_id
    # As an admin the bot hears all that a group says. It reads only what is said to it.
    if person is None or (place and not to_bot):
        return None
    file = message.document
    return Said(
        person=person,
        place=place,
        message_id=message.message_id,
        text=message.text,
        voice=message.voice.file_id if message.voice else None,
        upload=Upload(file.file_id, file.file_name, file.file_size) if file else None,
        reply_to=quoted.message_id if quoted and to_bot else None,
    )


def _command_length(message: Message) -> int:
    """Zero unless it opens with a command of its sender's own. A command is ASCII."""
    if message.forward_origin:
        return 0
    opening = (each for each in message.entities if each.offset == 0)
    return next((each.length for each in opening if each.type == "bot_command"), 0)


def _author(message: Message | Quoted) -> User | None:
    sender = message.sender
    return sender if sender and not sender.is_bot and message.sender_chat is None else None


def _person(user: User) -> Person:
    name = user.first_name if user.first_name.strip() else user.last_name
    return Person(user.id, name[:64], language_of(user.language_code))


def _place(message: Message) -> Place | None:
    if message.chat.type == "private":
        return None
    # A thread id alone may be a chain of replies, which is no topic.
    topic = message.message_thread_id if message.is_topic_message else None
    has_topics = message.chat.is_forum or topic is not None
    return Place(message.chat.id, message.chat.title[:128], topic, topics_off=not has_topics)
