"""A fault in the set-up gets one line that says what to do."""

import os
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import redis

from tests.support.site import eventually
from tests.support.stack import TOKEN
from tgbot import wiring
from tgbot.errors import SetupError
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.clock import Clock
from tgbot.store.connection import connect

pytestmark = pytest.mark.slow

WRONG_TOKEN = "424242:not-the-one-that-telegram-gave"
COMMANDS = ["yesnope bot", pytest.param("yesnope", marks=pytest.mark.slow)]


async def complaint(site, command, **env):
    assert await site.exit_code(site.run(*command.split(), **env)) == os.EX_CONFIG, site.log
    site.assert_log_is_clean()
    (line,) = (line for line in site.log.splitlines() if " INFO " not in line)
    return line


async def test_a_missing_token(site):
    line = await complaint(site, "yesnope bot", TELEGRAM_BOT_TOKEN="")
    assert "TELEGRAM_BOT_TOKEN is not set" in line and "@BotFather" in line


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_wrong_token(site, redis_url, command):
    line = await complaint(site, command, TELEGRAM_BOT_TOKEN=WRONG_TOKEN, REDIS_URL=redis_url)
    assert "does not accept TELEGRAM_BOT_TOKEN" in line and "@BotFather" in line
    assert WRONG_TOKEN.partition(":")[2] not in site.log


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_busy_port(site, redis_url, command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        line = await complaint(site, command, PORT=port, REDIS_URL=redis_url)
    assert port in line and "set another PORT" in line


@pytest.mark.parametrize("command", [*COMMANDS, "yesnope-worker"])
async def test_an_unreachable_redis(site, command):
    line = await complaint(site, command, REDIS_URL=f"unix://{site.folder}/none")
    assert "Start it" in line and "REDIS_URL" in line


class WouldCallTelegram(Exception):
    pass


@pytest.mark.parametrize(("skew_ms", "outcome"), [(1000, SetupError), (0, WouldCallTelegram)])
async def test_a_bot_for_real_telegram_refuses_a_moved_clock_before_any_call(
    redis_url, monkeypatch, skew_ms, outcome
):
    def no_clients(*_, **__):
        raise WouldCallTelegram

    # With no Bot API client, this test stays offline whatever the check does.
    monkeypatch.setattr(wiring, "open_client", no_clients)
    settings = Settings(
        _env_file=None,
        telegram_bot_token=TOKEN,
        telegram_api_url="https://telegram.invalid",
        webhook_url=None,
        redis_url=redis_url,
        host="127.0.0.1",
        port=0,
    )
    async with connect(redis_url) as client:
        await Clock(client).advance(skew_ms)
    with pytest.raises(outcome, match="clock moved" if skew_ms else None):
        async with wiring.running_bot(settings, wiring.Tuning()):
            pass


class Stranger(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()


async def test_case_77_a_playground_that_loses_its_port_at_start_says_so_and_stops(site):
    """Another program takes the port after the launcher has found it free."""
    launch = (
        "from tgbot import cli; from tgbot.launcher import playground;"
        "playground._page_port = lambda host, port: port; cli.main()"
    )
    with HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        threading.Thread(target=stranger.serve_forever, daemon=True).start()
        port = str(stranger.server_port)
        launcher = site.run(
            sys.executable, "-c", launch, "playground", "--no-browser", "--port", port
        )
        try:
            await eventually(lambda: launcher.poll() is not None or "is at" in site.log)
        finally:
            stranger.shutdown()
    assert "is at" not in site.log
    assert launcher.returncode == os.EX_CONFIG
    assert f"cannot listen on port {port}" in site.log


async def warnings_at_start(site, **env):
    site.env = {name: value for name, value in (site.env | env).items() if value}
    bot = site.run("yesnope", "bot")
    await eventually(lambda: " is up" in site.log)
    bot.terminate()
    assert await site.exit_code(bot) == 0
    return [line for line in site.log.splitlines() if " WARNING " in line]


async def test_case_78_a_bot_warns_of_a_redis_that_can_lose_games_and_of_a_hidden_port(site):
    private = PrivateRedis(site.folder)
    with private.running(), redis.Redis.from_url(private.url) as client:
        client.config_set("appendonly", "no")
        client.config_set("maxmemory-policy", "allkeys-lru")
        persistence, eviction, port = await warnings_at_start(site, REDIS_URL=private.url, HOST="")
    assert "`appendonly yes`" in persistence
    assert "`maxmemory-policy noeviction`" in eviction
    assert "HOST=0.0.0.0" in port


async def test_a_sound_set_up_starts_with_no_warning(site):
    private = PrivateRedis(site.folder)
    with private.running():
        assert await warnings_at_start(site, REDIS_URL=private.url) == []


async def test_a_redis_that_tells_nothing_of_itself_gets_one_warning(site):
    private = PrivateRedis(site.folder)
    with private.running(), redis.Redis.from_url(private.url) as client:
        client.execute_command("ACL", "SETUSER", "default", "-info", "-config")
        [warning] = await warnings_at_start(site, REDIS_URL=private.url)
    assert "appendfsync always" in warning and "noeviction" in warning


async def test_a_bot_does_not_start_on_half_a_restore(site, redis_url):
    redis.Redis.from_url(redis_url).set(keys.RESTORING, "cut short")
    assert "run `yesnope restore` again" in await complaint(
        site, "yesnope bot", REDIS_URL=redis_url
    )
