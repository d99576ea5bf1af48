"""What `yesnope playground` runs: the whole stack, against a local Telegram."""

import json
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tgbot.errors import SetupError
from tgbot.launcher.child import PYTHON, Child, environment_without_settings
from tgbot.launcher.connection import answers
from tgbot.launcher.data_watch import DataWatch
from tgbot.launcher.folder import claim, make_private
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.launcher.stack import BOT, WORKER
from tgbot.launcher.supervisor import supervise

LOCAL_TELEGRAM = (*PYTHON, "tgbot.playground")
USUAL_PORT = 8081
BOT_ID = 7000000001

# The bot must reach the local Telegram on loopback: that is how it tells it from the real one.
LOOPBACK_OF_HOST = {
    "127.0.0.1": "127.0.0.1",
    "localhost": "127.0.0.1",
    "0.0.0.0": "127.0.0.1",
    "::1": "::1",
    "::": "::1",
}


@dataclass
class Page:
    """The playground's page, as this machine reaches it."""

    host: str
    port: int
    token: str = field(repr=False)
    open_browser: bool
    announced: bool = False

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}"

    def is_up(self) -> bool:
        """Another program may have taken the port, but only our Telegram knows the token."""
        try:
            with closing(HTTPConnection(self.host, self.port, timeout=1)) as connection:
                connection.request("GET", f"/bot{self.token}/getMe")
                return bool(json.load(connection.getresponse())["result"]["id"] == BOT_ID)
        except (OSError, HTTPException, ValueError, LookupError, TypeError):
            return False

    def announce_once_up(self) -> None:
        if self.announced or not self.is_up():
            return
        self.announced = True
        print(f"The playground is at {self.url}/ (Ctrl-C stops it)", flush=True)
        if self.open_browser and _has_screen():
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[f"{self.url}/"], daemon=True).start()


def run_playground(data_dir: Path, host: str, port: int | None, *, open_browser: bool) -> int:
    """Run until told to stop, and return the exit code. Nothing of a real bot's is passed on."""
    if host not in LOOPBACK_OF_HOST:
        raise SetupError(
            "The playground's host must be 127.0.0.1 or ::1, or, to let other machines in, "
            "0.0.0.0 or ::."
        )
    make_private(data_dir)
    folder = data_dir / "playground"
    private = PrivateRedis(folder)
    with claim(folder), private.running(emptied=True) as redis_server:
        token = f"{BOT_ID}:{secrets.token_urlsafe(26)}"
        page = Page(LOOPBACK_OF_HOST[host], _page_port(host, port), token, open_browser)
        bot_port = _bindable_port("127.0.0.1", 0)
        env = environment_without_settings() | {
            "TELEGRAM_BOT_TOKEN": token,
            "TELEGRAM_API_URL": page.url,
            "WEBHOOK_URL": f"http://127.0.0.1:{bot_port}/telegram",
            "APP_URL": f"{page.url}/sprint",
            "HOST": "127.0.0.1",
            "PORT": str(bot_port),
            "REDIS_URL": private.url,
            "DATA_DIR": str(folder),
            "PLAYGROUND_HOST": host,
            "PLAYGROUND_PORT": str(page.port),
            "no_proxy": "*",
        }
        redis_is_up = partial(answers, private.url)
        # They run in the playground's folder, away from the operator's `.env`. The bot does not
        # wait for the local Telegram: it takes longer to load, and retries if it is first.
        users = [
            Child("local Telegram", LOCAL_TELEGRAM, env, folder, may_start=redis_is_up),
            Child("bot", BOT, env, folder, may_start=redis_is_up),
            Child("worker", WORKER, env, folder, may_start=redis_is_up),
        ]
        with closing(DataWatch(private, redis_server, users, rescues=False)) as watch:
            return supervise([redis_server, *users], [watch.check, page.announce_once_up])


def _page_port(host: str, wanted: int | None) -> int:
    """The port asked for; or else the usual one, so that a reload finds it; or else any."""
    for port in (USUAL_PORT, 0) if wanted is None else (wanted,):
        try:
            return _bindable_port(host, port)
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise SetupError(f"The playground cannot listen on port {port}: {reason}. Try another --port.")


def _bindable_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as listener:
        return int(listener.getsockname()[1])


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform == "darwin" or any(map(os.environ.get, signs))
