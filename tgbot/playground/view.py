"""What the page is sent: one player's two chats, and the list of players."""

from msgspec import Struct

from tgbot.playground.guidance import Stage, awaits_move, stage
from tgbot.playground.party import MAX_PLAYERS, Party, Player
from tgbot.playground.telegram import Chat, Entity, File, Message
from tgbot.playground.telegram.model import NOTIFIED_MENTIONS, Keyboard
from tgbot.playground.telegram.schema import BotCommand

SHOWN_MESSAGES = 300
QUOTED_CHARACTERS = 80


class FileView(Struct):
    kind: str
    url: str
    name: str
    size: int
    width: int
    height: int


class Quote(Struct):
    id: int
    sender: str
    text: str


class MessageView(Struct):
    id: int
    sender_id: int
    sender: str
    sent_ms: int
    text: str
    entities: tuple[Entity, ...]
    keyboard: Keyboard
    file: FileView | None
    quote: Quote | None
    notice: bool
    effect: str | None
    edits: int
    rang: bool
    mentions_me: bool
    awaits_move: bool


class ChatView(Struct):
    id: int
    title: str
    has_bot: bool
    read_up_to: int
    unread: int
    menu: tuple[BotCommand, ...]
    messages: list[MessageView]


class PlayerView(Struct):
    id: int
    name: str
    language: str | None
    stand_in: bool
    unread: int
    """In their private chat, where the moves are. A stand-in reads its own."""
    rang: bool


class View(Struct):
    revision: int
    now_ms: int
    bot_id: int
    bot_username: str | None
    me: int
    zone: str | None
    players: list[PlayerView]
    max_players: int
    stage: Stage
    group: ChatView
    private: ChatView


def view(party: Party, me: Player, now_ms: int, zone: str | None = None) -> View:
    telegram = party.telegram
    return View(
        revision=telegram.revision,
        now_ms=now_ms,
        bot_id=telegram.bot.id,
        bot_username=telegram.bot.username,
        me=me.person.id,
        zone=zone,
        players=[_player(player) for player in party.players],
        max_players=MAX_PLAYERS,
        stage=stage(party.group, me.person.chat),
        group=_chat(party, me, party.group, party.group.title),
        private=_chat(party, me, me.person.chat, telegram.bot.name),
    )


def _unread(player: Player, chat: Chat) -> list[Message]:
    read_up_to = player.read_up_to.get(chat, 0)
    return [
        message
        for message in chat.messages
        if message.id > read_up_to and message.sender is not player.person and not message.service
    ]


def _player(player: Player) -> PlayerView:
    person = player.person
    playing = player.stand_in.playing
    unread = [] if playing else _unread(player, person.chat)
    rang = any(message.rang for message in unread)
    return PlayerView(person.id, person.name, person.language_code, playing, len(unread), rang)


def _chat(party: Party, me: Player, chat: Chat, title: str) -> ChatView:
    return ChatView(
        id=chat.id,
        title=title,
        has_bot=chat.has_bot,
        read_up_to=me.read_up_to.get(chat, 0),
        unread=len(_unread(me, chat)),
        menu=party.telegram.menu(me.person, chat),
        messages=[_message(party, message, me) for message in chat.messages[-SHOWN_MESSAGES:]],
    )


def _message(party: Party, message: Message, me: Player) -> MessageView:
    return MessageView(
        id=message.id,
        sender_id=message.sender.id,
        sender=message.sender.name,
        sent_ms=message.sent_ms,
        text=message.text,
        entities=message.entities,
        keyboard=message.keyboard,
        file=_file(message.file) if message.file else None,
        quote=_quote(message.reply_to) if message.reply_to else None,
        notice=message.service is not None,
        effect=party.telegram.effects.get(message.effect_id or ""),
        edits=message.edits,
        rang=message.rang,
        mentions_me=me.person.id in message.mentions[:NOTIFIED_MENTIONS],
        awaits_move=awaits_move(message),
    )


def _file(file: File) -> FileView:
    url = f"/files/{file.id}"
    return FileView(file.kind, url, file.name, len(file.content), file.width, file.height)


def _quote(message: Message) -> Quote:
    if message.deleted:
        return Quote(message.id, "", "Deleted message")
    text = message.text[:QUOTED_CHARACTERS] or (message.file.kind if message.file else "")
    return Quote(message.id, message.sender.name, text)
