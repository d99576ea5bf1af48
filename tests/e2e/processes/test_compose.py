"""The commands and health checks of docker-compose.yml, run without containers."""

import os
import signal
from contextlib import suppress
from shutil import which

import pytest
import redis

from tests import test_deployment as test_hosting
from tests.support.site import eventually, open_site
from tests.support.stack import TOKEN
from tgbot.launcher.connection import answers

program, services = test_hosting.program, test_hosting.services


def stand_in_for_the_redis_image(folder, socket):
    """Its entry point and its client, both bound to this test's socket instead of port 6379."""
    folder.mkdir()
    client = which("redis-cli") or which("valkey-cli")
    server = which("redis-server") or which("valkey-server")
    scripts = {
        "docker-entrypoint.sh": f'shift; exec {server} "$@" --port 0 --unixsocket {socket}',
        "redis-cli": f'exec {client} -s {socket} "$@"',
    }
    for name, line in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o700)


@pytest.mark.slow
async def test_the_services_become_healthy_play_a_game_and_stop(services, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    socket = folder / "redis.sock"
    stand_in_for_the_redis_image(folder / "bin", socket)
    async with open_site(folder, f"unix://{socket}") as site:
        local = site.env | {"REDIS_URL": site.redis_url, "APP_URL": "auto"}
        local |= {"BACKUP_DIR": str(folder / "backups")}
        site.env = {"PATH": f"{folder / 'bin'}:{site.env['PATH']}", "HOME": str(folder)}

        def run(name, command):
            """A service gets only the variables that the file gives it, with local values."""
            env = {key: local.get(key, "") for key in services[name].get("environment", {})}
            assert (TOKEN in env.values()) == (name == "bot")
            return site.run(*command, **env)

        def is_healthy(name):
            kind, *check = services[name]["healthcheck"]["test"]
            return run(name, ["sh", "-c", *check] if kind == "CMD-SHELL" else check).wait() == 0

        running = {}
        for name in "redis", "bot", "worker":
            assert not is_healthy(name)
            running[name] = run(name, services[name]["command"])
            await eventually(lambda name=name: is_healthy(name))
        # A health check that fails may say why at length.
        site.log_path.write_text("")

        await site.telegram.until(lambda: site.telegram.webhook_url, timeout_s=60)
        await site.finish(await site.new_game())
        assert list(folder.glob("appendonly*"))
        running["backups"] = run("backups", services["backups"]["command"])
        await eventually(lambda: list(folder.glob("backups/yesnope-*.gz")))
        assert is_healthy("backups")
        for name in "backups", "worker", "bot":
            running[name].send_signal(signal.SIGTERM)
            assert await site.exit_code(running[name]) == 0
        site.assert_log_is_clean()


@pytest.mark.slow
@pytest.mark.parametrize("zeros", [0, 4096])
async def test_case_71_its_redis_starts_after_a_power_cut_but_not_on_other_damage(
    services, tmp_path_factory, zeros
):
    folder = tmp_path_factory.mktemp("compose")
    socket = folder / "redis.sock"
    stand_in_for_the_redis_image(folder / "bin", socket)
    async with open_site(folder, f"unix://{socket}") as site:
        site.env["PATH"] = f"{folder / 'bin'}:{site.env['PATH']}"
        client = redis.Redis.from_url(site.redis_url)

        def is_serving():
            # The start that only mends the log listens on loopback alone.
            with suppress(redis.RedisError):
                return answers(site.redis_url) and client.config_get("bind")["bind"] != "127.0.0.1"

        async def restart():
            await site.kill(site.pids())
            site.run(*services["redis"]["command"])
            await eventually(is_serving)

        await restart()
        client.set("yn:first", "confirmed")
        [log] = folder.glob("appendonlydir/*.incr.aof")
        with log.open("ab") as file:
            file.write(b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$8\r\nyn:fi" + bytes(zeros))
        await restart()
        client.set("yn:later", "confirmed")
        await restart()
        assert client.mget("yn:first", "yn:later") == [b"confirmed"] * 2
        assert len(list(folder.glob("torn-*"))) == bool(zeros)

        await site.kill(site.pids())
        damaged = bytes(30) + log.read_bytes()
        log.write_bytes(damaged)
        server = site.run(*services["redis"]["command"])
        assert await site.exit_code(server) == 1
        os.killpg(server.pid, signal.SIGKILL)  # Its daily loop, which would end with the container.
        assert log.read_bytes() == damaged
