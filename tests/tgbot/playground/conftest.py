import ssl
from io import BytesIO

import pytest
from PIL import Image
from telegram import Bot
from telegram.request import HTTPXRequest

TOKEN = "4242:made-up"


class StoppedClock:
    """A clock that moves only when it is told to."""

    def __init__(self):
        self.ms = 1_800_000_000_000
        self.deadline_ms = None

    async def now_ms(self):
        return self.ms

    async def advance(self, ms):
        self.ms += ms

    async def next_deadline_ms(self):
        return self.deadline_ms


def client(telegram, token=TOKEN):
    # Loading certificates takes 40 ms, and loopback needs none.
    options = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False}
    return Bot(
        token,
        base_url=f"{telegram.url}/bot",
        base_file_url=f"{telegram.url}/file/bot",
        request=HTTPXRequest(httpx_kwargs=options),
        get_updates_request=HTTPXRequest(httpx_kwargs=options),
    )


def picture(width=40, height=30):
    content = BytesIO()
    Image.new("RGB", (width, height), "teal").save(content, "JPEG")
    return content.getvalue()


@pytest.fixture
def clock():
    return StoppedClock()
