"""/deck: an admin edits the group's own cards in private."""

import asyncio
import re

from tgbot.screens import own_cards
from tgbot.screens.callbacks import Callback
from tgbot.screens.message import Message
from tgbot.screens.names import group_label
from tgbot.screens.replies import Reply
from tgbot.service import questions
from tgbot.service.desk import Desk, Refused, new_id
from tgbot.service.requests import Upload
from tgbot.store.documents import Asking, Deck, Group, Profile, Question
from tgbot.typed.card_files import read_card_file, read_pasted_cards
from tgbot.typed.card_lists import MOST_BYTES, MOST_CARDS, CardFault, CardFaultKind, CardList

DECK = "deck"  # the payload of the link that opens the private chat
PREVIEWS_KEPT = 2


async def begin(desk: Desk, group: Group) -> None:
    if not desk.is_admin(group.chat_id):
        raise Refused(Reply.ADMINS_ONLY)
    if desk.person is None:
        raise Refused(Reply.DECK_NEEDS_NAME)
    (await desk.profile()).editing = group.id
    desk.send(own_cards.go_private(f"{desk.bot_link}?start={DECK}", desk.t))


async def command(desk: Desk, profile: Profile, argument: str) -> None:
    group, deck = await _open(desk, profile, profile.editing)
    if not argument:
        _overview(desk, profile, group, deck)
        return
    numbers = _numbers(argument, len(deck.cards))
    deck.cards = [card for number, card in enumerate(deck.cards, 1) if number not in numbers]
    desk.answer(own_cards.changed(-len(numbers), desk.t))
    if deck.cards:
        desk.send(own_cards.listing(group.id, group_label(group.title), deck.cards, 0, desk.t))


async def preview_text(desk: Desk, profile: Profile, text: str) -> None:
    group, deck = await _open(desk, profile, profile.editing)
    _preview(desk, group, deck, read_pasted_cards(text))


async def preview_file(desk: Desk, profile: Profile, upload: Upload) -> None:
    group, deck = await _open(desk, profile, profile.editing)
    if upload.size > MOST_BYTES:
        _preview(desk, group, deck, CardFault(CardFaultKind.TOO_BIG))
    elif (data := desk.file(upload.file_id)) is None:
        raise Refused(Reply.FILE_UNAVAILABLE)
    else:
        # A megabyte of odd text can take seconds, which other groups must not wait for.
        read = await asyncio.to_thread(read_card_file, data, upload.name, group.language)
        _preview(desk, group, deck, read)


async def tap(desk: Desk, profile: Profile, callback: Callback) -> None:
    group, deck = await _open(desk, profile, callback.id)
    # What is typed next belongs to the deck last looked at.
    profile.editing = group.id
    t, title = desk.t, group_label(group.title)
    if callback.verb in ("list", "export", "clear", "cleared") and not deck.cards:
        raise Refused(Reply.DECK_EMPTY)
    match callback.verb, callback.argument:
        case "show", _:
            _overview(desk, profile, group, deck)
        case "list", page if page.isdecimal():
            last = (len(deck.cards) - 1) // own_cards.PAGE
            desk.show(own_cards.listing(group.id, title, deck.cards, min(int(page), last), t))
        case "export", _:
            desk.send(own_cards.export(title, deck.cards, t))
        case "clear", _:
            desk.show(own_cards.confirm_clear(group.id, len(deck.cards), t))
        case "cleared", _:
            desk.answer(own_cards.changed(-len(deck.cards), t))
            deck.cards = []
            _overview(desk, profile, group, deck)
        case "add", preview_id if preview_id in deck.previews:
            new = _new(deck, deck.previews[preview_id])
            if (total := len(deck.cards) + len(new)) > MOST_CARDS:
                raise Refused(Reply.DECK_FULL, total=total, limit=MOST_CARDS)
            deck.cards += new
            del deck.previews[preview_id]
            desk.answer(own_cards.changed(len(new), t))
            _overview(desk, profile, group, deck)
        case "drop", preview_id:
            deck.previews.pop(preview_id, None)
            desk.show(Message(Reply.CANCELLED.say(t)))
        case "finish", _:
            profile.editing, deck.previews = None, {}
            questions.close(profile, Question.CARDS)
            desk.show(Message(Reply.DONE.say(t)))
        case _:
            raise Refused(Reply.STALE_BUTTON)


async def _open(desk: Desk, profile: Profile, group_id: str | None) -> tuple[Group, Deck]:
    """Being an admin is checked each time, since it can end."""
    group = await desk.unit.get(Group, group_id) if group_id else None
    if group is None or not desk.is_admin(group.chat_id):
        questions.close(profile, Question.CARDS)
        raise Refused(Reply.DECK_IN_GROUP)
    deck = await desk.unit.get(Deck, group.id)
    if deck is None:
        deck = Deck(id=group.id)
        desk.unit.add(deck)
    return group, deck


def _overview(desk: Desk, profile: Profile, group: Group, deck: Deck) -> None:
    profile.asking = Asking(Question.CARDS, desk.now_ms)
    desk.show(own_cards.overview(group.id, group_label(group.title), len(deck.cards), desk.t))


def _preview(desk: Desk, group: Group, deck: Deck, read: CardList | CardFault) -> None:
    if isinstance(read, CardFault):
        desk.send(own_cards.refusal(read, desk.t))
        return
    new = _new(deck, list(read.cards))
    if not new:
        raise Refused(Reply.DECK_HAS_ALL)
    if (total := len(deck.cards) + len(new)) > MOST_CARDS:
        raise Refused(Reply.DECK_FULL, total=total, limit=MOST_CARDS)
    preview_id = new_id()
    deck.previews = dict([*list(deck.previews.items())[1 - PREVIEWS_KEPT :], (preview_id, new)])
    desk.send(own_cards.preview(group.id, preview_id, read, len(read.cards) - len(new), desk.t))


def _new(deck: Deck, cards: list[str]) -> list[str]:
    known = {card.casefold() for card in deck.cards}
    return [card for card in cards if card.casefold() not in known]


def _numbers(argument: str, count: int) -> set[int]:
    """The cards that `remove 3 7-9` names."""
    verb, *parts = re.split(r"[\s,]+", argument.strip())
    numbers: set[int] = set()
    for part in parts:
        span = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= count:
            raise Refused(Reply.NO_SUCH_CARD)
        numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    if verb.lower() != "remove" or not numbers:
        raise Refused(Reply.NO_SUCH_CARD)
    return numbers
