"""Reaches the page from outside, as a phone would, for `yesnope doctor`."""

import asyncio
import ssl

import aiohttp
import certifi

from tgbot.miniapp.routes import MARK, live_url

MEND = "Check that the bot runs with this APP_URL, and that the address leads to its HOST and PORT."


async def find_page_fault(page_url: str, timeout_s: float) -> str | None:
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    try:
        async with asyncio.timeout(timeout_s), aiohttp.ClientSession() as session:
            async with session.get(page_url, ssl=trusted, allow_redirects=False) as reply:
                if MARK not in await reply.text(errors="replace"):
                    return f"APP_URL answers {reply.status}, and not with the page. {MEND}"
            await (await session.ws_connect(live_url(page_url), ssl=trusted)).close()
    except aiohttp.WSServerHandshakeError:
        return (
            f"The page loads, but cannot connect to {live_url(page_url)}. "
            "Let your proxy forward all below APP_URL's path, WebSockets included."
        )
    except aiohttp.ClientSSLError:
        return "APP_URL has no certificate that a phone would trust. See your proxy's log."
    except (aiohttp.ClientError, OSError):
        return f"APP_URL does not answer this machine. {MEND}"
    return None
