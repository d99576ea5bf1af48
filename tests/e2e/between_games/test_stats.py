from engine.pacing import DAY_MS
from tests.support.competition import Competition
from tests.support.endings import end_game, storyteller_wins
from tests.support.friends import Friends
from tests.support.sprint import Sprint


async def group_stats(friends):
    [answer] = await friends.command(friends.people[0], "/stats")
    return answer.text.splitlines()


async def own_stats(friends, person):
    [answer] = await friends.say(person, "/stats")
    return answer.text.splitlines()


async def test_a_closed_lobby_and_a_running_game_count_for_nothing(stack):
    friends = await Friends.gather(stack, 3)
    await friends.lobby("yesss")
    await end_game(friends)
    await friends.start("yeahnope")
    assert (await group_stats(friends))[-1] == "No game has been finished yet."
    assert (await own_stats(friends, friends.people[0]))[-1] == "No game has been finished yet."


async def test_each_game_counts_once_though_every_update_arrives_twice(stack):
    stack.telegram.faults.deliver_twice = True
    friends = await Friends.gather(stack, ["Ada <3", "Ben", "Cleo"])
    ada, ben, _ = friends
    await storyteller_wins(friends, points=1)
    await storyteller_wins(friends, points=2)
    # A finished game is opened again while it waits for its stories.
    await stack.advance(2 * DAY_MS)

    assert (await group_stats(friends))[2:] == [
        "YeahNOPE · 2 games",
        "Ada <3: 2 wins out of 2, average score 1.5",
        "Ben: 0 wins out of 2, average score 0",
        "Cleo: 0 wins out of 2, average score 0",
    ]
    assert (await own_stats(friends, ada))[2:] == [
        "YeahNOPE · 2 games",
        "2 wins out of 2, average score 1.5",
    ]
    assert (await own_stats(friends, ben))[-1] == "0 wins out of 2, average score 0"


async def test_a_competition_counts_once_though_its_end_is_confirmed_twice(stack):
    friends = await Friends.gather(stack, 3)
    ada = friends.people[0]
    await Competition.start(friends)
    [question] = await friends.command(ada, "/end")
    confirm = question.button("End it")
    await friends.press(ada, confirm, question)
    assert "over" in (await friends.press(ada, confirm, question)).toast
    assert "Yesss! · 1 game" in await group_stats(friends)


async def test_the_sprint_record_is_the_best_team_score(stack):
    friends = await Friends.gather(stack, 2)
    for pairs in (["12", "34"], ["12"]):
        sprint = await Sprint.start(friends)
        for pair in pairs:
            await sprint.play(pair)
        await sprint.run_out()
    expected = ["Yesss! sprint · 2 games", "Best score 2, average 1.5"]
    assert (await group_stats(friends))[2:] == expected
    assert (await own_stats(friends, friends.people[1]))[2:] == expected


async def test_a_sprint_that_is_ended_before_anybody_is_ready_sets_no_record(stack):
    friends = await Friends.gather(stack, 2)
    await Sprint.start(friends, ready=False)
    await end_game(friends)
    assert (await group_stats(friends))[-1] == "No game has been finished yet."


async def test_own_records_span_groups_and_a_group_sees_only_its_own(stack):
    friends = await Friends.gather(stack, 3)
    ada = friends.people[0]
    family = await Friends.gather(stack, [ada, "Mum", "Dad"], title="Family")
    await storyteller_wins(friends)
    await storyteller_wins(family)
    assert (await own_stats(friends, ada))[-1] == "2 wins out of 2, average score 1"
    shown = [line.partition(":")[0] for line in (await group_stats(family))[2:]]
    assert shown == ["YeahNOPE · 1 game", "Ada", "Mum", "Dad"]


async def test_case_43_somebody_who_never_tapped_ready_has_no_record(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends, ready=False)
    for person in (ada, ben):
        await friends.press(person, "Ready")
    await sprint.run_out()
    await sprint.play("12")
    await sprint.run_out()
    assert (await own_stats(friends, ben))[-1] == "Best score 1, average 1"
    assert (await own_stats(friends, cleo))[-1] == "No game has been finished yet."


async def test_case_43_a_sprint_that_is_ended_early_sets_no_record_and_claims_none(stack):
    friends = await Friends.gather(stack, 2)
    sprint = await Sprint.start(friends)
    await sprint.play("12")
    await end_game(friends)
    assert (await group_stats(friends))[-1] == "No game has been finished yet."
    assert (await own_stats(friends, friends.people[1]))[-1] == "No game has been finished yet."
    assert sprint.score == 1 and "the one to beat" not in sprint.result.text


async def test_a_latecomer_and_a_leaver_who_played_share_a_sprints_score(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends, players=[ada, ben])
    await friends.command(cleo, "/join")
    await sprint.play("12", "34")
    await friends.command(ben, "/leave")
    await sprint.run_out()
    for person in (ben, cleo):
        assert (await own_stats(friends, person))[-1] == "Best score -1, average -1"


async def test_leaving_does_not_keep_a_lost_game_out_of_the_records_and_a_kick_does(stack):
    friends = await Friends.gather(stack, 4)
    ada, ben, cleo, _ = friends
    await Competition.start(friends)
    await friends.command(ben, "/leave")
    await friends.command(ada, "/kick Cleo")
    await friends.press(ada, "Remove")
    await end_game(friends)
    assert (await own_stats(friends, ben))[-1] == "0 wins out of 1, average score 0"
    assert (await own_stats(friends, cleo))[-1] == "No game has been finished yet."

    await friends.say(ben, "/forgetme")
    await friends.press(ben, "Erase my data")
    assert str(ben.id) not in await stack.dump()
