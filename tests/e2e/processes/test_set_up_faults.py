"""A fault in the set-up gets one line that says what to do."""

import os
import socket

import pytest

from tests.stack.stack import TOKEN
from tgbot import wiring
from tgbot.errors import SetupError
from tgbot.settings import Settings
from tgbot.store.clock import Clock
from tgbot.store.connection import connect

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
