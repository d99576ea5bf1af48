from tests.support.computers import WithComputers
from tests.support.endings import end_game
from tests.support.friends import Friends
from tests.support.reading import labels, seats, text_of


async def test_the_lobby_seats_a_computer_and_takes_it_out_again(stack):
    friends = await Friends.gather(stack, 2)
    lobby = await friends.lobby("yesss", "Add a computer", "Add a computer")
    assert seats(lobby) == ["Ada (host)", "Ben", "🤖 Robo", "🤖 Pixel"]
    for name in ("Pixel", "Robo"):
        await friends.press(friends.people[1], f"Remove 🤖 {name}", lobby)
    assert seats(lobby) == ["Ada (host)", "Ben"] and "Remove" not in labels(lobby)


async def test_yeahnope_has_no_computer(stack):
    friends = await Friends.gather(stack, 1)
    assert "computer" not in labels(await friends.lobby("yeahnope"))
    assert "group" in text_of(await friends.say(friends.people[0], "/yeahnope"))


async def test_two_play_with_a_computer_for_their_own_records_only(stack):
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    game = await WithComputers.start(friends, "Short", "Add a computer")
    await game.play_out()
    assert "🤖 Robo" in game.result.text and not stack.telegram.refused

    assert "No game has been finished" in text_of(await friends.command(ada, "/stats"))
    own = text_of(await friends.say(ben, "/stats"))
    assert "with the computer · 1 game" in own and own.count("1 game") == 1

    await friends.press(ben, "Play again", game.result)
    assert seats(friends.group.with_button("Add a computer")) == ["Ben (host)", "🤖 Robo"]


async def test_kick_finds_a_computer_by_its_name(stack):
    friends = await Friends.gather(stack, 3)
    await friends.start("yesss", "Add a computer")
    assert "Take 🤖 Robo out" in text_of(await friends.command(friends.people[0], "/kick robo"))


async def test_play_again_keeps_the_computers_for_a_newcomer_whose_seat_is_held(stack):
    friends, eve = await Friends.gather(stack, 2), stack.telegram.user("Eve")
    await friends.start("yesss", "Add a computer")
    await end_game(friends)
    await friends.group.join(eve)
    await eve.open_link((await friends.press(eve, "Play again")).url)
    await stack.settle()
    assert seats(friends.group.with_button("Join")) == ["Eve (host)", "🤖 Robo"]


async def test_the_line_comes_before_the_computers_of_the_last_game(stack):
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    lobby = await friends.lobby("yesss", *["Add a computer"] * 6, players=[ada])
    await friends.press(ben, "Next game", lobby)
    await friends.press(ada, "Start", lobby)
    await end_game(friends)
    await friends.press(ada, "Play again")
    await friends.press(ben, "Join", ben.chat.with_button("Stop invitations"))
    seated = seats(friends.group.with_button("Add a computer") or friends.group.with_button("Join"))
    assert "Ben" in seated and len(seated) == 7
