"""What the page can ask for, on behalf of one player."""

from typing import Annotated

from msgspec import Meta, Struct

from tgbot.playground.mini_app import init_data
from tgbot.playground.party import Party, Player
from tgbot.playground.telegram import Chat, Message, NotPossibleError
from tgbot.playground.telegram.messaging import MAX_TEXT

LanguageCode = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})?$")]


class Base(Struct, tag_field="do", forbid_unknown_fields=True):
    player: int


class InChat(Base):
    chat: int


class Say(InChat, tag="say"):
    text: str
    reply_to: int | None = None


class SendSticker(InChat, tag="sticker"):
    emoji: Annotated[str, Meta(min_length=1, max_length=16)]
    reply_to: int | None = None


class SendVoice(InChat, tag="voice"):
    """The bot passes a voice message on without listening, so none is recorded."""

    reply_to: int | None = None


class SendFile(InChat, tag="file"):
    name: Annotated[str, Meta(min_length=1, max_length=255)]
    content: bytes
    reply_to: int | None = None


class Edit(InChat, tag="edit"):
    message: int
    text: str


class Tap(InChat, tag="press"):
    """The button is named by its data, not its place, since an edit may be on its way."""

    message: int
    data: str


class MarkRead(InChat, tag="read"):
    message: int


class OpenLink(Base, tag="link"):
    url: str


class Launch(Base, tag="launch"):
    """Ask for the init data with which to open a Mini App."""


class AddPlayer(Base, tag="add"):
    name: str
    language: LanguageCode
    stand_in: bool


class SetSeat(Base, tag="seat"):
    language: LanguageCode | None = None
    stand_in: bool | None = None


class SkipHour(Base, tag="skip-hour"):
    pass


class SkipToDeadline(Base, tag="skip-to-deadline"):
    pass


ChatAction = Say | SendSticker | SendVoice | SendFile | Edit | Tap | MarkRead
Action = ChatAction | OpenLink | Launch | AddPlayer | SetSeat | SkipHour | SkipToDeadline


class Outcome(Struct, omit_defaults=True):
    toast: str = ""
    alert: bool = False
    open_chat: int | None = None
    skipped_ms: int | None = None
    init_data: str | None = None


async def perform(party: Party, action: Action) -> Outcome:
    """Raises NotPossibleError, with words for the visitor."""
    if (player := party.player(action.player)) is None:
        raise NotPossibleError("That player is not here. Reload the page.")
    match action:
        case OpenLink():
            return Outcome(open_chat=await _follow(party, player, action.url))
        case Launch():
            now_ms = await party.telegram.now_ms()
            return Outcome(init_data=init_data(party.telegram.token, player.person, now_ms))
        case AddPlayer():
            await party.add_player(action.name, action.language, stand_in=action.stand_in)
        case SetSeat():
            player.person.language_code = action.language or player.person.language_code
            if action.stand_in is not None:
                player.stand_in.playing = action.stand_in
        case SkipHour():
            return Outcome(skipped_ms=await party.skip_hour())
        case SkipToDeadline():
            return Outcome(skipped_ms=await party.skip_to_deadline())
        case _:
            return await _in_chat(party, player, action)
    return Outcome()


async def _in_chat(party: Party, player: Player, action: ChatAction) -> Outcome:
    person = player.person
    chat = {person.id: person.chat, party.group.id: party.group}.get(action.chat)
    if chat is None:
        raise NotPossibleError("That chat is somebody else's.")
    if isinstance(action, Say | Edit) and len(action.text) > MAX_TEXT:
        raise NotPossibleError(f"A message holds at most {MAX_TEXT} characters.")
    match action:
        case Say():
            replied = chat.by_id.get(action.reply_to or 0)
            await person.say(action.text, chat, reply_to=replied, wait=False)
        case SendSticker():
            replied = chat.by_id.get(action.reply_to or 0)
            await person.send_sticker(action.emoji, chat, reply_to=replied, wait=False)
        case SendVoice():
            replied = chat.by_id.get(action.reply_to or 0)
            await person.send_voice(chat=chat, reply_to=replied, wait=False)
        case SendFile(name=name, content=content):
            replied = chat.by_id.get(action.reply_to or 0)
            await person.send_document(name, content, chat, reply_to=replied, wait=False)
        case Edit():
            await person.edit(_message(chat, action.message), action.text, wait=False)
        case MarkRead():
            player.read_up_to[chat] = max(player.read_up_to.get(chat, 0), action.message)
        case Tap():
            return await _tap(party, player, _message(chat, action.message), action.data)
    return Outcome()


async def _tap(party: Party, player: Player, message: Message, data: str) -> Outcome:
    try:
        press = await player.person.forge(message, data)
    except TimeoutError:
        raise NotPossibleError("The bot is not answering. Its terminal may say why.") from None
    if press.url:
        return Outcome(open_chat=await _follow(party, player, press.url))
    return Outcome(press.toast, press.show_alert)


async def _follow(party: Party, player: Player, url: str) -> int:
    return (await player.person.open_link(url, party.group, wait=False)).chat.id


def _message(chat: Chat, message_id: int) -> Message:
    if message_id not in chat.by_id:
        raise NotPossibleError("That message is gone.")
    return chat.by_id[message_id]
