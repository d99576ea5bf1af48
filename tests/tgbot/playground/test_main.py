import asyncio
import os
import socket
import sys
import time

import httpx
import pytest

from tests.tgbot.playground.conftest import TOKEN


async def start(**env):
    inherited = {name: value for name, value in os.environ.items() if "PLAYGROUND" not in name}
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "tgbot.playground",
        env=inherited | env,
        stderr=asyncio.subprocess.PIPE,
    )


async def test_the_process_serves_the_page_moves_the_one_clock_and_stops_cleanly(redis_url):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = await start(PLAYGROUND_PORT=str(port), TELEGRAM_BOT_TOKEN=TOKEN, REDIS_URL=redis_url)
    try:
        transport = httpx.AsyncHTTPTransport(retries=7)
        async with httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", transport=transport
        ) as http:
            view = (await http.get("/view")).json()
            assert [player["stand_in"] for player in view["players"]] == [False, True, True, True]
            await http.post("/act", json={"do": "skip-hour", "player": view["me"]})
            ahead_s = (await http.get("/view")).json()["now_ms"] / 1000 - time.time()
            assert round(ahead_s / 60) == 60
            assert (await http.get(f"/bot{TOKEN}/getMe")).json()["ok"]
            # A page that waits for news must not spoil the stop.
            since = (await http.get("/view")).json()["revision"]
            with pytest.raises(httpx.ReadTimeout):
                await http.get(f"/view?since={since}", timeout=0.1)
    finally:
        process.terminate()
    assert (await process.communicate(), process.returncode) == ((None, b""), 0)


async def test_started_by_hand_it_names_the_command_to_use():
    _, complaint = await (await start()).communicate()
    assert complaint.endswith(b"Run `yesnope playground`.\n")
