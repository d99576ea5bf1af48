import httpx

from tgbot.playground.page import create_app
from tgbot.playground.party import Party


async def test_no_route_of_the_playground_exists_in_the_bot(make_stack):
    stack = await make_stack(has_worker=False)
    telegram = stack.telegram
    paths = ["/", "/view", "/act", "/static/main.js", f"/bot{telegram.token}/getMe"]
    paths.append(f"/files/{await stored_file(stack)}")
    page = httpx.ASGITransport(create_app(Party(telegram, stack.clock)))
    async with (
        httpx.AsyncClient(transport=page, base_url="http://127.0.0.1") as playground,
        httpx.AsyncClient(base_url=stack.url, trust_env=False) as bot,
    ):
        assert (await bot.get("/healthz")).status_code == 200
        for path in paths:
            method = "POST" if path == "/act" else "GET"
            assert (await playground.request(method, path)).status_code != 404, path
            assert (await bot.request(method, path)).status_code == 404, path


async def stored_file(stack):
    return (await stack.telegram.user("Ada").send_document("cards.txt", b"A")).file.id
