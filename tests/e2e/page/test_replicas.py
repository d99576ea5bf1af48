"""A whole sprint on two pages and in one chat, against two bot processes, with kills."""

import asyncio
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.faults.cluster import Cluster
from tests.support.friends import Friends
from tests.support.page.phone import Phone
from tests.support.page.wire import until
from tests.support.playground.browser import chromium
from tests.support.processes import free_port
from tests.support.sprint import PAIRS, WORDS, Sprint, ruler, word_on
from tests.support.stack import running_stack
from tgbot.playground.telegram import Edited, Posted


class Balancer:
    """One address before both bots. It gives a connection to the preferred one, if that is up."""

    def __init__(self, ports):
        self.ports, self.port = list(ports), free_port()
        self.pages_served_by = []

    def prefer(self, port):
        self.ports.sort(key=lambda each: each != port)

    async def pass_on(self, reader, writer):
        head = await reader.read(65536)
        for port in list(self.ports):
            with suppress(OSError):
                from_bot, to_bot = await asyncio.open_connection("127.0.0.1", port)
                if head.startswith(b"GET /sprint/live"):
                    self.pages_served_by.append(port)
                to_bot.write(head)
                await asyncio.gather(_copy(reader, to_bot), _copy(from_bot, writer))
                break
        writer.close()


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@pytest.fixture
async def site(tmp_path):
    async with AsyncExitStack() as exits:
        sockets = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="yesnope-")))
        cluster = Cluster(tmp_path, sockets / "redis.sock", appendfsync="always")
        exits.callback(cluster.stop)
        await cluster.start_redis()
        stack = await exits.enter_async_context(
            running_stack(cluster.redis_url, has_worker=True, bot=False, flood_limits=True)
        )
        front = Balancer(cluster.ports)
        server = await asyncio.start_server(front.pass_on, "127.0.0.1", front.port)
        exits.callback(server.close)
        url = f"http://127.0.0.1:{front.port}"
        await cluster.start_product(
            ["-m", "tgbot", "bot"],
            ["-m", "workers"],
            stack.telegram.url,
            f"{url}/telegram",
            APP_URL=f"{url}/sprint",
        )
        yield stack, cluster, front, await exits.enter_async_context(chromium())


@pytest.mark.slow
async def test_a_whole_sprint_through_a_reload_and_kills(site):
    stack, cluster, front, browser = site
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends, ready=False)
    since, phones = len(stack.telegram.log), {}
    for person, port in zip((ada, ben), cluster.ports, strict=True):
        front.prefer(port)
        phones[person] = await Phone.open(browser, stack.telegram, person)
        await phones[person].sees("#team", "Cleo")
    await friends.press(cleo, "Ready")
    assert front.pages_served_by == cluster.ports

    async def give(speaker, pair, word):
        if phone := phones.get(speaker):
            await phone.sees("#heading", f"{len(left)} pair")
            await phone.field.fill(word)
            await phone.tap(pair)
            await phone.sees("#own button", word)
        else:
            await speaker.say(f"{pair} {word}")

    async def answer(guesser, pair, word):
        if phone := phones.get(guesser):
            await phone.answer(word, pair)
        else:
            await until(lambda: ruler(guesser) and word_on(ruler(guesser)) == word)
            await sprint.tap(guesser, pair, ruler(guesser))

    chance, left, score = Random(1), list(PAIRS), 0
    for number, word in enumerate(WORDS):
        speaker, guesser = (friends.people[(number + step) % 3] for step in (0, 1))
        pair = chance.choice(left)
        named = chance.choice(left) if number % 4 == 1 else pair
        await give(speaker, pair, word)
        if number == 3:
            await phones[ben].page.reload()
        if number == 8:
            # Ada is about to answer, on the page that this bot serves.
            cluster.bots[0].kill()
        if number == 14:
            assert front.pages_served_by[2:] == [cluster.ports[1]] * 2
            posts = [
                each for each in stack.telegram.log[since:] if isinstance(each, Posted | Edited)
            ]
            assert {post.message.chat for post in posts} == {friends.group, cleo.chat}
            # Ada's page dies with its bot, so nobody is left to say that it has closed.
            cluster.bots[0].start()
            await cluster.until_up()
            await phones[ada].page.evaluate("() => { WebSocket = class { close() {} } }")
            cluster.bots[1].kill()
            await phones.pop(ada).sees("#offline", "No connection")
        await answer(guesser, named, word)
        left.remove(pair)
        score += 1 if named == pair else -1

    assert 0 < score < len(PAIRS)
    await phones[ben].sees("#total", f"+{score}")
    for chat in friends.group, ada.chat, ben.chat, cleo.chat:
        result = await until(lambda chat=chat: chat.with_button("Play again"))
        assert f"Team score: {score} " in result.text
    assert phones[ben].errors == []
    for process in cluster.processes:
        logged = process.log.read_text()
        assert "Traceback" not in logged
        assert "auth_date" not in logged
