from engine.pacing import HOUR_MS
from tests.support.friends import Friends
from tests.support.reading import posts, saying, seats, text_of

GROUP_COMMANDS = {
    *("play", "yesss", "sprint", "yeahnope", "status", "rules", "help", "stats"),
    *("join", "leave", "notify", "skip", "kick", "pause", "resume", "end"),
}
ADMIN_COMMANDS = GROUP_COMMANDS | {"settings", "deck"}
PRIVATE_COMMANDS = {
    *("status", "rules", "help", "leave", "timezone", "quiet", "away"),
    *("settings", "stats", "privacy", "forgetme", "yesss", "sprint"),
}


async def test_the_greeting_is_one_silent_message_with_a_button_for_each_game(friends):
    (greeting,) = posts(friends.group)
    assert greeting.silent and len(greeting.buttons) == 3

    await friends.press(friends.people[1], "YeahNOPE", greeting)
    lobby = friends.group.with_button("Join")
    assert "YeahNOPE" in lobby.text and seats(lobby) == ["Ben (host)"]


async def test_the_second_to_press_a_game_is_seated_in_its_lobby(friends):
    (greeting,) = posts(friends.group)
    for person in friends.people[:2]:
        await friends.press(person, "YeahNOPE", greeting)
    assert seats(friends.group.with_button("Join")) == ["Ada (host)", "Ben"]


async def test_start_in_private_offers_a_link_that_brings_one_greeting_to_a_group(stack):
    ada = stack.telegram.user("Ada")
    friends = Friends(stack, stack.telegram.group("Friends", ada), [ada])
    (welcome,) = await friends.say(ada, "/start")
    assert "Yesss!" in welcome.text and "YeahNOPE" in welcome.text

    await ada.open_link(welcome.button("group").url, friends.group)
    await stack.settle()
    assert len(posts(friends.group)) == 1

    await stack.advance(HOUR_MS)
    sent = await ada.open_link(welcome.button("group").url, friends.group)
    await stack.settle()
    assert "YeahNOPE" in text_of(posts(friends.group, sent.id))


async def test_each_kind_of_chat_has_its_own_command_menu(make_stack):
    stack = await make_stack(menus=True)
    friends = await Friends.gather(stack, 2)
    ada, ben = friends

    def menu(person, chat):
        return {each.command for each in stack.telegram.menu(person, chat)}

    await stack.telegram.until(lambda: menu(ada, friends.group) == ADMIN_COMMANDS, 60)
    assert menu(ben, friends.group) == GROUP_COMMANDS
    assert menu(ben, ben.chat) == PRIVATE_COMMANDS


async def test_help_lists_the_commands_of_that_chat(friends):
    ben = friends.people[1]
    (in_group,) = await friends.command(ben, "/help")
    (in_private,) = await friends.say(ben, "/help")
    assert all(f"/{command} " in in_group.text for command in ADMIN_COMMANDS)
    assert all(f"/{command} " in in_private.text for command in PRIVATE_COMMANDS)
    assert "/kick" not in in_private.text


async def test_with_no_game_on_rules_asks_which_and_each_has_an_example(friends):
    ada = friends.people[0]
    for index, example in enumerate(("orchestra", "24 orchestra", "Ada plays")):
        (page,) = await friends.command(ada, "/rules")
        game = page.buttons[index]
        await friends.press(ada, game, page)
        assert game.text.removeprefix("📖 ") in page.text.partition("\n")[0]
        assert example in page.text


async def test_rules_are_those_of_the_running_game_in_both_chats(friends, game):
    ben = friends.people[1]
    assert "Return to sender" in text_of(await friends.command(ben, "/rules"))
    assert "Return to sender" in text_of(await friends.say(ben, "/rules"))
    assert "NOPE" in text_of(await friends.say(ben, "/rules yeahnope"))


async def test_a_command_in_the_wrong_chat_says_where_it_belongs(friends):
    ada = friends.people[0]
    (in_private,) = await friends.say(ada, "/yeahnope")
    (in_group,) = await friends.command(ada, "/timezone Tokyo")
    assert "group" in in_private.text
    assert "private" in in_group.text and in_group.buttons[0].url
    assert "not given" in text_of(await friends.say(ada, "/settings"))


async def test_commands_for_other_bots_and_talk_get_no_answer_even_from_an_admin_bot(stack):
    ada = stack.telegram.user("Ada")
    group = stack.telegram.group("Friends", ada)
    await group.add_bot(admin=True)
    for text in ("/weather", "/help@other_bot", "shall we play?", "/dance@yesnope_bot"):
        await ada.say(text, group)
    await stack.settle()
    assert len(posts(group)) == 2 and len(saying(group, "/help")) == 1


async def test_with_no_game_on_each_command_for_one_points_to_play(friends):
    for command in ("status", "join", "leave", "skip", "kick", "pause", "resume", "end"):
        assert "/play" in text_of(await friends.command(friends.people[0], f"/{command}"))
    (menu,) = await friends.command(friends.people[0], "/play")
    assert len(menu.buttons) == 3
