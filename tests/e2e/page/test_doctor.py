from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.support.processes import free_port
from tgbot.launcher.doctor import Level, examine
from tgbot.miniapp.routes import MARK


async def test_the_doctor_tells_a_page_that_works_from_each_that_does_not(stack):
    async def said_of(app_url):
        findings = await examine(stack.settings.model_copy(update={"app_url": app_url}))
        return [(each.level, each.text) for each in findings if each.part == "Page"]

    async def forwards_no_websocket(request):
        return web.Response(text=MARK)

    assert await said_of(None) == []
    async with RawTestServer(forwards_no_websocket) as proxy:
        for app_url, level, words in [
            (f"{stack.url}/sprint", Level.OK, "can connect"),
            (f"{stack.url}/other", Level.FAULT, "answers 404"),
            (f"http://127.0.0.1:{free_port()}/sprint", Level.FAULT, "does not answer"),
            (str(proxy.make_url("/sprint")), Level.FAULT, "WebSockets included"),
        ]:
            [(said_level, text)] = await said_of(app_url)
            assert (said_level, words in text) == (level, True), text
