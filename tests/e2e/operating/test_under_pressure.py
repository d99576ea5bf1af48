"""A bot that stays fair when Telegram, an onlooker or the machine's clock is against it."""

import asyncio
from dataclasses import replace

import pytest

from engine.pacing import HOUR_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.sprint import Sprint
from tgbot.outbound import courier
from tgbot.playground.telegram import Lost, errors
from tgbot.service.match import stage
from tgbot.store import keys
from tgbot.store.health import read_health


def texts(chat, after=0):
    return [message.text for message in chat.messages if message.id > after]


async def while_failing(stack, minutes):
    """Time passes and timers fire, while nothing can be delivered."""
    for step_ms in (0, *[MINUTE_MS // 2] * minutes * 2):
        await stack.jump(step_ms)
        # A call that is under way at a jump would seem to have taken that long.
        while await stack.is_working():
            await asyncio.sleep(0.005)


@pytest.mark.parametrize("fault", [errors.BAD_GATEWAY, errors.flood(20)], ids=["502", "429"])
async def test_case_63_nobody_loses_time_to_prompts_that_they_never_saw(stack, fault):
    friends = await Friends.gather(stack, 3)
    game, lobby = Competition(friends), await friends.lobby("yesss", "Live")
    stack.telegram.faults.on_call = lambda call: call.chat_id and fault
    await friends.people[0].press(lobby, "Start")
    await while_failing(stack, 10)
    stack.telegram.faults.on_call = None
    await stack.settle()

    assert [len(game.picks(person)) for person in friends] == [1, 1, 1]
    for chat in (friends.group, *(person.chat for person in friends)):
        assert not [text for text in texts(chat) if "⏰" in text or "away" in text]
    [match] = await stack.documents("match")
    for due in match["clock"]["dues"].values():
        [prompt] = game.picks(friends.people[due["player"] - 1])
        assert due["deadline_ms"] - prompt.sent_ms > 2 * MINUTE_MS - 5000


async def test_case_63_a_reminder_is_not_sent_once_its_move_is_made(stack):
    friends = await Friends.gather(stack, 3)
    game, ada = await Competition.start(friends, "Live"), friends.people[0]
    [prompt] = game.picks(ada)
    await stack.advance(MINUTE_MS + 10_000)
    stack.telegram.faults.on_call = lambda call: call.chat_id == ada.id and errors.BAD_GATEWAY
    await stack.jump(25_000)
    while await stack._timers_due(await stack.clock.now_ms()):
        await asyncio.sleep(0.005)
    await ada.press(prompt, prompt.buttons[0])
    stack.telegram.faults.on_call = None
    await stack.settle()
    assert not [text for text in texts(ada.chat) if "⏰" in text]
    assert [text for text in texts(friends.people[1].chat) if "⏰" in text]


async def test_case_64_an_onlookers_commands_do_not_delay_the_table(make_stack):
    stack = await make_stack(flood_limits=True)
    friends = await Friends.gather(stack, 4)
    *players, onlooker = friends
    game = await Competition.start(friends, "Live", players=players)
    await game.pick_all()
    await stack.advance(MINUTE_MS)
    for command in ("help", "rules", "stats") * 30:
        await onlooker.say(f"/{command}@yesnope_bot", friends.group)
    assert (await read_health(stack.redis)).posts <= 3

    said_ms = await stack.clock.now_ms()
    await players[0].say("zebra", reply_to=game.words(players[0])[0])
    await stack.telegram.until(lambda: any("zebra" in text for text in texts(friends.group)), 20)
    assert await stack.clock.now_ms() - said_ms < 20_000
    await stack.settle()
    assert not stack.telegram.refused


async def test_case_66_a_sprint_that_must_wait_says_so_and_then_has_its_full_time(
    make_stack, monkeypatch
):
    monkeypatch.setattr(stage, "MOST_SEATS", 2)
    stack = await make_stack(flood_limits=True)
    await Sprint.start(await Friends.gather(stack, 2))
    late = await Friends.gather(stack, ["Kim", "Lee"], title="Others")
    await Sprint.start(late)
    for chat in (late.group, *(person.chat for person in late)):
        assert "waits for its turn" in chat.messages[-1].text
        assert not [text for text in texts(chat) if "Go!" in text]

    await stack.advance(3 * MINUTE_MS + 10_000)
    for person in late:
        assert any("Go! 3:00" in text for text in texts(person.chat))
    assert not late.group.with_button("Play again")


async def test_case_67_hanging_uploads_hold_up_only_those_who_need_them(make_stack, monkeypatch):
    def uploads():
        return sum(call.method == "sendPhoto" for call in stack.telegram.calls)

    monkeypatch.setattr(courier, "MOST_AT_ONCE", 4)
    monkeypatch.setattr(courier, "GRACE_S", 0)
    stack = await make_stack(has_worker=False, call_timeout_s=600)
    circles = [await Friends.gather(stack, 3, title=f"Group {n}") for n in range(4)]
    lobbies = [await friends.lobby("yesss") for friends in circles]
    stack.telegram.faults.on_call = lambda call: call.method == "sendPhoto" and Lost.REPLY_HANGS
    for friends, lobby in zip(circles, lobbies, strict=True):
        await friends.people[0].press(lobby, "Start")
    await stack.telegram.until(lambda: uploads() >= 4)

    stranger = stack.telegram.user("Sam")
    await stranger.say("/start")
    await stack.telegram.until(lambda: len(stranger.chat.messages) == 2, 20)
    assert uploads() == 4


async def test_case_68_play_goes_on_after_the_clock_steps_back(make_stack):
    # The bot keeps to its budget. The local Telegram has none, since its clock steps back too.
    stack = await make_stack(bot=False)
    stack.tuning = replace(stack.tuning, flood_limits=True)
    await stack.start_bot()
    friends = await Friends.gather(stack, 3)
    game = await Competition.start(friends, "Live")
    await game.pick_all()
    await stack.jump(-HOUR_MS)
    while not await stack.redis.exists(keys.SETBACK):  # The bot notices at its next heartbeat.
        await asyncio.sleep(0.05)
    back_ms = await stack.clock.now_ms()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    assert game.turn == 2
    assert await stack.clock.now_ms() - back_ms < 5 * MINUTE_MS


async def test_case_69_nothing_that_waited_names_somebody_who_is_erased(stack):
    friends = await Friends.gather(stack, ["Ada", "Ben", "Cleo", "Zerafina"])
    *players, zerafina = friends
    game = await Competition.start(friends, players=players)
    [question] = await friends.say(zerafina, "/forgetme")
    group, faults = friends.group, stack.telegram.faults
    faults.on_call = lambda call: call.chat_id == group.id and errors.BAD_GATEWAY
    await zerafina.say("/join@yesnope_bot", group)
    last = (await players[0].say("/kick@yesnope_bot", group)).id
    await zerafina.press(question, "Erase my data")
    assert "Zerafina" not in await stack.dump()
    faults.on_call = None
    await stack.settle()
    assert any("Player 4" in text for text in texts(group, last))
    assert not [text for text in texts(group, last) if "Zerafina" in text]
    assert game.picks(players[0])


async def test_case_69_an_erased_persons_prompts_lose_their_buttons(stack):
    friends = await Friends.gather(stack, 4)
    game, ada = await Competition.start(friends), friends.people[0]
    [prompt] = game.picks(ada)
    await friends.say(ada, "/forgetme")
    await friends.press(ada, "Erase my data")
    assert not prompt.buttons
    assert str(ada.id) not in await stack.dump()


async def test_case_70_a_word_can_be_sent_to_any_of_twenty_games(make_stack):
    stack = await make_stack(has_worker=False)
    ada, ben, cleo = people = [stack.telegram.user(name) for name in ("Ada", "Ben", "Cleo")]
    titles = [f"Club {number:02}" for number in range(20)]
    for title in titles:
        game = await Competition.start(await Friends.gather(stack, people, title=title), "Live")
        await game.pick_all([ben, cleo])
    await game.friends.say(ada, "meadow")
    labels = [button.text for button in ada.chat.messages[-1].buttons]
    assert [title for title in titles if any(title in label for label in labels)] == titles


async def test_case_76_an_idle_bot_writes_nothing_but_a_heartbeat_a_minute(make_stack):
    stack = await make_stack(polling=True)
    await Competition.start(await Friends.gather(stack, 3))
    redis = stack.redis

    async def logged_bytes():
        return (await redis.info("persistence"))["aof_current_size"]

    # By default Redis may put a write off while it syncs the one before.
    await redis.config_set("appendfsync", "no")
    await redis.config_set("appendonly", "yes")
    try:
        while (await redis.info("persistence"))["aof_rewrite_in_progress"]:
            await asyncio.sleep(0.01)
        await stack.clock.beat(save=True)
        before, beat_ms = await logged_bytes(), int(await redis.get(keys.HEARTBEAT))
        while int(await redis.get(keys.HEARTBEAT)) < beat_ms + 2500:
            await asyncio.sleep(0.05)
        assert await logged_bytes() == before
        # The bot's own heartbeat would be a race with this one for the minute's write.
        await stack.stop_bot()
        await stack.jump(MINUTE_MS)
        before = await logged_bytes()
        await stack.clock.beat()
        assert await logged_bytes() > before
    finally:
        await redis.config_set("appendonly", "no")
