"""What an operator sees: /healthz, /metrics and the log."""

import asyncio
import logging

import httpx
from prometheus_client.parser import text_string_to_metric_families

from engine.pacing import DAY_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.stack import TOKEN
from tgbot.chat import moves
from tgbot.playground.telegram import Lost, errors
from tgbot.store import keys


async def get(stack, path):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
        return await client.get(stack.url + path)


async def metrics(stack):
    """Each value, by its name without the prefix and then its labels' values."""
    families = text_string_to_metric_families((await get(stack, "/metrics")).text)
    return {
        " ".join([sample.name.removeprefix("yesnope_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


async def test_a_polling_bot_serves_its_health_and_no_webhook(make_stack):
    stack = await make_stack(has_worker=False, polling=True)
    health = await get(stack, "/healthz")
    assert (health.status_code, health.text) == (200, "ok")
    assert (await get(stack, "/telegram")).status_code == 404


async def test_metrics_count_moves_repeats_and_429s_and_name_nobody(stack):
    friends = await Friends.gather(stack, ["Zerafina", "Barnabas", "Cleopatra"])
    game = await Competition.start(friends)
    before = await metrics(stack)
    stack.telegram.faults.deliver_twice = True
    stack.telegram.faults.fail_next("editMessageCaption", errors.flood(5))
    await game.pick(next(filter(game.picks, friends)))

    after = await metrics(stack)
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert grown["moves_total yesss"] == grown["posts_total flood"] == 1
    assert grown["updates_total tap stored"] == grown["updates_total tap repeat"] == 1
    assert grown["update_seconds_count"] == 2
    for person in friends:
        assert not [name for name in after if person.name in name or str(person.id) in name]


async def test_metrics_show_the_outboxs_depth_and_age_and_overdue_timers(make_stack):
    stack = await make_stack(has_worker=False)
    friends = await Friends.gather(stack, 1)
    await friends.lobby("yesss")
    gauges = ("outbox_posts", "outbox_age_seconds", "timers_overdue")
    assert list(map((await metrics(stack)).get, gauges)) == [0, 0, 0]

    stack.telegram.faults.on_call = lambda call: call.chat_id and errors.BAD_GATEWAY
    await friends.people[0].say("/timezone")
    await friends.people[0].say("/status@yesnope_bot", friends.group)
    await stack.jump(4 * DAY_MS)
    depth, age_s, overdue = map((await metrics(stack)).get, gauges)
    assert (depth, age_s // 3600, overdue) == (2, 96, 1)


async def test_metrics_show_how_late_the_workers_timers_were(stack):
    friends = await Friends.gather(stack, 1)
    await friends.lobby("yesss")
    (lobby,) = await stack.documents("match")
    await stack.jump(lobby["wake_ms"] + DAY_MS - await stack.clock.now_ms())
    async with asyncio.timeout(60):
        while not (shown := await metrics(stack))["timer_lateness_seconds_count"]:
            await asyncio.sleep(0.02)
    assert round(shown["timer_lateness_seconds_sum"] / 3600) == 24


async def test_trouble_is_logged_by_game_with_no_token_name_id_or_text(
    make_stack, worker, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG, "tgbot")
    stack = await make_stack(errors_expected=True)
    names = ["Zerafina", "Barnabas", "Cleopatra"]
    friends = await Friends.gather(stack, names, title="Quokkas")
    game = await Competition.start(friends)
    [match] = await stack.documents("match")
    await game.pick_all()
    speaker = next(filter(game.words, friends))

    quoting = errors.bad_request('can\'t parse entities: Unsupported start tag "xylophone"')
    for fault in (errors.BAD_GATEWAY, Lost.CONNECTION_DROPS, quoting):
        stack.telegram.faults.fail_next("sendMessage", fault, chat_id=friends.group.id)
    await game.speak(speaker, word="xylophone")
    assert f"Post {match['id']}:" in caplog.text

    with monkeypatch.context() as patch:
        patch.setattr(moves, "make", lambda *_: 1 / 0)
        other = next(filter(game.words, friends))
        await friends.press(other, "Return to sender", game.hand(other))
    assert f"Update for match:{match['id']} failed" in caplog.text

    await stack.redis.hset(f"{keys.DOC}user:{speaker.id}", "d", f'{{"{speaker.name}"')
    await friends.say(speaker, "/help")
    assert "Setting aside a user" in caplog.text

    private = [*names, *(str(chat.id) for chat in (friends.group, *friends)), "Quokkas"]
    log = caplog.text + worker.read_text()
    assert not [each for each in (*private, "xylophone", TOKEN.partition(":")[2]) if each in log]
