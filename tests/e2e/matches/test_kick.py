import pytest

from tests.support.endings import end_game
from tests.support.friends import Friends
from tests.support.reading import labels, seats, text_of


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, ["Ada", "Kenji Sato", "Zoé", "Mia Berg", "Mia Lund"])


async def kick(friends, name):
    await friends.command(friends.people[0], f"/kick {name}")
    await friends.press(friends.people[0], "Remove")


async def forget(friends, person):
    await friends.say(person, "/forgetme")
    await friends.press(person, "Erase my data")
    assert str(person.id) not in await friends.stack.dump()
    await friends.say(person, "/start")


async def test_case_39_kick_takes_a_name_that_fits_one_player(friends):
    await friends.start("yesss")
    for name, ways in {
        "Kenji Sato": ["Kenji", "@kenji", "sato", "@Kenji_Sato", "Sato Kenji", "ken", '"Kenji".'],
        "Zoé": ["zoe", "ZOÉ"],
        "Mia Lund": ["mia l"],
    }.items():
        for typed in ways:
            (question,) = await friends.command(friends.people[0], f"/kick {typed}")
            assert f"Take {name} out" in question.text, typed


async def test_case_39_a_name_that_fits_several_or_nobody_gets_the_list(friends):
    await friends.start("yesss")
    for typed in ("Mia", "@ksato99", "@", "<i>"):
        (menu,) = await friends.command(friends.people[0], f"/kick {typed}")
        assert all(person.name in labels(menu) for person in friends), typed


async def test_a_whole_name_beats_a_part_and_namesakes_get_the_list(stack):
    friends = await Friends.gather(stack, ["Ada", "Ben", "Benno", "Sam", "Sam"])
    await friends.lobby("yesss")
    ada = friends.people[0]
    assert "Take Ben out" in text_of(await friends.command(ada, "/kick ben"))
    assert "Who should" in text_of(await friends.command(ada, "/kick Sam"))
    assert "Take Sam (2) out" in text_of(await friends.command(ada, "/kick Sam (2)"))


async def test_an_anonymous_admin_is_told_the_names_and_whom_a_repeat_would_remove(friends):
    ada, *players = friends
    friends.group.promote(ada, anonymous=True)
    lobby = await friends.lobby("yesss", players=players)
    assert "Mia Lund" in text_of(await friends.command(ada, "/kick Mia"))
    assert "Kenji Sato" in text_of(await friends.command(ada, "/kick ken"))
    await friends.command(ada, "/kick ken")
    assert seats(lobby) == ["Zoé (host)", "Mia Berg", "Mia Lund"]


@pytest.mark.parametrize("command", ["/kick Zoé", "/kick", "/end"])
async def test_case_39_only_those_who_may_confirm_can_cancel(friends, command):
    ada, kenji, zoe, mia, onlooker = friends
    await friends.start("yesss", players=[kenji, zoe, mia])
    (question,) = await friends.command(kenji, command)
    for person in (zoe, onlooker):
        assert "Only the host" in (await friends.press(person, "Cancel", question)).toast
    await friends.press(ada, "Cancel", question)
    assert "Cancelled" in question.text and not question.buttons


@pytest.mark.parametrize("begin", [Friends.start, Friends.lobby])
async def test_case_40_a_kicked_player_is_still_barred_after_forgetme(friends, begin):
    kenji = friends.people[1]
    await begin(friends, "yesss")
    await kick(friends, "Kenji Sato")
    for _ in range(2):
        await forget(friends, kenji)
        assert "taken out" in text_of(await friends.command(kenji, "/join"))


async def test_the_bar_keeps_nobody_else_out_and_goes_with_its_game(friends, stack):
    _, kenji, zoe, *_ = friends
    await friends.start("yesss")
    await kick(friends, "Kenji Sato")
    for person in (kenji, zoe):
        await forget(friends, person)
    assert "Zoé joins" in text_of(await friends.command(zoe, "/join"))
    await end_game(friends)
    await stack.advance(60_000)
    assert await stack.documents("match") == []
    assert "Kenji Sato" in seats(await friends.lobby("yesss"))


@pytest.mark.parametrize("forgotten", [False, True])
async def test_the_bar_holds_when_a_sprint_goes_back_to_its_lobby(friends, stack, forgotten):
    kenji = friends.people[1]
    await friends.start("sprint")
    await kick(friends, "Kenji Sato")
    if forgotten:
        await forget(friends, kenji)
    await stack.advance(61_000)
    assert "taken out" in (await friends.press(kenji, "Join")).toast
