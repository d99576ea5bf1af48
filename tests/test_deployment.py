"""The files that others host the bot with. No Docker engine is needed to check them."""

import json
import os
import re
import shutil
import subprocess
import threading
import tomllib
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from tests.support.processes import free_port, wait_for
from tgbot.launcher.child import environment_without_settings
from tgbot.settings import Settings

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Finds a program on `PATH`, or installs conda-forge's."""

    @cache
    def program(name):
        if found := shutil.which(name):
            return Path(found)
        if not shutil.which("micromamba"):
            pytest.skip(f"Neither {name} nor micromamba, to install it with, is on PATH.")
        prefix = tmp_path_factory.mktemp(name) / "conda"
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run(
            ["micromamba", "create", "-y", "-q", "-p", prefix, *channel, name], check=True
        )
        return prefix / "bin" / name

    return program


@pytest.fixture(scope="module")
def services(program):
    return read_services(program)


def read_services(program, **variables):
    """The services as Compose reads them, given a token."""
    options = ["--env-file", ".env.example", "--profile", "https", "config", "--format", "json"]
    env = environment_without_settings() | {"TELEGRAM_BOT_TOKEN": "1:hunter2"} | variables
    config = subprocess.check_output([program("docker-compose"), *options], cwd=ROOT, env=env)
    # It prints a `$` doubled, as it is written.
    return json.loads(config.replace(b"$$", b"$"))["services"]


@pytest.mark.parametrize("file", ["requirements.txt", "requirements-dev.txt"])
def test_every_dependency_is_pinned_to_a_version_that_it_allows(file):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] * ("dev" in file))
    text = (ROOT / file).read_text()
    pins = dict(re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE))
    for requirement in map(Requirement, wanted):
        assert pins.get(requirement.name.lower()), f"Run `make pins` to pin {requirement.name}."
        assert pins[requirement.name.lower()] in requirement.specifier, "Run `make pins`."
    assert "://" not in text


@pytest.mark.parametrize("file", [".env.example", "docs/hosting.md"])
def test_every_setting_is_explained(file):
    words = set(re.findall(r"\w+", (ROOT / file).read_text()))
    assert {field.upper() for field in Settings.model_fields} <= words


@pytest.mark.slow
def test_every_service_is_checked_and_restarted_and_only_the_proxy_is_public(services):
    assert set(services) == {"redis", "bot", "worker", "backups", "caddy"}
    for name, service in services.items():
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"]
        assert ("ports" in service) == ("profiles" in service) == (name == "caddy")
        assert ("hunter2" in json.dumps(service)) == (name == "bot")
    assert "--appendonly yes --appendfsync always" in services["redis"]["command"][-1]
    assert [volume["target"] for volume in services["redis"]["volumes"]] == ["/data"]


@pytest.mark.slow
def test_backups_go_to_a_volume_or_to_the_folder_that_is_set(services, program):
    chosen = read_services(program, BACKUP_DIR="/mnt/usb", BACKUP_KEEP="30")["backups"]
    assert chosen["environment"]["BACKUP_KEEP"] == "30"
    for service, source in (services["backups"], "backups"), (chosen, "/mnt/usb"):
        sources = {volume["target"]: volume["source"] for volume in service["volumes"]}
        assert sources[service["environment"]["BACKUP_DIR"]] == source
        assert sources[service["environment"]["DATA_DIR"]] == "redis"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("url", "setting", "outcome"),
    [
        ("https://bot.invalid/hook", "", "443"),
        ("https://bot.invalid:443", "", "443"),
        ("https://bot.invalid:8443/hook", "8443", "8443"),
        ("https://bot.invalid:88?from=a:b", "88", "88"),
        ("http://bot.invalid/hook", "", "80"),
        ("https://bot.invalid:8443/hook", "", "Set WEBHOOK_PORT=8443"),
        ("https://bot.invalid/hook:8443", "8443", "Set WEBHOOK_PORT=443"),
        ("https://bot.invalid:80/hook", "", "port 443, 88 or 8443"),
    ],
)
def test_case_74_the_webhooks_port_is_published_or_refused_in_words(
    program, tmp_path, url, setting, outcome
):
    caddy = read_services(program, WEBHOOK_URL=url, WEBHOOK_PORT=setting)["caddy"]
    # In place of Caddy, which would ask the internet for a certificate.
    (tmp_path / "caddy").write_text("#!/bin/sh\necho started\n")
    (tmp_path / "caddy").chmod(0o700)
    env = caddy["environment"] | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    start = subprocess.run(caddy["command"], env=env, capture_output=True, text=True)
    if outcome.isdigit():
        assert start.stdout == "started\n"
        assert (outcome, int(outcome)) in [(p["published"], p["target"]) for p in caddy["ports"]]
        assert caddy["healthcheck"]["test"][-1] == (setting or "443")
    else:
        [line] = start.stderr.splitlines()
        assert (start.returncode, start.stdout) == (78, "")
        assert outcome in line


@pytest.mark.slow
@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
def test_case_72_compose_gives_a_proxy_in_the_env_file_to_the_bot_alone(program, tmp_path, name):
    (tmp_path / ".env").write_text(f"{name}=socks5://ada:hunter2@host.docker.internal:1080\n")
    command = [
        program("docker-compose"),
        "--env-file",
        tmp_path / ".env",
        "config",
        "--format=json",
    ]
    config = subprocess.check_output(command, cwd=ROOT, env=environment_without_settings())
    services = json.loads(config)["services"]
    assert services.pop("bot")["environment"][name.upper()].startswith("socks5://ada:hunter2@")
    assert "hunter2" not in json.dumps(services)


class Bot(BaseHTTPRequestHandler):
    """Answers anything, so a 404 can only be the proxy's."""

    def do_POST(self):
        self.send_response(204)
        self.end_headers()

    do_GET = do_POST


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/telegram/hook", "/", "/hook?from=telegram"])
def test_the_proxy_forwards_the_webhook_and_nothing_else(services, program, tmp_path, path):
    site = f"http://127.0.0.1:{free_port()}"
    bot = HTTPServer(("127.0.0.1", 0), Bot)
    threading.Thread(target=bot.serve_forever, daemon=True).start()
    env = {
        "PATH": f"{program('caddy').parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "WEBHOOK_URL": site + path,
        "BOT_ADDRESS": f"127.0.0.1:{bot.server_port}",
    }
    proxy = subprocess.Popen(services["caddy"]["command"], cwd=ROOT, env=env)
    try:
        wait_for(lambda: status("POST", site + path))
        assert status("POST", site + path) == 204
        assert status("GET", site + path) == 404
        for private in "/metrics", "/healthz", "/telegram/hook/more":
            assert status("GET", site + private) == status("POST", site + private) == 404
    finally:
        proxy.terminate()
        proxy.wait()
        bot.shutdown()
        bot.server_close()


@pytest.mark.slow
@pytest.mark.parametrize(("setting", "path"), [(None, "/sprint"), ("/a/b/", "/a/b"), ("", "")])
def test_the_proxy_forwards_the_page_and_nothing_beside_it(program, tmp_path, setting, path):
    site = f"http://127.0.0.1:{free_port()}"
    chosen = {} if setting is None else {"APP_URL": site + setting}
    services = read_services(program, WEBHOOK_URL=f"{site}/hook", WEBHOOK_PORT=site[17:], **chosen)
    assert services["bot"]["environment"]["APP_URL"] == chosen.get("APP_URL", "auto")
    bot = HTTPServer(("127.0.0.1", 0), Bot)
    threading.Thread(target=bot.serve_forever, daemon=True).start()
    env = services["caddy"]["environment"] | {
        "PATH": f"{program('caddy').parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "BOT_ADDRESS": f"127.0.0.1:{bot.server_port}",
    }
    proxy = subprocess.Popen(services["caddy"]["command"], cwd=ROOT, env=env)
    try:
        wait_for(lambda: status("POST", f"{site}/hook"))
        for part in "", "/", "/live", "/static/main.js":
            assert status("GET", site + path + part) == 204
        for private in "/metrics", "/healthz", "/hook":
            assert status("GET", site + private) == 404
    finally:
        proxy.terminate()
        proxy.wait()
        bot.shutdown()
        bot.server_close()


def status(method, url):
    try:
        return httpx.request(method, url, trust_env=False).status_code
    except httpx.TransportError:
        return None
