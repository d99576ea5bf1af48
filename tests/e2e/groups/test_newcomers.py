"""People who have never written to the bot, and do only what their app leads them to."""

import pytest

from tests.support.friends import Friends
from tests.support.reading import saying, seats, table


@pytest.fixture(params=["webhook", "polling"])
async def friends(request, make_stack):
    return await Friends.gather(await make_stack(polling=request.param == "polling"), 3)


@pytest.fixture
async def eve(friends):
    eve = friends.stack.telegram.user("Eve")
    await friends.group.join(eve)
    return eve


async def tap_and_follow(friends, person, label):
    press = await friends.press(person, label, friends.group.with_button(label))
    assert press.url, f"The app opens nothing, and shows {press.toast!r}"
    await person.open_link(press.url)
    await friends.stack.settle()


async def test_case_26_join_opens_the_private_chat_and_gives_a_seat(friends, eve):
    lobby = await friends.lobby("yesss")
    await tap_and_follow(friends, eve, "Join")
    assert "Eve" in seats(lobby) and saying(eve.chat, "You have a seat")
    assert not friends.stack.telegram.refused

    await friends.press(friends.people[0], "Start", lobby)
    assert "Eve" in table(friends.group).text and any(m.photo for m in eve.chat.messages)


async def test_case_26_schedule_opens_the_private_chat_at_the_times(friends):
    ada = friends.people[0]
    await friends.lobby("sprint")
    await tap_and_follow(friends, ada, "Schedule")
    offer, start = ada.chat.messages[-2:]
    assert offer.buttons and start.text == "/start schedule"


async def test_case_26_a_game_chosen_from_the_menu_seats_a_newcomer(friends, eve):
    await friends.command(eve, "/play")
    await tap_and_follow(friends, eve, "YeahNOPE")
    assert seats(friends.group.with_button("Join")) == ["Eve (host)"]


async def test_case_26_play_again_seats_a_newcomer(friends, eve):
    ada = friends.people[0]
    await friends.start("yesss")
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    await tap_and_follow(friends, eve, "Play again")
    assert seats(friends.group.with_button("Join")) == ["Eve (host)"]


async def test_case_26_join_seats_somebody_who_had_blocked_the_bot(friends):
    ada, ben, _ = friends
    await ben.block()
    lobby = await friends.lobby("yesss", players=[ada])
    await tap_and_follow(friends, ben, "Join")
    assert seats(lobby) == ["Ada (host)", "Ben"]
