from tests.support.yeahnope import YeahNope

HOUR_MS = 3_600_000


def shown(friends):
    chats = [friends.group, *(person.chat for person in friends)]
    return [(m.text, m.keyboard) for chat in chats for m in chat.messages]


async def refused(friends, tap):
    """The toast for a tap that changes nothing, stored or shown."""

    async def everything():
        (match,) = await friends.stack.documents("match")
        return match["state"], shown(friends)

    before = await everything()
    press = await tap
    await friends.stack.settle()
    assert await everything() == before
    return press.toast


async def test_with_no_majority_the_pick_to_the_storytellers_left_stands(friends, story):
    ada, ben, cleo, dev = friends
    for guesser, tile in [(dev, 3), (ben, 5), (cleo, 7)]:
        await friends.press(guesser, story.tiles[tile], story.message)
    assert f"{story.tiles[5]} → ❓" in story.prompt(ada, "YEAH").text


async def test_the_answer_stays_sealed_until_every_guesser_could_get_out(stack, friends, story):
    _, ben, cleo, dev = friends
    await story.play(0, yeah=True)
    await story.pick(ben, 1)
    await story.pick(cleo, 1)
    await story.answer(yeah=False)
    await stack.advance(HOUR_MS)
    assert "The answer is sealed" in story.message.text

    await story.press(dev, "Stay in")
    await story.game.reveal()
    assert "NOPE!" in story.recap.text


async def test_tapping_the_buttons_of_the_other_role_changes_nothing(friends, story):
    ada, ben, *_ = friends
    assert "This is your story" in await refused(friends, ada.press(story.message, story.tiles[0]))
    await story.choose(0)
    prompt = story.prompt(ada, "YEAH")
    for button in prompt.buttons[:4]:
        toast = await refused(friends, ben.forge(story.message, button.callback_data))
        assert "belongs to another player" in toast


async def test_a_played_tile_or_any_tap_by_somebody_out_changes_nothing(friends, story):
    _, ben, cleo, dev = friends
    played = story.message.buttons[0]
    await story.play(0, yeah=True)
    assert "played already" in await refused(friends, ben.press(story.message, played))

    await story.go_out(ben)
    for label in ("OUT", story.tiles[1]):
        assert "You are OUT" in await refused(friends, ben.press(story.message, label))
    await story.pick(cleo, 1)
    await story.pick(dev, 2)
    assert "You are OUT" in await refused(friends, ben.press(story.message, "Stay in"))
    assert (await story.game.settled_scores())["Ben"] == 1


async def test_the_played_tiles_are_turned_over_for_the_next_story(friends, game, story):
    await story.play(3, yeah=True)
    await story.play(8, yeah=False)
    following = await game.play_card(friends.people[1])
    assert [tile for tile in range(12) if following.tiles[tile] != story.tiles[tile]] == [3, 8]


async def test_case_03_a_storyteller_who_blocks_the_bot_holds_nobody_past_the_deadline(
    stack, friends, game, story
):
    ada, ben, *_ = friends
    await story.play(0, yeah=True)
    await ada.block()
    await story.choose(1)
    await stack.advance(25 * HOUR_MS)

    (notice,) = [m for m in friends.group.messages if "I cannot write to you" in m.text]
    assert notice.text.splitlines()[1].startswith("Ada, ")
    assert story.card not in notice.text
    assert game.scores == {"Ada": 0, "Ben": 1, "Cleo": 1, "Dev": 1}
    assert game.choosing == [ben]


async def test_case_03_unblocking_brings_the_storytellers_prompt_back(stack, friends, game, story):
    ada, *_ = friends
    await ada.block()
    await story.choose(0)
    assert story.prompt(ada, "YEAH") is None

    await ada.unblock()
    await stack.settle()
    await story.answer(yeah=False)
    await game.reveal()
    assert (await game.settled_scores())["Ada"] == 1


async def test_case_21_the_step_ends_at_once_when_the_last_undecided_guesser_leaves(
    friends, game, story
):
    _, ben, cleo, dev = friends
    await story.play(0, yeah=True)
    await story.pick(ben, 1)
    await story.pick(cleo, 1)
    await story.answer(yeah=True)
    assert "Deciding: Dev" in story.message.text

    await friends.command(dev, "/leave")
    await game.reveal()
    assert f"{story.tiles[1]} → ✅ YEAH" in story.message.text
    assert story.prompt(dev) is None


async def test_case_21_a_tile_is_chosen_at_once_when_the_last_to_pick_leaves_the_group(
    friends, story
):
    ada, ben, cleo, dev = friends
    await story.pick(ben, 1)
    await story.pick(cleo, 2)
    await friends.group.leave(dev)
    await friends.stack.settle()
    assert f"{story.tiles[1]} → ❓" in story.prompt(ada, "YEAH").text


async def test_case_22_the_storyteller_is_not_late_while_guessers_stall(stack, friends, story):
    ada, ben, cleo, _ = friends
    last = ada.chat.messages[-1]
    await stack.advance(23 * HOUR_MS)
    assert "Time is running out" in ben.chat.messages[-1].text
    assert ada.chat.messages[-1] is last
    assert "Ada:" not in story.message.text.partition("Waiting for")[2]
    (skip,) = await friends.command(ben, "/skip")
    assert "Ada" not in skip.text

    await story.pick(ben, 0)
    await story.pick(cleo, 0)
    await stack.advance(23 * HOUR_MS)
    await story.answer(yeah=False)
    await story.game.reveal()
    assert (await story.game.settled_scores())["Ada"] == 1


async def test_case_22_guessers_who_stall_for_good_never_make_the_storyteller_away(stack, friends):
    ada, *_ = friends
    game = await YeahNope.start(friends, "Live")
    story = await game.play_card(ada)
    await stack.advance(125_000)
    assert "Everybody is out" in story.recap.text
    await stack.advance(10 * 60_000)
    away = [m.text for m in friends.group.messages if "seems to be away" in m.text]
    assert away
    assert not any("Ada" in text for text in away)
