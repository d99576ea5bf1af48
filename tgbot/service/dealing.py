"""A group's decks: nothing comes up again until its deck is used up."""

import secrets
from zlib import crc32

from engine.game import OWN_CARD, chance
from tgbot.service.play import Play
from tgbot.store.documents import Deck, Group

# Room for every built-in card and plenty of a group's own, in a game that must stay small.
MOST_DEALT_BYTES = 9000


def new_seed() -> int:
    return secrets.randbits(63)


async def shuffled_deck(play: Play, group: Group) -> tuple[str, ...]:
    items = list(play.game.deck(group.bold))
    if play.game.takes_own_cards and (own := await play.unit.get(Deck, group.id)):
        items += (OWN_CARD + card for card in own.cards)
    chance(new_seed(), "deck").shuffle(items)
    seen = set(group.seen.get(play.game.deck_name, ()))
    items.sort(key=lambda item: _mark(item) in seen)
    size = 0
    for count, item in enumerate(items):
        size += len(item.encode())
        if size > MOST_DEALT_BYTES and count >= 250:
            return tuple(items[:count])
    return tuple(items)


async def note_drawn(play: Play) -> None:
    match = play.match
    drawn = play.game.drawn(play.state)
    if len(drawn) <= match.drawn or not (group := await play.unit.get(Group, match.group_id)):
        return
    seen = group.seen.setdefault(play.game.deck_name, [])
    for mark in map(_mark, drawn[match.drawn :]):
        # What was seen lies at the bottom, so meeting it means that the deck was used up.
        if mark in seen:
            seen.clear()
        seen.append(mark)
    match.drawn = len(drawn)


def _mark(item: str) -> str:
    return f"{crc32(item.encode()):x}" if item.startswith(OWN_CARD) else item
