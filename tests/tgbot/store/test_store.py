import asyncio

import pytest

from tgbot.chat.entries import Post
from tgbot.screens.message import Message
from tgbot.service.groups.group import Deck
from tgbot.store import formats, keys, store
from tgbot.store.boxes import Box, Priority
from tgbot.store.connection import connect
from tgbot.store.formats import NewerFormat
from tgbot.store.store import Contended, Once, Store
from tgbot.store.unit import Corrupt

NAME, KEY = "deck:a", f"{keys.DOC}deck:a"


@pytest.fixture
async def redis(redis_url):
    async with connect(redis_url) as client:
        yield client


def replica(redis):
    return Store(redis, is_bot=False)


def adding(card, id="a", meanwhile=None):
    """Work that adds a card to a deck, and posts it."""

    async def work(unit):
        if (deck := await unit.get(Deck, id)) is None:
            unit.add(deck := Deck(id=id))
        deck.cards.append(card)
        unit.file(Box.of_user(1), "deck", Post(Message(card)), Priority.ANSWER)
        if meanwhile:
            await meanwhile(unit)
        return len(deck.cards)

    return work


async def cards(redis):
    async def read(unit):
        deck = await unit.get(Deck, "a")
        return deck.cards if deck else None

    return await replica(redis).run(read, [NAME])


async def posts(redis):
    return await redis.hlen(f"{keys.ENTRIES}u1:deck")


async def test_writers_in_several_replicas_lose_nothing(redis):
    replicas = [replica(redis) for _ in range(3)]
    counts = await asyncio.gather(*(replicas[n % 3].run(adding(str(n)), [NAME]) for n in range(30)))
    assert sorted(counts) == list(range(1, 31))
    assert sorted(map(int, await cards(redis))) == list(range(30))
    assert await posts(redis) == 30


async def test_work_starts_again_if_a_document_that_it_only_read_has_changed(redis):
    seen = []

    async def read_another(unit):
        seen.append(await unit.get(Deck, "b"))
        if len(seen) == 1:
            await replica(redis).run(adding("rival", "b"), ["deck:b"])

    await replica(redis).run(adding("mine", meanwhile=read_another), [NAME])
    assert seen == [None, Deck(id="b", cards=["rival"])]
    assert await cards(redis) == ["mine"]
    assert await posts(redis) == 2


async def test_work_that_never_wins_gives_up_with_nothing_written(redis, monkeypatch):
    async def rival(unit):
        await replica(redis).run(adding("rival"), [NAME])

    monkeypatch.setattr(store, "ATTEMPTS", 3)
    with pytest.raises(Contended):
        await replica(redis).run(adding("mine", meanwhile=rival), [NAME], Once("update", 60))
    assert await cards(redis) == ["rival"] * 3
    assert not await redis.exists(f"{keys.SEEN}update")


async def test_an_update_counts_once_even_in_two_replicas_at_the_same_moment(redis):
    once = Once("update", 60)

    async def twin(unit):
        # On another document, so that only the dedupe key can stop the second commit.
        assert await replica(redis).run(adding("twin", "b"), ["deck:b"], once) == 1

    assert await replica(redis).run(adding("mine", meanwhile=twin), [NAME], once) is None
    assert await replica(redis).run(adding("late"), [NAME], once) is None
    assert await cards(redis) is None
    assert await posts(redis) == 1


async def test_work_that_fails_leaves_nothing_and_can_be_done_again(redis):
    async def fail(unit):
        raise ZeroDivisionError

    once = Once("update", 60)
    with pytest.raises(ZeroDivisionError):
        await replica(redis).run(adding("mine", meanwhile=fail), [NAME], once)
    assert await redis.keys() == []
    assert await replica(redis).run(adding("mine"), [NAME], once) == 1


async def test_any_text_survives_a_commit(redis):
    text = '\0|"\\ 🙂 ё \u2028 %s ]]'
    await replica(redis).run(adding(text), [NAME])
    assert await cards(redis) == [text]


def test_every_older_format_has_its_migration():
    assert sorted(formats.MIGRATIONS) == list(range(1, formats.FORMAT))


async def test_an_old_document_passes_each_later_migration_once_and_in_order(redis, monkeypatch):
    def appending(card):
        return lambda kind, data: data.replace(b"]", f',"{card} {kind}"]'.encode())

    await replica(redis).run(adding("old"), [NAME])
    old = formats.FORMAT
    steps = {old - 1: appending("never"), old: appending("first"), old + 1: appending("second")}
    monkeypatch.setattr(formats, "MIGRATIONS", steps)
    for module in (formats, store):
        monkeypatch.setattr(module, "FORMAT", old + 2)

    await replica(redis).run(adding("new"), [NAME])
    assert await cards(redis) == ["old", "first deck", "second deck", "new"]
    assert int(await redis.hget(KEY, "f")) == old + 2


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("f", formats.FORMAT + 1, NewerFormat),
        ("f", "one", Corrupt),
        ("d", b"\xff{", Corrupt),
        ("d", '{"id": 5}', Corrupt),
    ],
)
async def test_a_document_that_cannot_be_read_is_never_overwritten(redis, field, value, error):
    await replica(redis).run(adding("old"), [NAME])
    await redis.hset(KEY, field, value)
    before = await redis.hgetall(KEY)
    with pytest.raises(error):
        await replica(redis).run(adding("new"), [NAME])
    assert await redis.hgetall(KEY) == before
