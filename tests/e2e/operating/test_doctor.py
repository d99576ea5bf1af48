import asyncio
import sys
import threading
import time

import pytest
import redis
from pydantic import SecretStr

from tests.support.friends import Friends
from tests.support.processes import free_port
from tests.support.stack import TOKEN, running_stack
from tgbot.launcher.child import environment_without_settings
from tgbot.launcher.doctor import Level, examine
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.outbound.client import open_client
from tgbot.playground.telegram import Refusal, errors
from tgbot.store import keys
from tgbot.store.upkeep import LastBackup, record_backup, record_free_disk
from workers.clock import WakeClock

PARTS = ["Token", "Webhook", "Redis", "Persistence", "Eviction", "Bot", "Worker", "Backlog"]


@pytest.fixture
async def sound(tmp_path):
    """A stack on the private Redis, whose settings a test may spoil. A worker's clock ticks."""
    private, stop = PrivateRedis(tmp_path), threading.Event()
    with private.running(), redis.Redis.from_url(private.url) as client:
        clock = WakeClock(client)
        clock.tick()
        ticking = threading.Thread(target=clock.run, args=(stop,))
        ticking.start()
        try:
            async with running_stack(private.url, has_worker=False) as stack:
                yield stack
        finally:
            stop.set()
            ticking.join()


async def said_of(part, stack, **settings):
    await stack.clock.beat()  # A busy machine can hold the bot's own back.
    findings = await examine(stack.settings.model_copy(update=settings))
    [finding] = [each for each in findings if each.part == part]
    return finding


def is_fault(finding, advice):
    return finding.level is Level.FAULT and advice in finding.text


async def doctor(folder, **variables):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tgbot", "doctor"),
        env=environment_without_settings() | {"DATA_DIR": str(folder)} | variables,
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


async def test_a_sound_set_up_passes_and_nothing_is_changed(sound, tmp_path):
    code, output = await doctor(
        tmp_path,
        TELEGRAM_BOT_TOKEN=TOKEN,
        TELEGRAM_API_URL=sound.telegram.url,
        WEBHOOK_URL=sound.settings.webhook_url,
    )
    assert [line.split()[:2] for line in output.splitlines()] == [["ok", part] for part in PARTS]
    assert code == 0
    assert "@yesnope_bot" in output
    assert TOKEN.partition(":")[2] not in output
    assert [call.method for call in sound.telegram.calls].count("setWebhook") == 1


async def test_with_nothing_set_up_it_names_each_fault_and_fails(make_stack, tmp_path):
    stack = await make_stack(has_worker=False, bot=False)
    code, output = await doctor(tmp_path, TELEGRAM_API_URL=stack.telegram.url)
    token, data = output.splitlines()
    assert code == 1
    assert token.startswith("FAULT") and "@BotFather" in token
    assert data.startswith("FAULT") and "run `yesnope`" in data


async def test_a_wrong_token_is_told_from_a_telegram_that_is_away(make_stack):
    stack = await make_stack(has_worker=False, bot=False)
    wrong = {"telegram_bot_token": SecretStr("1:revoked")}
    assert is_fault(await said_of("Token", stack, **wrong), "Copy it again")
    assert (await said_of("Redis", stack, **wrong)).level is Level.OK

    stack.telegram.faults.fail_next("getMe", Refusal(502, f"No route to /bot{TOKEN}/getMe"))
    finding = await said_of("Telegram", stack)
    assert is_fault(finding, "TELEGRAM_API_URL")
    assert TOKEN.partition(":")[2] not in finding.text


async def test_the_webhook_is_judged_by_what_telegram_reports(make_stack):
    stack = await make_stack(has_worker=False, bot=False)
    assert is_fault(await said_of("Webhook", stack), "Telegram has none")
    assert (await said_of("Webhook", stack, webhook_url=None)).level is Level.OK

    async with open_client(stack.settings) as bot:
        await bot.set_webhook(f"{stack.url}/hunter2", allowed_updates=["message"])
    for wanted in (stack.settings.webhook_url, None):
        finding = await said_of("Webhook", stack, webhook_url=wanted)
        assert is_fault(finding, "Stop any other program")
        assert "hunter2" not in finding.text
    narrow = await said_of("Webhook", stack, webhook_url=f"{stack.url}/hunter2")
    assert is_fault(narrow, "some kinds of update")


async def test_a_failing_webhook_is_a_fault_only_until_it_has_caught_up(make_stack):
    stack = await make_stack(has_worker=False)
    await stack.stop_bot()
    await stack.telegram.user("Ada").say("/start", wait=False)
    async with asyncio.timeout(60):
        while (finding := await said_of("Webhook", stack)).level is Level.OK:
            await asyncio.sleep(0.01)
    assert is_fault(finding, "updates waiting: 1")

    await stack.jump(60_000)
    await stack.start_bot()
    await stack.jump(60_000)
    await stack.settle()
    assert (await said_of("Webhook", stack)).level is Level.OK


async def test_updates_that_nobody_polls_for_are_a_fault(make_stack):
    stack = await make_stack(has_worker=False, bot=False, polling=True)
    ada = stack.telegram.user("Ada")
    for _ in range(101):
        await ada.say("Hello?", wait=False)
    assert is_fault(await said_of("Webhook", stack), "101")


async def test_each_unsafe_setting_of_redis_is_named_with_its_remedy(sound):
    for option, value, part, advice in [
        ("maxmemory", "1", "Eviction", "Raise its `maxmemory`"),
        ("maxmemory-policy", "volatile-lru", "Eviction", "`maxmemory-policy noeviction`"),
        ("appendfsync", "everysec", "Persistence", "Set `appendfsync always`"),
        ("appendonly", "no", "Persistence", "`appendonly yes`"),
    ]:
        before = (await sound.redis.config_get(option))[option]
        await sound.redis.config_set(option, value)
        findings = await examine(sound.settings)
        await sound.redis.config_set(option, before)
        assert [each.part for each in findings if is_fault(each, advice)] == [part]


async def test_a_redis_that_hides_its_settings_gets_a_warning(sound):
    await sound.redis.execute_command("ACL", "SETUSER", "default", "-config")
    assert (await said_of("Persistence", sound)).level is Level.WARNING
    assert (await said_of("Eviction", sound)).level is Level.OK


async def test_a_redis_older_than_the_bot_needs_is_a_fault(make_stack, monkeypatch):
    stack = await make_stack(has_worker=False, bot=False)
    monkeypatch.setattr("tgbot.launcher.doctor.OLDEST_REDIS", (99, 0))
    assert is_fault(await said_of("Redis", stack), "too old")


async def test_a_redis_that_is_down_is_named_without_its_password(make_stack):
    stack = await make_stack(has_worker=False, bot=False)
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    finding = await said_of("Redis", stack, redis_url=url)
    assert is_fault(finding, "check REDIS_URL")
    assert "hunter2" not in finding.text


async def test_a_missing_bot_and_a_missing_worker_are_faults(make_stack):
    stack = await make_stack(has_worker=False, bot=False)
    findings = {each.part: each for each in await examine(stack.settings)}
    assert is_fault(findings["Bot"], "`yesnope bot`")
    assert is_fault(findings["Worker"], "`yesnope-worker`")


async def test_a_backlog_shows_stuck_posts_late_and_failing_timers_and_damage(make_stack):
    stack = await make_stack(has_worker=False)
    friends = await Friends.gather(stack, 1)
    await friends.lobby("yesss")
    assert (await said_of("Backlog", stack)).level is Level.OK

    stack.telegram.faults.on_call = lambda call: call.chat_id and errors.BAD_GATEWAY
    await friends.people[0].say("/timezone")
    await stack.jump(6 * 60_000)
    assert is_fault(await said_of("Backlog", stack), "Posts waiting: 1, the oldest for 6 minutes")

    await stack.jump(4 * 86_400_000)
    await stack.redis.hset(keys.STRIKES, "match:failing", 3)
    await stack.redis.hset(f"{keys.ASIDE}match:damaged", "d", "{")
    backlog = [each for each in await examine(stack.settings) if each.part == "Backlog"]
    assert [(each.level, each.text.partition(".")[0]) for each in backlog[1:]] == [
        (Level.WARNING, "Timers overdue: 1"),
        (Level.FAULT, "Timers that keep failing: 1"),
        (Level.WARNING, "Damaged documents set aside: 1"),
    ]


async def test_a_failed_or_old_backup_and_a_filling_disk_are_named(make_stack):
    stack = await make_stack(has_worker=False, bot=False)
    client, now_ms = redis.Redis.from_url(stack.settings.redis_url), int(time.time() * 1000)
    for backup, level in [
        (LastBackup(now_ms), Level.OK),
        (LastBackup(now_ms - 3 * 86_400_000), Level.WARNING),
        (LastBackup(now_ms, "No space left."), Level.FAULT),
    ]:
        record_backup(client, backup)
        assert (await said_of("Backups", stack)).level is level
    for share, level in (0.5, Level.OK), (0, Level.WARNING):
        record_free_disk(client, share)
        assert (await said_of("Disk", stack)).level is level
