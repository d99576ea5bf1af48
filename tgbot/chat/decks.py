"""/deck: an admin edits the group's own cards in private."""

import asyncio
import re

from tgbot.chat.buttons import DeckPage, UseDeck
from tgbot.chat.entries import QUESTION_SLOT, Post
from tgbot.chat.exchange import Exchange
from tgbot.requests import NoFile, Upload
from tgbot.screens import own_cards
from tgbot.screens.message import Message
from tgbot.screens.names import group_label
from tgbot.screens.replies import Reply
from tgbot.service.groups.decks import AddCards, BeginEditing, OpenDeck, PreviewCards, RemoveCards
from tgbot.service.groups.group import Deck, Group
from tgbot.service.people.profile import Asking, Profile, Question
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import new_id
from tgbot.typed import card_files
from tgbot.typed.card_lists import MOST_CARDS, CardFault, CardList
from tgbot.typed.card_pastes import may_go_on

# The payload of the link that opens the private chat.
DECK = "deck"
PASTE_SLOT = "paste"
PASTES_KEPT = 3
# A message that comes so soon after a paste is more of it. A nearly full one is given longer.
SAME_PASTE_MS = 5_000
SAME_LONG_PASTE_MS = 60_000

_NEED_CARDS = (DeckPage.LIST, DeckPage.EXPORT, DeckPage.ASK_TO_CLEAR, DeckPage.CLEAR)


async def begin(x: Exchange) -> None:
    await x.do(BeginEditing())
    x.send(own_cards.go_private(f"{x.bot_link}?start={DECK}", x.t))


async def command(x: Exchange, profile: Profile, argument: str) -> None:
    group, deck = await x.do(OpenDeck(profile.editing))
    if not argument:
        _overview(x, profile, group, deck)
        return
    removed = await x.do(RemoveCards(group.id, _numbers(argument)))
    x.send(own_cards.removed(removed, x.t))
    if deck.cards:
        # The cards after them have new numbers, so that page is shown again.
        _list(x, group, deck, (min(removed) - 1) // own_cards.PAGE)


async def preview_text(x: Exchange, profile: Profile, text: str) -> None:
    """An app cuts a long paste into messages. Each is answered with a preview of all so far."""
    group, deck = await x.do(OpenDeck(profile.editing))
    preview_id = _paste_in_progress(x, profile, deck) or new_id()
    parts = deck.pastes.pop(preview_id, [])
    if parts:
        goes_on = Message(own_cards.goes_on(group.id, preview_id, x.t).text)
        x.post(Post(goes_on, slot=PASTE_SLOT, edits_slot=True, only_edit=True))
    if not card_files.is_too_big(parts):
        parts.append(text)
    deck.pastes = dict([*list(deck.pastes.items())[1 - PASTES_KEPT :], (preview_id, parts)])
    profile.asking = Asking(Question.CARDS, x.now_ms, about=preview_id)
    read = await asyncio.to_thread(card_files.read_pasted_parts, parts)
    x.post(Post(await _preview(x, deck, preview_id, read), slot=PASTE_SLOT))


async def preview_file(x: Exchange, profile: Profile, upload: Upload) -> None:
    _, deck = await x.do(OpenDeck(profile.editing))
    if fault := card_files.fault_before_reading(upload.name, upload.size):
        x.send(own_cards.refusal(fault, x.t))
        return
    # Pasting is the way out of most refusals, so the next text is taken for cards.
    profile.asking = Asking(Question.CARDS, x.now_ms)
    data = x.file(upload.file_id)
    if not isinstance(data, bytes):
        x.reply(Reply.FILES_NOT_SERVED if data is NoFile.NOT_SERVED else Reply.FILE_UNAVAILABLE)
        return
    # A large file takes some tenths of a second, which other chats must not wait for.
    read = await asyncio.to_thread(card_files.read_card_file, data, upload.name)
    x.send(await _preview(x, deck, new_id(), read))


async def add(x: Exchange, command: AddCards) -> None:
    profile, group, deck = await _look_at(x, command.group_id)
    x.answer(own_cards.changed(await x.do(command), x.t))
    _overview(x, profile, group, deck)


async def tap(x: Exchange, use: UseDeck) -> None:
    profile, group, deck = await _look_at(x, use.group_id)
    match use.page:
        case page if page in _NEED_CARDS and not deck.cards:
            x.reply(Reply.DECK_EMPTY)
        case DeckPage.OVERVIEW:
            _overview(x, profile, group, deck)
        case DeckPage.LIST:
            _list(x, group, deck, int(use.argument or 0))
        case DeckPage.EXPORT:
            x.send(own_cards.export(group_label(group.title), deck.cards, x.t))
        case DeckPage.CLEAR if use.argument == own_cards.fingerprint(deck.cards):
            removed = await x.do(RemoveCards(group.id, frozenset(range(1, len(deck.cards) + 1))))
            x.answer(own_cards.changed(-len(removed), x.t))
            _overview(x, profile, group, deck)
        case DeckPage.CLEAR | DeckPage.ASK_TO_CLEAR:
            if use.page is DeckPage.CLEAR:
                x.reply(Reply.DECK_CHANGED)
            x.show(own_cards.confirm_clear(group.id, deck.cards, x.t))
        case DeckPage.DROP_PREVIEW:
            deck.forget(use.argument)
            x.show(Message(Reply.CANCELLED.say(x.t)))
        case DeckPage.FINISH:
            profile.editing, deck.previews, deck.pastes = None, {}, {}
            profile.stop_asking(Question.CARDS)
            x.show(Message(Reply.DONE.say(x.t)))


async def _look_at(x: Exchange, group_id: str) -> tuple[Profile, Group, Deck]:
    """What is typed next belongs to the deck last looked at."""
    (group, deck), profile = await x.do(OpenDeck(group_id)), await x.session.profile()
    profile.editing = group.id
    return profile, group, deck


def _overview(x: Exchange, profile: Profile, group: Group, deck: Deck) -> None:
    profile.asking = Asking(Question.CARDS, x.now_ms)
    overview = own_cards.overview(group.id, group_label(group.title), len(deck.cards), x.t)
    x.show(overview, slot=QUESTION_SLOT)


def _list(x: Exchange, group: Group, deck: Deck, page: int) -> None:
    page = min(page, (len(deck.cards) - 1) // own_cards.PAGE)
    x.show(own_cards.listing(group.id, group_label(group.title), deck.cards, page, x.t))


def _paste_in_progress(x: Exchange, profile: Profile, deck: Deck) -> str | None:
    """The id of the preview that this person's next message would be more of."""
    asking = profile.asking
    if asking is None or not (parts := deck.pastes.get(asking.about)):
        return None
    within_ms = SAME_LONG_PASTE_MS if may_go_on(parts[-1]) else SAME_PASTE_MS
    return asking.about if x.now_ms - asking.asked_ms < within_ms else None


async def _preview(x: Exchange, deck: Deck, preview_id: str, read: CardList | CardFault) -> Message:
    """Keeps the cards for their Add button, or says why there is none."""
    if isinstance(read, CardFault):
        deck.previews.pop(preview_id, None)
        return own_cards.refusal(read, x.t)
    previewed = await x.do(PreviewCards(deck.id, preview_id, read.titles, read.cards))
    if previewed.kept:
        return own_cards.preview(deck.id, preview_id, read, len(read.cards) - previewed.new, x.t)
    if previewed.total > MOST_CARDS:
        return Message(Reply.DECK_FULL.say(x.t, count=previewed.total, limit=MOST_CARDS))
    return Message(Reply.DECK_HAS_ALL.say(x.t))


def _numbers(argument: str) -> frozenset[int]:
    """The cards that `remove 3 7-9` names."""
    verb, *parts = re.split(r"[\s,]+", argument.strip())
    numbers: set[int] = set()
    for part in parts:
        span = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", part)
        if verb.lower() != "remove" or not span or int(span[1]) > int(span[2] or span[1]):
            raise Refused(Why.NO_SUCH_CARD)
        numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return frozenset(numbers)
