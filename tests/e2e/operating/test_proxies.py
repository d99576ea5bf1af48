"""Where Telegram is blocked, the bot reaches it through a proxy.

The proxies are pproxy's, on loopback. Each leads only to the test's local Telegram, which stands
behind TLS under a name that this machine is not allowed to look up.
"""

import asyncio
import os
import socket
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, suppress

import pproxy
import pytest
import uvloop
from aiohttp import ThreadedResolver
from telegram.error import NetworkError

from tests.support.friends import Friends
from tests.support.processes import OFFLINE, free_port
from tests.support.refereed import Refereed, fallible, final_scores
from tests.support.stack import TOKEN
from tgbot.errors import SetupError
from tgbot.launcher.doctor import examine
from tgbot.outbound.client import open_client
from tgbot.settings import Settings

NAME = "telegram.localhost"
PASSWORD, ENCODED = "hunter2/@", "hunter2%2F%40"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    (folder / "names").write_text(
        f"[req]\ndistinguished_name = none\n[none]\n[names]\nsubjectAltName = DNS:{NAME}\n"
    )
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -config names"
    make += " -extensions names -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


@pytest.fixture(autouse=True)
def blocked(monkeypatch, certificate):
    """No name can be looked up here, and the environment names no proxy."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror("blocked")
        return look_up(host, *arguments, **options)

    async def no_names(*_, **__):
        raise socket.gaierror("blocked")

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(ThreadedResolver, "resolve", no_names)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def stack(make_stack):
    return await make_stack(polling=True, start_ms=None, bot=False)


@pytest.fixture
async def proxy(stack, certificate):
    """Starts a proxy of a kind, and gives its host and port."""
    telegram_port = int(stack.telegram.url.rpartition(":")[2])

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def unwrap_tls(reader, writer):
        from_telegram, to_telegram = await asyncio.open_connection("127.0.0.1", telegram_port)
        await asyncio.gather(pipe(reader, to_telegram), pipe(from_telegram, writer))

    async with AsyncExitStack() as exits:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(*certificate)
        front = await asyncio.start_server(unwrap_tls, "127.0.0.1", 0, ssl=tls)
        exits.callback(front.close)

        async def start(kind, *, login=False, to_tls=True):
            address = f"127.0.0.1:{free_port()}"
            port = front.sockets[0].getsockname()[1] if to_tls else telegram_port
            server = pproxy.Server(f"{kind}://{address}" + f"#ada:{PASSWORD}" * login)
            route = {"rserver": [pproxy.Connection(f"tunnel://127.0.0.1:{port}")], "authtime": -1}
            exits.callback((await server.start_server(route)).close)
            return address

        yield start
        await stack.stop_bot()


@pytest.fixture
def settings(stack, tmp_path):
    """The stack's settings, with these lines in `.env`."""

    def settings(*lines, url=f"https://{NAME}"):
        (tmp_path / ".env").write_text("\n".join(lines), encoding="utf-8")
        same = stack.settings.model_dump(include={"redis_url", "host", "port", "webhook_url"})
        return Settings(
            _env_file=tmp_path / ".env", telegram_bot_token=TOKEN, telegram_api_url=url, **same
        )

    return settings


async def name_of_bot(settings):
    async with open_client(settings, 10) as bot:
        return (await bot.get_me()).username


@pytest.mark.parametrize("kind", ["socks5", "http"])
async def test_case_72_a_game_is_played_through_a_proxy(stack, proxy, settings, kind, caplog):
    address = await proxy(kind, login=True)
    stack.settings = settings(f"HTTPS_PROXY={kind}://ada:{ENCODED}@{address}")
    await asyncio.wait_for(stack.start_bot(), 20)
    game = await Refereed.start(await Friends.gather(stack, 3), "Short", choose=fallible())
    assert final_scores(await game.play_to_end()) == game.brains()
    assert not stack.telegram.refused and "hunter2" not in caplog.text


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("socks5", "ALL_PROXY=socks5://{}"),
        ("socks5", "all_proxy=socks5h://{}"),
        ("socks5", "ALL_PROXY=socks://{}/"),
        ("socks5", 'export https_proxy="SOCKS5://{}"'),
        ("socks5", "HTTPS_PROXY=socks5://{}\nALL_PROXY=of no account"),
        ("http", "ALL_PROXY=http://{}"),
        ("http", "HTTPS_PROXY={}"),
        ("http", "HTTPS_PROXY=\nALL_PROXY=http://{}/\nNO_PROXY=example.org"),
    ],
)
async def test_case_72_each_usual_way_of_naming_a_proxy_works(proxy, settings, kind, line):
    assert await name_of_bot(settings(line.format(await proxy(kind)))) == "yesnope_bot"


@pytest.mark.parametrize("kind", ["socks5", "http"])
async def test_case_72_from_the_environment_on_the_products_event_loop(
    proxy, settings, monkeypatch, kind
):
    monkeypatch.setenv("ALL_PROXY", f"{kind}://{await proxy(kind)}")
    assert await asyncio.to_thread(uvloop.run, name_of_bot(settings())) == "yesnope_bot"


async def test_case_72_a_server_on_plain_http_goes_by_http_proxy(proxy, settings):
    lines = f"HTTP_PROXY=http://{await proxy('http', to_tls=False)}", "HTTPS_PROXY=of no account"
    assert await name_of_bot(settings(*lines, url=f"http://{NAME}")) == "yesnope_bot"


async def test_case_72_loopback_and_no_proxy_are_reached_directly(stack, proxy, settings):
    dead = f"ALL_PROXY=socks5://127.0.0.1:{free_port()}"
    assert await name_of_bot(settings(dead, url=stack.telegram.url)) == "yesnope_bot"
    with pytest.raises(NetworkError, match="DNS"):
        await name_of_bot(
            settings(f"ALL_PROXY=socks5://{await proxy('socks5')}", f"NO_PROXY={NAME}")
        )


@pytest.mark.parametrize("kind", ["socks5", "http"])
@pytest.mark.parametrize("fault", ["a wrong password", "a wrong port", "the other kind"])
async def test_case_72_a_proxy_that_fails_is_named_without_its_password(
    proxy, settings, kind, fault
):
    other = "http" if kind == "socks5" else "socks5"
    address = await proxy(other if fault == "the other kind" else kind, login=True)
    if fault == "a wrong port":
        address = f"127.0.0.1:{free_port()}"
    with pytest.raises(NetworkError, match=r"Check .*HTTPS_PROXY") as failure:
        await name_of_bot(settings(f"HTTPS_PROXY={kind}://ada:hunter2@{address}"))
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    "value",
    [
        "ftp://ada:hunter2@127.0.0.1:1",
        "socks5://ada:hunter2@127.0.0.1:port",
        "socks5://ada:hunter2@",
        "socks5://ada:hunter2-пароль@127.0.0.1:1",
        "socks5://127.0.0.1:1:ada:hunter2",
        "http://127.0.0.1:1/hunter2@127.0.0.1:1",
        "http://ada:hunter2@[127.0.0.1",
        "tg://proxy?server=127.0.0.1&port=1&secret=hunter2",
        "https://127.0.0.1:1/proxy?server=127.0.0.1&secret=hunter2",
    ],
)
async def test_case_72_a_wrong_value_gets_one_line_that_says_what_to_do(value, tmp_path):
    wrong = Settings(
        _env_file=None,
        telegram_bot_token=TOKEN,
        telegram_api_url=f"https://{NAME}",
        all_proxy=value,
    )
    with pytest.raises(SetupError, match=r"^ALL_PROXY must [^\n]*$") as refusal:
        await name_of_bot(wrong)
    assert "hunter2" not in f"{refusal.value} {wrong!r}"
    finding, *_ = await examine(wrong.model_copy(update={"data_dir": tmp_path}))
    assert (finding.part, finding.text) == ("Proxy", str(refusal.value))


def test_case_72_a_proxys_password_is_taken_out_of_any_log_line(tmp_path):
    script = (
        "import logging, os; from tgbot.logs import *; from tgbot.settings import *\n"
        "configure_logging(load_settings())\n"
        f"logging.error([os.environ['ALL_PROXY'], os.environ['https_proxy'], {PASSWORD!r}])"
    )
    proxies = {"ALL_PROXY": f"socks5://ada:{ENCODED}@host:1", "https_proxy": "ada:se/cr@et@[host"}
    run = [sys.executable, "-c", script]
    log = subprocess.run(
        run, env=os.environ | OFFLINE | proxies, cwd=tmp_path, capture_output=True, text=True
    ).stderr
    assert "['socks5://ada:[hidden]@host:1', 'ada:[hidden]@[host', '[hidden]']" in log
