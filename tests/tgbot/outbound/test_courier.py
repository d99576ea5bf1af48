"""The courier of a running bot."""

import asyncio

from tests.support.friends import Friends
from tgbot.outbound import courier
from tgbot.playground.telegram import Lost, errors
from tgbot.store import keys
from tgbot.store.outbox import LEASE_MS


async def test_a_slow_call_keeps_its_lease_and_holds_up_no_other_chat(make_stack, monkeypatch):
    monkeypatch.setattr(courier, "LEASE_MS", 60)  # It renews as often as that would need.
    monkeypatch.setattr(courier, "GRACE_S", 0)
    stack = await make_stack(has_worker=False, call_timeout_s=600)
    telegram = stack.telegram
    ada, ben = telegram.user("Ada"), telegram.user("Ben")
    telegram.faults.fail_next("sendMessage", Lost.REPLY_HANGS, chat_id=ada.id)
    for person in (ada, ben):
        await person.say("/start")
        await telegram.until(lambda chat=person.chat: len(chat.messages) == 2, 60)

    async def leased_ms():
        return int(await stack.redis.hget(f"{keys.BOX}u{ada.id}", "leased"))

    for _ in range(8):
        ends_ms = await leased_ms()
        await stack.jump(1000)
        async with asyncio.timeout(60):
            while (renewed_ms := await leased_ms()) < ends_ms + 1000:
                await asyncio.sleep(0.005)
        assert renewed_ms - LEASE_MS < ends_ms, "The lease ran out before it was renewed."
    assert len(ada.chat.messages) == 2


async def test_a_lease_that_runs_out_during_a_call_starts_no_second_call(make_stack):
    stack = await make_stack(has_worker=False, call_timeout_s=1)
    ada = stack.telegram.user("Ada")
    stack.telegram.faults.fail_next("sendMessage", Lost.REPLY_HANGS)
    await ada.say("/start")
    await stack.telegram.until(lambda: len(ada.chat.messages) == 2, 60)
    await stack.jump(2 * LEASE_MS)
    await stack.settle()
    first, again = (message.sent_ms for message in ada.chat.messages[1:])
    assert again - first > 2 * LEASE_MS + 900, "It did not wait for the first call's time-out."


async def test_a_call_that_is_never_answered_is_made_again(make_stack):
    stack = await make_stack(has_worker=False, call_timeout_s=1)
    friends = await Friends.gather(stack, 1)
    stack.telegram.faults.fail_next("sendMessage", Lost.REPLY_HANGS)
    first, *copies = await friends.say(friends.people[0], "/help")
    assert {copy.text for copy in copies} == {first.text}


async def test_posts_that_wait_when_the_bot_stops_go_out_after_its_start(make_stack):
    stack = await make_stack(has_worker=False)
    ada = stack.telegram.user("Ada")
    stack.telegram.faults.on_call = lambda call: call.chat_id and errors.BAD_GATEWAY
    await ada.say("/start")
    await ada.say("/privacy")
    await stack.stop_bot()
    stack.telegram.faults.on_call = None
    await stack.jump(60_000)
    await stack.start_bot()
    await stack.settle()
    welcome, privacy = ada.chat.messages[2:]
    assert "Hello!" in welcome.text and "/forgetme" in privacy.text


async def test_a_board_is_uploaded_once_for_all_its_chats(make_stack):
    stack = await make_stack(has_worker=False)
    friends = await Friends.gather(stack, 4)
    await friends.start("yesss")
    chats = [friends.group, *(person.chat for person in friends)]
    boards = [message.file.id for chat in chats for message in chat.messages if message.photo]
    assert len(boards) == 5
    assert len(set(boards)) == len(stack.telegram.files) == 1


async def test_a_flood_of_commands_never_meets_telegrams_limits(make_stack):
    stack = await make_stack(has_worker=False, flood_limits=True)
    friends = await Friends.gather(stack, 1)
    [ada] = friends
    for _ in range(25):
        await ada.say("/stats@yesnope_bot", friends.group)
        await ada.say("/stats")
    await stack.settle()
    for chat in (friends.group, ada.chat):
        assert 1 <= sum("records" in message.text for message in chat.messages) <= 25
    assert not stack.telegram.refused


async def test_a_refusal_shows_the_service_that_the_bot_is_blocked_or_removed(make_stack):
    stack = await make_stack(has_worker=False)
    friends = await Friends.gather(stack, 1)
    [ada] = friends
    stack.telegram.faults.fail_next("sendMessage", errors.BLOCKED)
    await friends.say(ada, "/help")
    stack.telegram.faults.fail_next("sendMessage", errors.kicked("supergroup"))
    await friends.command(ada, "/help")
    [profile], [group] = await stack.documents("user"), await stack.documents("group")
    assert not profile.get("reachable")
    assert group["removed_ms"]
