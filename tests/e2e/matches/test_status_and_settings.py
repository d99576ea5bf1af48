from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import labels, posts, rings, table, text_of, times, waited_for


async def test_status_in_the_group_posts_the_board_and_the_table_again(friends, game):
    old = table(friends.group)
    (new,) = await friends.command(friends.people[0], "/status")
    assert new.photo and new.text == old.text and not old.buttons
    assert "Waiting for" in new.text and times(new) == []

    await game.pick(game.people[0])
    await friends.stack.advance(60_000)
    assert waited_for(friends.group) == ["Cleo", "Dev"] and table(friends.group) is new


async def test_status_in_private_sends_every_owed_move_of_every_game_again(friends, game, stack):
    ben = friends.people[1]
    other = await Competition.start(await Friends.gather(stack, friends.people, title="Work"))
    old, seen = game.picks(ben) + other.picks(ben), ben.chat.last_message_id

    sent = await friends.say(ben, "/status")
    new = game.picks(ben) + other.picks(ben)
    assert [m.text for m in new] == [m.text for m in old] and all(m in sent for m in new)
    assert len(new) == 2 and not rings(ben.chat, seen)
    await other.pick(ben)
    assert game.picks(ben) and not other.picks(ben)


async def test_status_in_private_says_who_is_waited_for_when_nothing_is_owed(friends, game):
    ada, ben, *_ = friends
    await game.pick(ben)
    assert "Waiting for Cleo and Dev" in text_of(await friends.say(ben, "/status"))
    assert "no game" in text_of(await friends.say(ada, "/status"))


async def test_the_groups_settings_are_for_admins_and_shape_the_next_lobby(friends):
    ada, ben, *_ = friends
    assert "admins" in text_of(await friends.command(ben, "/settings"))
    (menu,) = await friends.command(ada, "/settings")
    assert "admins" in (await friends.press(ben, "Live", menu)).toast
    for label in ("Slow", "Bold", "Bold"):
        await friends.press(ada, label, menu)
    assert "✓ Slow" in labels(menu) and "✓ Bold" in labels(menu)
    assert "✓ Slow" in labels(await friends.lobby("yesss", players=[ben]))

    await friends.press(ada, "Deutsch", menu)
    assert "✓ Deutsch" in labels(menu) and not friends.stack.telegram.refused


async def test_a_group_takes_its_first_language_from_whoever_added_the_bot(stack):
    friends = await Friends.gather(stack, 1, language="fr")
    (menu,) = await friends.command(friends.people[0], "/settings")
    assert "✓ Français" in labels(menu)


async def test_private_settings_change_my_zone_quiet_hours_and_language(friends):
    ben = friends.people[1]
    (menu,) = await friends.say(ben, "/settings")
    for label, answer in (("Time zone", "Tokyo"), ("Quiet hours", "22:00-07:00")):
        await friends.press(ben, label, menu)
        await friends.say(ben, answer)
    await friends.press(ben, "Español", menu)

    (menu,) = await friends.say(ben, "/settings")
    assert "✓ Español" in labels(menu) and "21:0" in menu.text and "22:00–07:00" in menu.text
    assert len(posts(friends.group)) == 1
