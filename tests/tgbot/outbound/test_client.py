"""The way to real Telegram is HTTPS, which the local Telegram does not speak."""

import ssl
import subprocess

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import NetworkError

from tests.support.stack import TOKEN
from tgbot.outbound.client import open_client
from tgbot.settings import Settings


@pytest.fixture
async def settings(tmp_path):
    """Of a server on loopback whose certificate, `cert.pem`, is signed by itself."""
    (tmp_path / "names").write_text(
        "[req]\ndistinguished_name = none\n[none]\n[names]\nsubjectAltName = IP:127.0.0.1\n"
    )
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -config names"
    make += " -extensions names -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")

    async def get_me(_):
        me = {"id": 1, "is_bot": True, "first_name": "yesnope"}
        return web.json_response({"ok": True, "result": me})

    app = web.Application()
    app.router.add_post(f"/bot{TOKEN}/getMe", get_me)
    server = TestServer(app, host="127.0.0.1")
    await server.start_server(ssl=tls)
    url = f"https://127.0.0.1:{server.port}"
    yield Settings(_env_file=None, telegram_bot_token=TOKEN, telegram_api_url=url, webhook_url=None)
    await server.close()


async def test_a_trusted_server_is_reached(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    async with open_client(settings) as bot:
        assert (await bot.get_me()).first_name == "yesnope"


async def test_an_untrusted_server_is_refused_without_a_word_of_the_token(settings):
    async with open_client(settings) as bot:
        with pytest.raises(NetworkError, match="Certificate") as refused:
            await bot.get_me()
    assert TOKEN not in str(refused.value)
