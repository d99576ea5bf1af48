import json
import os
import signal

import httpx
import pytest

from tests.support.processes import wait_for
from tests.support.stack import running_stack
from tests.support.updates import ADA, said, tapped
from tgbot.chat import routing, slash
from tgbot.inbound.webhook import SECRET_HEADER
from tgbot.launcher.connection import answers
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.outbound import registration
from tgbot.outbound.client import open_client
from tgbot.playground.telegram import errors
from tgbot.store import keys
from tgbot.store.formats import FORMAT

PROFILE = f"{keys.DOC}user:{ADA['id']}"


@pytest.fixture
async def stack(make_stack):
    return await make_stack(has_worker=False)


@pytest.fixture
async def post():
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:

        async def send(stack, update, headers=None):
            body = update if isinstance(update, bytes) else json.dumps(update).encode()
            headers = {SECRET_HEADER: stack.settings.secret} if headers is None else headers
            return await client.post(stack.settings.webhook_url, content=body, headers=headers)

        yield send


async def stored_keys(stack):
    return {key.decode() for key in await stack.redis.keys()} - {
        keys.BOT,
        keys.SKEW,
        keys.HEARTBEAT,
        keys.HEARTBEAT_SAVED,
    }


def nested(depth):
    """An update whose JSON is this deep, in a field that the bot does not read."""
    return said("/start") | {"extra": json.loads("[" * (depth - 1) + "]" * (depth - 1))}


async def test_without_the_secret_an_update_gets_403(stack, post):
    secret = stack.settings.secret
    for headers in ({}, *({SECRET_HEADER: s} for s in ("", secret[:-1], f"{secret}0", b"\xe9"))):
        assert (await post(stack, said("/start"), headers)).status_code == 403
    assert await stored_keys(stack) == set()


async def test_a_malformed_or_unknown_update_is_acknowledged_and_changes_nothing(stack, post):
    whole = json.dumps(said("/start")).encode()
    for update in [
        *(b"", b"null", b"[]", b"{}", b"\xff\xfe", b"[" * 100_000, whole[:-1], whole + b"x"),
        whole.replace(b"/start", b"\xff"),
        said("\ud800"),
        said("/start") | {"update_id": "one"},
        said("/start") | {"update_id": 2**70},
        said("/start", chat=None),
        said("/start", **{"from": None}),
        {"update_id": 1, "callback_query": {}},
        {"update_id": 1, "poll": {"id": "1"}},
    ]:
        response = await post(stack, update)
        assert (response.status_code, response.content) == (200, b""), update
    assert await stored_keys(stack) == set()


async def test_json_may_nest_32_deep_and_no_deeper(stack, post):
    assert (await post(stack, nested(33))).status_code == 200
    assert await stored_keys(stack) == set()
    await post(stack, nested(32))
    assert await stack.redis.exists(PROFILE)


async def test_brackets_in_a_text_are_no_nesting(stack, post):
    await post(stack, said("[{" * 2000))
    assert await stack.redis.exists(PROFILE)


async def test_an_update_may_have_one_megabyte_and_no_more(stack, post):
    whole = json.dumps(said("/start")).encode()
    response = await post(stack, whole.ljust(2**20 + 1))
    assert (response.status_code, response.text) == (200, "Ignored: over 1 MB.")
    assert await stored_keys(stack) == set()
    await post(stack, whole.ljust(2**20))
    assert await stack.redis.exists(PROFILE)


async def test_the_toast_travels_in_the_response_and_a_repeat_only_stops_the_spinner(stack, post):
    answer = (await post(stack, tapped("nonsense"))).json()
    assert (answer["method"], answer["callback_query_id"]) == ("answerCallbackQuery", "9")
    assert "no longer in use" in answer["text"]
    assert (await post(stack, tapped("nonsense"))).json() == {
        "method": "answerCallbackQuery",
        "callback_query_id": "9",
    }


async def test_an_update_is_remembered_for_as_long_as_telegram_may_repeat_it(stack, post):
    await post(stack, said("/start"))
    await post(stack, tapped("nonsense"))
    assert await stack.redis.ttl(f"{keys.SEEN}424242:1") > 24 * 3600
    assert 150 < await stack.redis.ttl(f"{keys.SEEN}424242:2") <= 600


async def test_data_of_a_newer_format_gets_503_and_is_left_for_a_newer_replica(stack, post):
    stack.telegram.faults.on_call = lambda call: call.chat_id and errors.flood(3600)
    await post(stack, said("/start"))
    await stack.redis.hset(PROFILE, "f", FORMAT + 1)
    before = await stack.redis.hgetall(PROFILE)
    update = said("/timezone Tokyo") | {"update_id": 2}
    assert (await post(stack, update)).status_code == 503
    assert await stack.redis.hgetall(PROFILE) == before

    await stack.redis.hset(PROFILE, "f", FORMAT)
    assert (await post(stack, update)).status_code == 200
    assert b"Asia/Tokyo" in await stack.redis.hget(PROFILE, "d")


async def test_while_redis_is_down_updates_get_503_and_afterwards_they_count(tmp_path, post):
    private = PrivateRedis(tmp_path)
    with private.running() as server:
        async with running_stack(private.url, has_worker=False) as stack:
            server.stop()
            assert (await post(stack, said("/start"))).status_code == 503
            async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
                assert (await client.get(f"{stack.url}/healthz")).status_code == 503
            server.start()
            wait_for(lambda: answers(private.url))
            assert (await post(stack, said("/start"))).status_code == 200
            assert await stack.redis.exists(PROFILE)


@pytest.mark.parametrize("path", ["/healthz", "/metrics"])
async def test_case_77_a_frozen_redis_gets_a_503(tmp_path, path):
    private = PrivateRedis(tmp_path)
    with private.running():
        async with (
            running_stack(private.url, has_worker=False) as stack,
            httpx.AsyncClient(trust_env=False, verify=False, timeout=10) as client,
        ):
            pid = (await stack.redis.info())["process_id"]
            os.kill(pid, signal.SIGSTOP)
            try:
                assert (await client.get(stack.url + path)).status_code == 503
            finally:
                os.kill(pid, signal.SIGCONT)
            assert (await client.get(stack.url + path)).status_code == 200


async def test_an_update_that_fails_is_acknowledged_and_stores_nothing(
    make_stack, post, monkeypatch
):
    stack = await make_stack(has_worker=False, errors_expected=True)

    async def fail_halfway(desk, request):
        await desk.profile()
        raise ZeroDivisionError

    monkeypatch.setattr(routing, "route", fail_halfway)
    assert (await post(stack, said("/start"))).status_code == 200
    assert "nothing was changed" in (await post(stack, tapped("o:yesss:-"))).json()["text"]
    assert await stored_keys(stack) == set()


async def test_a_webhook_that_somebody_deleted_is_registered_again(make_stack, monkeypatch):
    monkeypatch.setattr(registration, "WEBHOOK_CHECK_S", 0.05)
    stack = await make_stack()
    async with open_client(stack.settings) as other:
        await other.delete_webhook()
    assert await stack.telegram.until(lambda: stack.telegram.webhook_url, 30)
    assert [call.method for call in stack.telegram.calls].count("setWebhook") >= 2


async def test_somebody_whose_message_met_a_fault_is_told(make_stack, monkeypatch):
    stack = await make_stack(errors_expected=True)
    ada = stack.telegram.user("Ada")
    await ada.say("/start")
    monkeypatch.setattr(slash, "in_private", lambda *_: 1 / 0)
    await ada.say("/status")
    await stack.settle()
    assert "nothing was changed" in ada.chat.messages[-1].text
