"""Buttons and updates that must change nothing."""

from contextlib import asynccontextmanager

import httpx

from tests.support.competition import is_ruler, newest
from tgbot.playground.telegram import Edited, Posted
from tgbot.store import keys


async def stored(stack):
    """Every document, with its version."""
    return {key: await stack.redis.hgetall(key) for key in await stack.redis.keys(keys.DOC + "*")}


@asynccontextmanager
async def nothing_changes(stack):
    before, logged = await stored(stack), len(stack.telegram.log)
    assert before
    yield
    await stack.settle()
    assert await stored(stack) == before
    assert not [e for e in stack.telegram.log[logged:] if isinstance(e, Posted | Edited)]


async def test_case_11_a_button_of_the_last_turn_or_game_says_that_it_is_over(game):
    ada, friends = game.people[0], game.friends
    pick = game.picks(ada)[0]
    token = pick.buttons[1]
    await game.pick_all()
    await game.speak_all()
    ruler = newest(ada, is_ruler)
    number = ruler.buttons[0]

    async def press_old_buttons():
        async with nothing_changes(game.stack):
            for message, button in (pick, token), (ruler, number):
                assert "is over" in (await ada.press(message, button)).toast

    await game.play_turn()
    await press_old_buttons()
    await game.play_to_end()
    await press_old_buttons()
    await friends.start("yesss")
    await press_old_buttons()


async def test_a_second_pick_changes_nothing(game):
    ada = game.people[0]
    prompt = game.picks(ada)[0]
    other = prompt.buttons[1]
    await game.pick(ada)
    async with nothing_changes(game.stack):
        assert "cannot be changed" in (await ada.press(prompt, other)).toast


async def test_a_borrowed_button_changes_nothing(game):
    ada, ben, *_ = game.people
    stranger = game.stack.telegram.user("Zed")
    (welcome,) = await game.friends.say(stranger, "/start")
    data = game.picks(ada)[0].buttons[0].callback_data
    async with nothing_changes(game.stack):
        for person, message in (ben, game.picks(ben)[0]), (stranger, welcome):
            assert "another player" in (await person.forge(message, data)).toast


async def test_a_forged_button_changes_nothing(game):
    ada, ben, *_ = game.people
    prompt = game.picks(ada)[0]
    kind, match, owner, verb, turn, index, _ = prompt.buttons[0].callback_data.split(":")
    bens_index = game.picks(ben)[0].buttons[0].callback_data.split(":")[5]
    own = f"{kind}:{match}:{owner}"
    forged = [
        f"{own}:{verb}:{turn}:{bens_index}:0",
        f"{kind}:{match}:-:{verb}:{turn}:{bens_index}:0",
        *(f"{own}:{verb}:{turn}:{index}:{token}" for token in (3, -1, "x", "", 10**20)),
        f"{own}:{verb}:{turn}:-1:0",
        f"{own}:{verb}:2:{index}:0",
        f"{own}:nonsense:1",
        own,
        f"{kind}:unknown:{owner}:{verb}:{turn}:{index}:0",
        f"l:{match}:start",
        f"l:{match}:set:length:full",
        f"a:{match}:{match}",
        f"t:unknown:{match}:word.1.0",
        "nonsense",
        ":::",
        "é:💥:1",
    ]
    for data in forged:
        async with nothing_changes(game.stack):
            assert (await ada.forge(prompt, data)).toast, data


async def test_the_webhook_refuses_a_wrong_secret_and_acknowledges_nonsense(game):
    stack, ada = game.stack, game.people[0]
    sender = {"id": ada.id, "is_bot": False, "first_name": ada.name}
    chat = {"id": ada.id, "type": "private"}
    message = {"message_id": 999, "date": 1, "chat": chat, "from": sender, "text": "/status"}
    update = {"update_id": 1, "message": message}
    url, header = stack.settings.webhook_url, "X-Telegram-Bot-Api-Secret-Token"
    right = {header: stack.settings.secret}
    nonsense = [b"", b"{", b"[]", b"\xff", b'{"update_id": 2}', b'{"update_id": 3, "poll": {}}']
    nonsense += [b'{"update_id": 4, "message": 5}', b'{"update_id": 5, "callback_query": {}}']
    async with httpx.AsyncClient(trust_env=False) as client:
        async with nothing_changes(stack):
            for headers in {}, {header: "wrong"}:
                assert (await client.post(url, json=update, headers=headers)).status_code == 403
            for body in nonsense:
                assert (await client.post(url, content=body, headers=right)).status_code == 200

        last = ada.chat.messages[-1]
        assert (await client.post(url, json=update, headers=right)).status_code == 200
        await stack.settle()
        assert ada.chat.messages[-1] is not last
