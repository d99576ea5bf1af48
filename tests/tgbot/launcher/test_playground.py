import socket
from pathlib import Path

import pytest
import redis

from tests.support.processes import free_port, wait_for


def test_with_no_token_it_says_so_and_opens_the_playground(machine):
    browser = machine.folder / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >opening && mv opening opened\n')
    browser.chmod(0o700)
    port = free_port()
    machine.launch(TELEGRAM_BOT_TOKEN="", PLAYGROUND_PORT=str(port), BROWSER=str(browser))
    wait_for((machine.folder / "opened").exists)
    assert (machine.folder / "opened").read_text() == f"http://127.0.0.1:{port}/\n"
    assert machine.output.startswith("TELEGRAM_BOT_TOKEN is not set, so this is the playground")
    assert f"The playground is at http://127.0.0.1:{port}/" in machine.output


def test_nothing_of_the_real_bot_reaches_the_playground(machine, redis_url):
    machine.launch(
        *("playground", "--port", "0", "--no-browser"),
        REDIS_URL=redis_url,
        HOST="0.0.0.0",
        WEBHOOK_URL="http://127.0.0.1:1/real",
        webhook_secret="real",
    )
    telegram, bot, worker = map(machine.start, ["telegram", "bot", "worker"])
    env = bot["env"]
    assert telegram["env"] == env == worker["env"]
    assert env["TELEGRAM_API_URL"] == f"http://127.0.0.1:{env['PLAYGROUND_PORT']}"
    assert env["WEBHOOK_URL"] == f"http://127.0.0.1:{env['PORT']}/telegram"
    assert env["HOST"] == env["PLAYGROUND_HOST"] == "127.0.0.1"
    assert not {"1:real", "real", redis_url} & set(env.values())
    assert Path(bot["cwd"]) == Path(env["DATA_DIR"]) == machine.data_dir / "playground"


def test_each_start_is_empty_and_a_real_bot_runs_on_beside_it(machine):
    machine.launch()
    real = redis.Redis.from_url(machine.start("worker")["env"]["REDIS_URL"])
    real.set("yn:game", "real")
    for number in 1, 2:
        launcher = machine.launch("playground", "--port", "0")
        client = redis.Redis.from_url(machine.start("telegram", number)["env"]["REDIS_URL"])
        assert client.keys() == []
        client.set("yn:game", "pretend")
        launcher.terminate()
        assert launcher.wait() == 0
    assert real.get("yn:game") == b"real"


@pytest.mark.parametrize("option", ["--port", "--host"])
def test_a_busy_port_or_an_unusable_host_gets_one_line(machine, option):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        value = str(busy.getsockname()[1]) if option == "--port" else "nonsense"
        assert machine.launch("playground", option, value).wait() == 78
    [line] = machine.output.splitlines()
    assert option.lstrip("-") in line
    assert not machine.starts("telegram")
