"""The page's routes, without a browser."""

import base64

import httpx
import pytest

from tests.tgbot.playground.conftest import TOKEN
from tgbot.playground.page import create_app
from tgbot.playground.party import Party
from tgbot.playground.telegram import LocalTelegram


@pytest.fixture
def party(clock):
    return Party(LocalTelegram(TOKEN, clock.now_ms), clock)


def in_process(party, **options):
    transport = httpx.ASGITransport(create_app(party, **options))
    return httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:8081")


@pytest.fixture
def act(party):
    async def act(do, headers=None, **fields):
        action = {"do": do, "player": party.players[0].person.id, **fields}
        return await in_process(party).post("/act", json=action, headers=headers)

    return act


@pytest.mark.parametrize("path", ["/", "/view", "/static/main.js", f"/bot{TOKEN}/getMe"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8081", "Origin": "http://localhost:8081"}, 200),
        ({"Host": "[::1]:8081"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example:8081"}, 403),
        ({"Host": "192.0.2.1:8081"}, 403),
        ({"Host": "[oops"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9999"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_another_host_or_origin_is_refused(party, path, headers, status):
    assert (await in_process(party).get(path, headers=headers)).status_code == status


async def test_beyond_loopback_an_address_is_accepted_but_still_no_name(party):
    http = in_process(party, beyond_loopback=True)
    assert (await http.get("/", headers={"Host": "192.0.2.1:8081"})).status_code == 200
    assert (await http.get("/", headers={"Host": "other.example"})).status_code == 403


async def test_another_site_cannot_act(party, act):
    await act("say", {"Origin": "http://other.example"}, chat=party.group.id, text="hi")
    assert party.group.messages == []


async def test_a_view_holds_no_other_private_chat_and_no_token(party):
    me, other = (player.person for player in party.players[:2])
    await other.say("my secret", wait=False)
    mine, theirs = [await in_process(party).get(f"/view?player={p.id}") for p in (me, other)]
    assert "my secret" in theirs.text
    assert "my secret" not in mine.text
    assert TOKEN not in mine.text


async def test_the_ninth_player_is_refused(party, act):
    for number in range(5):
        reply = await act("add", name=f"P{number}", language="en", stand_in=True)
    assert (len(party.players), reply.json()) == (
        8,
        {"toast": "The playground has room for 8 players."},
    )


async def test_bad_input_gets_a_reason_and_changes_nothing(party, act):
    group, other = party.group.id, party.players[1].person.id
    big = base64.b64encode(bytes(6 * 2**20)).decode()
    for reply, reason in [
        (await act("say", chat=group, text=" "), "needs some text"),
        (await act("say", chat=group, text="x" * 4097), "at most 4096"),
        (await act("say", chat=other, text="hi"), "somebody else's"),
        (await act("say", chat=group, text="hi", player=1), "not here"),
        (await act("press", chat=group, message=9, data="x"), "is gone"),
        (await act("file", chat=group, name="big", content=big), "5 MB at most"),
        (await act("add", name=" ", language="en", stand_in=False), "1 to 64"),
        (await act("seat", language="<b>"), "cannot be read"),
        (await act("link", url="javascript:alert(1)"), "not a link to the bot"),
        (await act("skip-to-deadline"), "Nothing is due"),
        (await in_process(party).post("/act", content=b"\xff{"), "cannot be read"),
    ]:
        assert reply.is_client_error
        assert reason in reply.json()["toast"]
    assert (party.telegram.log, len(party.players)) == ([], 4)


async def test_skipping_never_turns_the_clock_back(clock, act):
    clock.deadline_ms = deadline_ms = clock.ms + 5000
    await act("skip-to-deadline")
    assert clock.ms == deadline_ms
    await act("skip-hour")
    await act("skip-to-deadline")
    assert clock.ms == deadline_ms + 3_600_000


async def test_a_sent_web_page_is_downloaded_and_never_shown(party):
    sent = await party.players[0].person.send_document("x.html", b"<script>", wait=False)
    reply = await in_process(party).get(f"/files/{sent.file.id}")
    assert (reply.content, reply.headers["content-disposition"]) == (b"<script>", "attachment")
    assert reply.headers["content-type"] == "application/octet-stream"
