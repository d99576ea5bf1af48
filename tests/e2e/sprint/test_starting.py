from tests.support.friends import Friends
from tests.support.sprint import Sprint, ruler, word_on


def has_begun(person):
    return any("Go!" in message.text for message in person.chat.messages)


async def test_after_a_minute_it_starts_with_two_and_the_third_can_still_come(stack, friends):
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends, ready=False)
    await friends.press(ada, "Ready")
    await friends.press(ben, "Ready")
    await stack.advance_to(await sprint.deadline_ms() - 10_000)
    assert not has_begun(ada)
    await sprint.run_out()
    assert list(map(has_begun, friends)) == [True, True, False]

    await sprint.clue(ada, "24", "music")
    assert ruler(cleo) is None
    await friends.press(cleo, "Ready")
    await sprint.answer(cleo, "24")
    assert sprint.score == 1


async def test_with_one_player_ready_the_lobby_returns_with_its_seats(stack, friends):
    ada, *_ = friends
    sprint = await Sprint.start(friends, ready=False)
    await friends.press(ada, "Ready")
    await sprint.run_out()

    lobby = friends.group.messages[-1]
    assert "• Ada (host)\n• Ben\n• Cleo" in lobby.text
    assert sprint.result is None
    assert not any(person.chat.with_button("Ready") for person in friends)
    (group,) = await stack.documents("group")
    assert not group.get("tallies")

    await friends.press(ada, "Start", lobby)
    for person in friends:
        await friends.press(person, "Ready")
    await sprint.play("24")
    assert sprint.score == 1


async def test_a_latecomer_is_taken_at_once_and_gets_the_open_clue(stack, friends):
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends, players=[ada, ben])
    await sprint.play("12")
    await sprint.clue(ada, "24", "music")
    await stack.advance(30_000)

    await friends.command(cleo, "/join")
    assert any(message.photo for message in cleo.chat.messages)
    assert word_on(ruler(cleo)) == "music"
    assert "20 pairs left" in ruler(cleo).text
    await sprint.answer(cleo, "24")
    await sprint.run_out()
    assert "Team: Ada, Ben and Cleo" in sprint.result.text
    assert sprint.score == 2


async def test_a_lobby_that_returns_only_holds_the_seat_of_somebody_unreachable(stack):
    friends = await Friends.gather(stack, 3)
    await Sprint.start(friends, ready=False)
    await friends.people[1].block()
    await stack.advance(70_000)
    assert "Ben: open our private chat" in friends.group.with_button("Start").text
