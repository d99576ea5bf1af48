"""One unreadable document, on the whole stack."""

import asyncio
import json

import pytest

from engine.pacing import DAY_MS, HOUR_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tgbot.service.match import timers
from tgbot.store import keys
from tgbot.store.formats import FORMAT


def cut_short(data):
    return data[:-40]


def with_a_strange_state(data):
    return json.dumps(json.loads(data) | {"state": {"turn": "blue"}}).encode()


@pytest.fixture
async def stack(make_stack):
    return await make_stack(errors_expected=True)


async def only_match(stack):
    [match] = await stack.documents("match")
    return f"match:{match['id']}"


@pytest.mark.parametrize(
    ("damage", "found_by"), [(cut_short, "tap"), (with_a_strange_state, "timer")]
)
async def test_a_corrupt_game_is_set_aside_intact_and_all_else_goes_on(stack, damage, found_by):
    friends = await Friends.gather(stack, 3)
    ada = friends.people[0]
    game = await Competition.start(friends)
    name = await only_match(stack)
    family = await Friends.gather(stack, [ada, "Mum", "Dad"], title="Family")
    other = await Competition.start(family, "Slow")
    damaged = damage(await stack.redis.hget(keys.DOC + name, "d"))
    await stack.redis.hset(keys.DOC + name, "d", damaged)

    if found_by == "tap":
        await game.pick(ada)
    else:
        await stack.advance(DAY_MS)
    assert await stack.redis.hget(keys.ASIDE + name, "d") == damaged
    assert await stack.redis.zscore(keys.WAKE, name) is None
    assert sum("is damaged" in message.text for message in friends.group.messages) == 1

    await other.pick_all()
    await other.speak_all()
    assert other.said
    assert (await friends.lobby("yesss")).buttons

    await friends.say(ada, "/forgetme")
    await friends.press(ada, "Erase my data")
    assert str(ada.id) not in await stack.dump()


@pytest.mark.parametrize("kind", ["user", "group", "chat"])
async def test_a_game_outlives_any_other_corrupt_document(stack, kind):
    friends = await Friends.gather(stack, 3)
    game = await Competition.start(friends)
    for key in await stack.redis.keys(f"{keys.DOC}{kind}:*"):
        await stack.redis.hset(key, "d", "{")
    for person in friends:
        assert await friends.say(person, "/help")
    assert await friends.command(friends.people[0], "/help")
    assert await stack.redis.keys(f"{keys.ASIDE}{kind}:*")
    await game.pick_all()
    await game.speak_all()
    assert any(map(game.rulers, friends))


async def test_a_wake_up_that_keeps_failing_backs_off_and_later_succeeds(stack):
    friends = await Friends.gather(stack, 1)
    lobby = await friends.lobby("yesss")
    name = await only_match(stack)
    await stack.redis.hset(keys.DOC + name, "f", FORMAT + 1)

    async def wait_after_next_failure_ms():
        strikes = await stack.redis.hget(keys.STRIKES, name)
        due_ms = await stack.redis.zscore(keys.WAKE, name)
        await stack.jump(max(0, due_ms - await stack.clock.now_ms()))
        async with asyncio.timeout(60):
            while await stack.redis.hget(keys.STRIKES, name) == strikes:
                await asyncio.sleep(0.01)
        return await stack.redis.zscore(keys.WAKE, name) - due_ms

    for least_ms in (5000, 10_000, 20_000, 40_000):
        assert await wait_after_next_failure_ms() >= least_ms
    await stack.redis.hset(keys.STRIKES, name, 1000)
    assert HOUR_MS <= await wait_after_next_failure_ms() < 1.1 * HOUR_MS

    await stack.redis.hset(keys.DOC + name, "f", FORMAT)
    await stack.advance(HOUR_MS)
    assert not lobby.buttons
    assert not await stack.redis.exists(keys.STRIKES)


async def test_a_game_whose_deadlines_raise_is_kept_and_blocks_nobody(make_stack, monkeypatch):
    stack = await make_stack(has_worker=False, errors_expected=True)
    friends = await Friends.gather(stack, 3)
    ada, ben, _ = friends
    await friends.start("yesss")
    monkeypatch.setattr(timers, "time_out", lambda *_: 1 / 0)
    await stack.jump(2 * DAY_MS)
    assert any("Pick a pair" in sent.text for sent in await friends.say(ben, "/status"))
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    assert friends.group.with_button("Play again")
