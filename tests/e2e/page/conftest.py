from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.support.friends import Friends
from tests.support.page.phone import Phone
from tests.support.page.wire import Wire, page_address, signed
from tests.support.playground.browser import chromium
from tests.support.sprint import Sprint
from tgbot.miniapp import attendance


@pytest.fixture
async def stack(make_stack):
    return await make_stack(page=True)


@pytest.fixture
def short_leases(monkeypatch):
    """To be asked for before the stack."""
    monkeypatch.setattr(attendance, "LEASE_MS", 1500)
    monkeypatch.setattr(attendance, "RELOAD_MS", 100)
    monkeypatch.setattr(attendance, "ROUND_S", 0.05)


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, 3)


@pytest.fixture
async def sprint(friends):
    """It waits for Ready."""
    return await Sprint.start(friends, ready=False)


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def open_wire(stack, session):
    async with AsyncExitStack() as exits:

        async def open_wire(person, address=None, init_data=None):
            if init_data is None:
                init_data = await signed(stack.telegram, person)
            wire = await Wire.open(session, address or page_address(person), init_data)
            exits.push_async_callback(wire.close)
            return wire

        yield open_wire


@pytest.fixture
async def open_phone(stack):
    """The test fails if a page logs an error, which a breach of its policy is too."""
    phones = []
    async with chromium() as browser:

        async def open_phone(person, **how):
            phones.append(await Phone.open(browser, stack.telegram, person, **how))
            return phones[-1]

        yield open_phone
    assert [error for phone in phones for error in phone.errors] == []
