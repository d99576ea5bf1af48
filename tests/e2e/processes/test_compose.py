"""The commands and health checks of docker-compose.yml, run without containers."""

import signal
from shutil import which

import pytest

from tests import test_hosting
from tests.e2e.processes.site import eventually, open_site
from tests.stack.stack import TOKEN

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
        local = site.env | {"REDIS_URL": site.redis_url, "WEBHOOK_SECRET": ""}
        site.env = {"PATH": f"{folder / 'bin'}:{site.env['PATH']}", "HOME": str(folder)}

        def run(name, command):
            """A service gets only the variables that the file gives it, with local values."""
            env = {key: local[key] for key in services[name].get("environment", {})}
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
        for name in "worker", "bot":
            running[name].send_signal(signal.SIGTERM)
            assert await site.exit_code(running[name]) == 0
        site.assert_log_is_clean()
