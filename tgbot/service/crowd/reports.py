"""What a chat may be shown of a crowd. It is read when the chat is drawn, after the match."""

from contextlib import suppress

from engine.crowd import Report
from tgbot.service.crowd.documents import Crowd, Onlooker, Roll
from tgbot.service.match.open_match import OpenMatch
from tgbot.store.store import Store
from tgbot.store.unit import Corrupt, DocumentT, decode


async def report(store: Store, table: OpenMatch) -> Report:
    rules = table.game.crowd()
    if rules is None or table.state is None or table.alone:
        return Report()
    for crowd in await _read(store, Crowd, [table.id]):
        closed = crowd.counts.keys() - rules.riddles(table.state)
        counts = {riddle: crowd.counts[riddle] for riddle in closed}
        return Report(counts) if table.playing else Report(counts, *await _best(store, table))
    return Report()


async def _best(store: Store, table: OpenMatch) -> tuple[tuple[str, ...], int]:
    """Nobody who has played can be the best, so neither joining nor leaving is a way to it."""
    played = {table.roster.members[p].user_id for p in table.game.table(table.state).scores}
    rolls = await _read(store, Roll, [table.id])
    user_ids = [str(each) for roll in rolls for each in roll.user_ids if each not in played]
    scores = [
        (onlooker.full_name, len(watch.found))
        for onlooker in await _read(store, Onlooker, user_ids)
        if (watch := onlooker.watching.get(table.id)) and watch.found
    ]
    most = max((found for _, found in scores), default=0)
    return tuple(name for name, found in scores if found == most), most


async def _read(store: Store, kind: type[DocumentT], ids: list[str]) -> list[DocumentT]:
    """Those that exist and can be read. A game is drawn even if its crowd is damaged."""
    names, found = [f"{kind.kind}:{id}" for id in ids], []
    for name, row in zip(names, await store.rows(names), strict=True):
        with suppress(Corrupt):
            if document := decode(kind, name, row):
                found.append(document)
    return found
