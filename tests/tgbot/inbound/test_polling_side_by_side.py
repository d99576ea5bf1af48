"""When polling, an update that has to wait holds up only its own chat."""

import asyncio

import pytest

from tests.support.friends import Friends
from tests.support.reading import posts, saying, seats
from tgbot.inbound import polling
from tgbot.playground.telegram import Lost, errors

# Shorter than any time-out of the bot's, so a test cannot pass by waiting for one.
SOON_S = 4


@pytest.fixture
async def stack(make_stack, monkeypatch):
    monkeypatch.setattr(polling, "PAUSE_S", 0.05)
    return await make_stack(has_worker=False, polling=True)


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, 3)


async def strike(stack, method, fault, deed):
    """From now on every such call meets the fault. Returns once the deed has led to one."""
    telegram = stack.telegram
    telegram.faults.on_call = lambda call: fault if call.method == method else None
    await deed
    await telegram.until(lambda: any(call.injected for call in telegram.calls))


async def ask_for_settings(friends, fault):
    deed = friends.people[0].say("/settings@yesnope_bot", friends.group, wait=False)
    await strike(friends.stack, "getChatAdministrators", fault, deed)


async def strangers_are_answered(stack, count=1):
    strangers = [stack.telegram.user(f"Stranger {n}") for n in range(count)]
    for stranger in strangers:
        await stranger.say("/start", wait=False)
    for stranger in strangers:
        await stack.telegram.until(lambda chat=stranger.chat: posts(chat), SOON_S)


async def mend(stack):
    stack.telegram.faults.on_call = None
    await stack.jump(60_000)
    await stack.settle()


@pytest.mark.parametrize("fault", [Lost.REPLY_HANGS, errors.flood(30), errors.BAD_GATEWAY])
async def test_case_27_a_lookup_of_admins_holds_up_no_other_chat(friends, stack, fault):
    await ask_for_settings(friends, fault)
    await strangers_are_answered(stack)


async def test_case_27_a_toast_that_hangs_holds_up_nobody(friends, stack):
    ada, ben, cleo = friends
    lobby = await friends.lobby("yesss", players=[ada])
    deed = ben.press(lobby, "Join", wait=False)
    await strike(stack, "answerCallbackQuery", Lost.REPLY_HANGS, deed)
    await cleo.press(lobby, "Join", wait=False)
    await stack.telegram.until(lambda: "Cleo" in seats(lobby), SOON_S)


async def test_case_27_a_file_that_hangs_holds_up_no_other_chat(friends, stack):
    ada = friends.people[0]
    (link,) = await friends.command(ada, "/deck")
    await ada.open_link(link.buttons[0].url)
    deed = ada.send_document("cards.txt", b"I missed a ferry", wait=False)
    await strike(stack, "getFile", Lost.REPLY_HANGS, deed)
    await strangers_are_answered(stack)
    assert await asyncio.wait_for(ada.say("/help@yesnope_bot", friends.group), SOON_S)


async def test_case_27_a_tap_that_waits_holds_up_no_other_player_of_its_group(friends, stack):
    ada, ben, cleo = friends
    lobby = await friends.lobby("yesss", players=[ben])
    deed = ada.press(lobby, "Slow", wait=False)
    await strike(stack, "getChatAdministrators", errors.flood(30), deed)
    await cleo.press(lobby, "Join", wait=False)
    await stack.telegram.until(lambda: "Cleo" in seats(lobby), SOON_S)
    await mend(stack)
    assert lobby.button("✓ Slow")


async def test_case_27_more_than_a_poll_can_hold_passes_the_update_that_waits(friends, stack):
    await ask_for_settings(friends, errors.flood(30))
    await strangers_are_answered(stack, 120)


async def test_case_27_a_chat_that_waits_keeps_its_order_however_much_it_sends(friends, stack):
    seen = friends.group.last_message_id
    await ask_for_settings(friends, errors.flood(30))
    for number in range(110):
        await friends.people[1].say(f"/other{number}", friends.group, wait=False)
    await friends.people[1].say("/play@yesnope_bot", friends.group, wait=False)
    await strangers_are_answered(stack)
    assert not posts(friends.group, seen)

    await mend(stack)
    settings, menu = posts(friends.group, seen)
    assert settings.button("Slow") and "What shall we play" in menu.text


@pytest.mark.parametrize("overtaken", [False, True])
async def test_case_27_an_update_that_waits_outlasts_a_restart(friends, stack, overtaken):
    seen = friends.group.last_message_id
    await ask_for_settings(friends, errors.flood(30))
    if overtaken:
        await strangers_are_answered(stack)
        await stack.telegram.until(lambda: not stack.telegram.undelivered)
    await stack.stop_bot()
    await stack.start_bot()
    await mend(stack)
    (settings,) = posts(friends.group, seen)
    assert settings.button("Slow") and "/settings" not in await stack.dump()


async def test_case_27_an_update_that_waits_for_a_day_is_given_up(friends, stack):
    seen = friends.group.last_message_id
    await ask_for_settings(friends, errors.BAD_GATEWAY)
    await strangers_are_answered(stack)
    await stack.telegram.until(lambda: not stack.telegram.undelivered)
    await stack.stop_bot()
    await stack.jump(25 * 3_600_000)
    await stack.start_bot()
    await friends.command(friends.people[1], "/play")
    assert posts(friends.group, seen) == saying(friends.group, "What shall we play")


async def test_case_27_telegram_is_not_asked_again_before_the_time_that_it_gave(friends, stack):
    await ask_for_settings(friends, errors.flood(30))
    await strangers_are_answered(stack)
    assert sum(call.injected for call in stack.telegram.calls) == 1
