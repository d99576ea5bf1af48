"""A group's decks: nothing comes up again until its deck is used up."""

import secrets
from zlib import crc32

from engine.game import OWN_CARD, AnyGame, chance
from tgbot.service.groups.group import Deck, Group
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.session import Session

# Room for every built-in card and plenty of a group's own, in a game that must stay small.
MOST_DEALT_BYTES = 9000


def new_seed() -> int:
    return secrets.randbits(63)


async def shuffled_deck(session: Session, game: AnyGame, group: Group) -> tuple[str, ...]:
    items = list(game.deck(group.bold))
    if game.takes_own_cards and (own := await session.unit.get(Deck, group.id)):
        items += (OWN_CARD + card for card in own.cards)
    chance(new_seed(), "deck").shuffle(items)
    seen = set(group.seen.get(game.deck_name, ()))
    items.sort(key=lambda item: _mark(item) in seen)
    size = 0
    for count, item in enumerate(items):
        size += len(item.encode())
        if size > MOST_DEALT_BYTES and count >= 250:
            return tuple(items[:count])
    return tuple(items)


async def note_drawn(session: Session, table: OpenMatch) -> None:
    match, drawn = table.match, table.game.drawn(table.state)
    if len(drawn) <= match.drawn or not (group := await session.group_of(table)):
        return
    seen = group.seen.setdefault(table.game.deck_name, [])
    for mark in map(_mark, drawn[match.drawn :]):
        # What was seen lies at the bottom, so meeting it means that the deck was used up.
        if mark in seen:
            seen.clear()
        seen.append(mark)
    match.drawn = len(drawn)


def _mark(item: str) -> str:
    return f"{crc32(item.encode()):x}" if item.startswith(OWN_CARD) else item
