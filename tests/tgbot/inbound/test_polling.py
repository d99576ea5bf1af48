import asyncio
from dataclasses import replace

import pytest

from tests.support.friends import Friends
from tests.support.stack import Stack
from tgbot.errors import SetupError
from tgbot.inbound import polling
from tgbot.playground.telegram import errors, wire
from tgbot.store import keys
from tgbot.store.formats import FORMAT
from tgbot.store.poller import LEASE_MS, PollerLease
from tgbot.wiring import running_bot


@pytest.fixture
async def stack(make_stack, monkeypatch):
    monkeypatch.setattr(polling, "PAUSE_S", 0.01)
    return await make_stack(has_worker=False, polling=True, bot=False)


def calls_of(stack, method):
    return [call for call in stack.telegram.calls if call.method == method]


async def answers_to(stack, person, text):
    sent = await person.say(text)
    await stack.settle()
    return [message for message in person.chat.messages if message.id > sent.id]


async def test_a_poll_outlasts_each_conflict_and_outage(stack):
    other_webhook = replace(
        errors.POLL_CUT_BY_WEBHOOK, description="Conflict: terminated by other setWebhook"
    )
    faults = [errors.WEBHOOK_ACTIVE, errors.OTHER_POLLER, errors.POLL_CUT_BY_WEBHOOK]
    faults += [errors.BAD_GATEWAY, errors.flood(1)]
    for fault in faults:
        stack.telegram.faults.fail_next("getUpdates", fault)
    stack.telegram.faults.fail_next("deleteWebhook", other_webhook)
    await stack.start_bot()
    assert len(await answers_to(stack, stack.telegram.user("Ada"), "/start")) == 1
    assert [call.error for call in calls_of(stack, "getUpdates") if call.injected] == faults


async def test_a_webhook_that_cuts_the_poll_is_removed_and_no_update_is_dropped(stack):
    await stack.start_bot()
    ada = stack.telegram.user("Ada")
    await answers_to(stack, ada, "/start")
    hooked = Stack(
        stack.redis_url,
        stack.redis,
        stack.telegram,
        polling=False,
        tuning=stack.tuning,
        has_worker=False,
    )
    await hooked.start_bot()
    await hooked.stop_bot()
    assert len(await answers_to(stack, ada, "/help")) == 1
    assert stack.telegram.webhook_url is None
    assert not any(call.request.drop_pending_updates for call in calls_of(stack, "deleteWebhook"))


async def test_a_standby_waits_for_the_lease_and_then_takes_what_has_queued(stack, monkeypatch):
    assert await PollerLease(stack.redis).hold()
    await stack.redis.hincrby(keys.POLLER, "until", 100 * LEASE_MS)  # as its renewals would
    refusals, hold = asyncio.Queue(), PollerLease.hold

    async def watched(lease):
        held = await hold(lease)
        refusals.put_nowait(not held)
        return held

    monkeypatch.setattr(PollerLease, "hold", watched)
    ada = stack.telegram.user("Ada")
    await ada.say("/start", wait=False)
    await stack.start_bot()
    assert [await refusals.get() for _ in range(3)] == [True] * 3
    assert calls_of(stack, "getUpdates") == calls_of(stack, "deleteWebhook") == []

    await stack.jump(101 * LEASE_MS)
    await stack.settle()
    assert "Hello!" in ada.chat.messages[-1].text


async def test_a_bot_that_stops_frees_the_lease_at_once(stack):
    await stack.start_bot()
    await answers_to(stack, stack.telegram.user("Ada"), "/start")
    await stack.stop_bot()
    assert await PollerLease(stack.redis).hold()


async def test_an_update_is_confirmed_only_once_it_is_stored(stack):
    await stack.start_bot()
    ada = stack.telegram.user("Ada")
    await answers_to(stack, ada, "/start")
    profile = f"{keys.DOC}user:{ada.id}"
    await stack.redis.hset(profile, "f", FORMAT + 1)
    polls = len(calls_of(stack, "getUpdates"))
    await ada.say("/privacy", wait=False)
    await stack.telegram.until(lambda: len(calls_of(stack, "getUpdates")) > polls + 3, 60)
    assert stack.telegram.undelivered == 1

    await stack.redis.hset(profile, "f", FORMAT)
    await stack.settle()
    assert sum("/forgetme" in message.text for message in ada.chat.messages) == 1


async def test_a_tap_gets_its_toast_and_counts_even_if_that_comes_too_late(stack):
    await stack.start_bot()
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    lobby = await friends.lobby("yesss", players=[ada])
    assert (await friends.press(ben, "Join", lobby)).toast == "You're in!"
    stack.telegram.faults.fail_next("answerCallbackQuery", errors.QUERY_TOO_OLD)
    assert not (await friends.press(cleo, "Join", lobby)).answered
    assert "Cleo" in lobby.text
    assert len(calls_of(stack, "answerCallbackQuery")) == 2


async def test_an_update_that_cannot_be_read_does_not_stop_polling(stack, monkeypatch):
    await stack.start_bot()
    ada = stack.telegram.user("Ada")
    with monkeypatch.context() as patch:
        patch.setattr(wire, "message", lambda *_: {"chat": {"id": 1}, "photo": 3})
        assert await answers_to(stack, ada, "/start") == []
    assert len(await answers_to(stack, ada, "/start")) == 1


async def test_a_token_that_telegram_refuses_stops_the_bot_with_advice(stack):
    stack.telegram.faults.fail_next("getUpdates", errors.UNAUTHORIZED)
    with pytest.raises(SetupError, match="@BotFather"):
        async with running_bot(stack.settings, stack.tuning):
            await asyncio.sleep(60)
