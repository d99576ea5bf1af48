"""/deck: an admin edits the group's own cards in private."""

import asyncio
import re
from collections.abc import Sequence

from tgbot.screens import own_cards
from tgbot.screens.callbacks import Callback
from tgbot.screens.message import Message
from tgbot.screens.names import group_label
from tgbot.screens.replies import Reply
from tgbot.service import questions
from tgbot.service.desk import Desk, Refused, new_id
from tgbot.service.requests import NoFile, Upload
from tgbot.store.documents import Asking, Deck, Group, Profile, Question
from tgbot.store.posts import Box, Mode, Post
from tgbot.typed import card_files
from tgbot.typed.card_lists import MOST_CARDS, CardFault, CardList
from tgbot.typed.card_pastes import may_go_on

DECK = "deck"  # the payload of the link that opens the private chat
PREVIEWS_KEPT = 10
MOST_PREVIEWED_CARDS = 3 * MOST_CARDS
PASTES_KEPT = 3
# A message that comes so soon after a paste is more of it. A nearly full one is given longer.
SAME_PASTE_MS = 5_000
SAME_LONG_PASTE_MS = 60_000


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
    desk.send(own_cards.removed({n: deck.cards[n - 1] for n in sorted(numbers)}, desk.t))
    deck.cards = [card for number, card in enumerate(deck.cards, 1) if number not in numbers]
    if deck.cards:
        # The cards after them have new numbers, so that page is shown again.
        _list(desk, group, deck, (min(numbers) - 1) // own_cards.PAGE)


async def preview_text(desk: Desk, profile: Profile, text: str) -> None:
    """An app cuts a long paste into messages. Each is answered with a preview of all so far."""
    group, deck = await _open(desk, profile, profile.editing)
    preview_id = _paste_in_progress(desk, profile, deck) or new_id()
    parts = deck.pastes.pop(preview_id, [])
    box, slot = Box.of_user(profile.user_id), f"paste.{len(parts)}"
    if parts:
        goes_on = own_cards.goes_on(group.id, preview_id, desk.t)
        desk.unit.post(box, Post(goes_on), slot, Mode.RETIRED)
    if not card_files.is_too_big(parts):
        parts.append(text)
    deck.pastes = dict([*list(deck.pastes.items())[1 - PASTES_KEPT :], (preview_id, parts)])
    profile.asking = Asking(Question.CARDS, desk.now_ms, about=preview_id)

    read = await asyncio.to_thread(card_files.read_pasted_parts, parts)
    slot = f"paste.{len(parts)}"
    desk.unit.detach(box, slot, has_buttons=False)
    desk.unit.post(box, Post(_preview(desk, deck, preview_id, read)), slot, Mode.SLOT)


async def preview_file(desk: Desk, profile: Profile, upload: Upload) -> None:
    _, deck = await _open(desk, profile, profile.editing)
    if fault := card_files.fault_before_reading(upload.name, upload.size):
        desk.send(own_cards.refusal(fault, desk.t))
        return
    # Pasting is the way out of most refusals, so the next text is taken for cards.
    profile.asking = Asking(Question.CARDS, desk.now_ms)
    data = desk.file(upload.file_id)
    if not isinstance(data, bytes):
        desk.reply(Reply.FILES_NOT_SERVED if data is NoFile.NOT_SERVED else Reply.FILE_UNAVAILABLE)
        return
    # A large file takes some tenths of a second, which other chats must not wait for.
    read = await asyncio.to_thread(card_files.read_card_file, data, upload.name)
    desk.send(_preview(desk, deck, new_id(), read))


async def tap(desk: Desk, profile: Profile, callback: Callback) -> None:
    group, deck = await _open(desk, profile, callback.id)
    # What is typed next belongs to the deck last looked at.
    profile.editing = group.id
    t, title = desk.t, group_label(group.title)
    if callback.verb in ("list", "export", "clear", "cleared") and not deck.cards:
        raise Refused(Reply.DECK_EMPTY)
    match callback.verb, callback.arguments:
        case "show", _:
            _overview(desk, profile, group, deck)
        case "list", [page] if page.isdecimal():
            _list(desk, group, deck, int(page))
        case "export", _:
            desk.send(own_cards.export(title, deck.cards, t))
        case "clear", _:
            desk.show(own_cards.confirm_clear(group.id, deck.cards, t))
        case "cleared", [seen] if seen == own_cards.fingerprint(deck.cards):
            desk.answer(own_cards.changed(-len(deck.cards), t))
            deck.cards = []
            _overview(desk, profile, group, deck)
        case "cleared", _:
            desk.reply(Reply.DECK_CHANGED)
            desk.show(own_cards.confirm_clear(group.id, deck.cards, t))
        case "add", [preview_id] if preview_id in deck.previews:
            _add(desk, deck, preview_id, 0)
            _overview(desk, profile, group, deck)
        case "add", [preview_id, start] if preview_id in deck.previews and start.isdecimal():
            _add(desk, deck, preview_id, int(start))
            _overview(desk, profile, group, deck)
        case "drop", [preview_id]:
            _forget(deck, preview_id)
            desk.show(Message(Reply.CANCELLED.say(t)))
        case "finish", _:
            profile.editing, deck.previews, deck.pastes = None, {}, {}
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


def _list(desk: Desk, group: Group, deck: Deck, page: int) -> None:
    page = min(page, (len(deck.cards) - 1) // own_cards.PAGE)
    desk.show(own_cards.listing(group.id, group_label(group.title), deck.cards, page, desk.t))


def _paste_in_progress(desk: Desk, profile: Profile, deck: Deck) -> str | None:
    """The id of the preview that this person's next message would be more of."""
    asking = profile.asking
    if asking is None or not (parts := deck.pastes.get(asking.about)):
        return None
    within_ms = SAME_LONG_PASTE_MS if may_go_on(parts[-1]) else SAME_PASTE_MS
    return asking.about if desk.now_ms - asking.asked_ms < within_ms else None


def _preview(desk: Desk, deck: Deck, preview_id: str, read: CardList | CardFault) -> Message:
    """Keeps the cards for their Add button, or says why there is none."""
    deck.previews.pop(preview_id, None)
    if isinstance(read, CardFault):
        return own_cards.refusal(read, desk.t)
    new = _new(deck, read.cards)
    if not new and not _new(deck, read.titles):
        return Message(Reply.DECK_HAS_ALL.say(desk.t))
    if (total := len(deck.cards) + len(new)) > MOST_CARDS:
        return Message(Reply.DECK_FULL.say(desk.t, total=total, limit=MOST_CARDS))
    kept = deck.previews
    kept[preview_id] = [*read.titles, *read.cards]
    while len(kept) > PREVIEWS_KEPT or sum(map(len, kept.values())) > MOST_PREVIEWED_CARDS:
        _forget(deck, next(iter(kept)))
    return own_cards.preview(deck.id, preview_id, read, len(read.cards) - len(new), desk.t)


def _add(desk: Desk, deck: Deck, preview_id: str, start: int) -> None:
    new = _new(deck, deck.previews[preview_id][start:])
    if (total := len(deck.cards) + len(new)) > MOST_CARDS:
        raise Refused(Reply.DECK_FULL, total=total, limit=MOST_CARDS)
    deck.cards += new
    _forget(deck, preview_id)
    desk.answer(own_cards.changed(len(new), desk.t))


def _forget(deck: Deck, preview_id: str) -> None:
    deck.previews.pop(preview_id, None)
    deck.pastes.pop(preview_id, None)


def _new(deck: Deck, cards: Sequence[str]) -> list[str]:
    known = {card.casefold() for card in deck.cards}
    return list({c.casefold(): c for c in cards if c.casefold() not in known}.values())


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
