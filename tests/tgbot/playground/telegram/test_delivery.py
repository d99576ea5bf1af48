import asyncio

import pytest
from telegram.error import Conflict, NetworkError, TimedOut

from tests.tgbot.playground.telegram.conftest import keyboard
from tgbot.playground.telegram import Lost, errors


@pytest.fixture
async def lobby(bot, group):
    await bot.send_message(group.id, "Lobby", reply_markup=keyboard("Join"))
    return group.messages[-1]


async def test_a_press_is_answered_in_the_webhooks_reply(hook, ann, lobby):
    assert (await ann.press(lobby, "Join")).toast == "Got Join"
    assert (await ann.forge(lobby, "junk")).toast == "Got junk"
    assert hook.headers["X-Telegram-Bot-Api-Secret-Token"] == "s3cret"


async def test_a_press_is_answered_once_and_within_15_seconds(bot, ann, lobby, clock, refusal):
    await bot.delete_webhook()
    first, second = [await ann.press(lobby, "Join", wait=False) for _ in range(2)]
    answer = bot.answer_callback_query
    assert "MESSAGE_TOO_LONG" in await refusal(answer(first.id, "x" * 201))
    assert "URL_INVALID" in await refusal(answer(first.id, url="https://t.me/other_bot?start=a"))
    await answer(first.id, "Hi", show_alert=True)
    assert (first.toast, first.show_alert) == ("Hi", True)
    assert "query is too old" in await refusal(answer(first.id))
    clock.ms += 15_001
    assert "query is too old" in await refusal(answer(second.id))


async def test_an_app_opens_an_answers_link_only_if_it_has_no_text(bot, ann, lobby):
    await bot.delete_webhook()
    alone, with_text = [await ann.press(lobby, "Join", wait=False) for _ in range(2)]
    link = "https://t.me/yesnope_bot?start=a"
    await bot.answer_callback_query(alone.id, url=link)
    await bot.answer_callback_query(with_text.id, "Hi", url=link)
    assert (alone.url, with_text.url, with_text.toast) == (link, None, "Hi")


async def test_a_failing_update_blocks_its_own_queue_and_backs_off(
    telegram, bot, hook, ann, bob, clock
):
    async def reply(update):
        return (500 if update["message"]["text"] == "bad" else 200), None

    hook.reply = reply
    await ann.say("bad", wait=False)
    await ann.say("behind", wait=False)
    await bob.say("elsewhere")
    for wait_ms, tries in ((0, 2), (1999, 2), (1, 3), (3999, 3), (1, 4)):
        clock.ms += wait_ms
        await telegram.until(lambda tries=tries: hook.texts.count("bad") >= tries)
        await asyncio.sleep(0.05)
        assert hook.texts.count("bad") == tries
    info = await bot.get_webhook_info()
    assert (info.pending_update_count, "behind" in hook.texts) == (2, False)
    assert info.last_error_message == "Wrong response from the webhook: 500 Internal Server Error"


async def test_presses_run_side_by_side_up_to_max_connections(telegram, bot, hook, group, lobby):
    await bot.set_webhook(hook.url, max_connections=3)
    hook.connections = 0
    people = [telegram.user(f"Player {number}") for number in range(8)]
    presses = await asyncio.gather(*(person.forge(lobby, "x") for person in people))
    assert all(press.answered for press in presses)
    assert hook.connections == 3


async def test_a_press_expires_long_before_a_message(telegram, bot, hook, ann, lobby, clock):
    await bot.delete_webhook()
    await ann.press(lobby, "Join", wait=False)
    await ann.say("still here", wait=False)
    clock.ms += 151_000
    await bot.set_webhook(hook.url)
    await telegram.until(lambda: not telegram.undelivered)
    assert (len(hook.updates), hook.texts) == (1, ["still here"])


async def test_set_webhook_is_checked(bot, hook, refusal):
    assert "unallowed" in await refusal(bot.set_webhook(hook.url, secret_token="a+b="))
    assert "HTTPS URL" in await refusal(bot.set_webhook("ftp://127.0.0.1/hook"))
    assert "only on ports" in await refusal(bot.set_webhook("https://127.0.0.1:8080/hook"))
    await bot.set_webhook(hook.url)
    assert "retry after 1" in await refusal(bot.set_webhook(hook.url))


async def test_allowed_updates_last_until_they_are_set_again(bot, hook, ann, clock):
    await bot.set_webhook(hook.url, allowed_updates=["message"])
    clock.ms += 1000
    await bot.set_webhook(hook.url)
    await ann.edit(await ann.say("one"), "two")
    assert (len(hook.updates), hook.texts) == (1, ["one"])


async def test_polling_repeats_an_update_until_it_is_confirmed(telegram, bot):
    poll = asyncio.create_task(bot.get_updates(timeout=5))
    saying = asyncio.create_task(telegram.user("Ann").say("hi"))
    (update,) = await poll
    assert await bot.get_updates() == (update,)
    assert not saying.done()
    assert await bot.get_updates(update.update_id + 1) == ()
    assert (await saying).text == update.message.text == "hi"


async def test_polling_conflicts_with_a_webhook_and_another_poller(telegram, bot, hook, refusal):
    assert "webhook is active" in await refusal(bot.get_updates())
    await bot.delete_webhook()
    for rival, reason in (
        (bot.get_updates, "other getUpdates"),
        (lambda: bot.set_webhook(hook.url), "setWebhook request"),
    ):
        poll = asyncio.create_task(bot.get_updates(timeout=5))
        await telegram.changed(telegram.revision)
        await rival()
        with pytest.raises(Conflict, match=reason):
            await poll


async def test_every_update_can_come_twice(telegram, bot, hook, ann):
    telegram.faults.deliver_twice = True
    await ann.say("by webhook")
    assert hook.updates == [hook.updates[0]] * 2
    await bot.delete_webhook()
    await ann.say("by polling", wait=False)
    (update,) = await bot.get_updates()
    assert await bot.get_updates(update.update_id + 1) == (update,)
    assert await bot.get_updates(update.update_id + 1) == ()


async def test_delayed_updates_overtake_each_other(telegram, hook, ann):
    telegram.faults.update_delay_s = iter([0.05, 0]).__next__
    await asyncio.gather(ann.say("first"), ann.say("second"))
    assert hook.texts == ["second", "first"]


async def test_an_injected_error_has_no_effect_and_is_not_the_bots_fault(telegram, bot, ann):
    telegram.faults.on_call = lambda call: errors.BAD_GATEWAY if call.chat_id == ann.id else None
    with pytest.raises(NetworkError, match="Bad Gateway"):
        await bot.send_message(ann.id, "x")
    assert (len(ann.chat.messages), telegram.refused) == (1, [])


@pytest.mark.parametrize(
    ("fault", "error"), [(Lost.CONNECTION_DROPS, NetworkError), (Lost.REPLY_HANGS, TimedOut)]
)
async def test_a_call_can_take_effect_and_lose_its_reply(telegram, bot, ann, fault, error):
    telegram.faults.fail_next("sendMessage", fault)
    with pytest.raises(error) as lost:
        await bot.send_message(ann.id, "x", read_timeout=0.3)
    assert lost.type is error
    await bot.send_message(ann.id, "x")
    assert [message.text for message in ann.chat.messages] == ["/start", "x", "x"]
