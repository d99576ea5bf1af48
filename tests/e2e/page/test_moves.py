import pytest

from tests.support.page.wire import until


@pytest.fixture
async def pages(sprint, friends, open_wire):
    pages = [await open_wire(person) for person in friends]
    await until(lambda: all(page.view["stage"] == "running" for page in pages))
    return pages


async def test_every_form_that_the_chat_takes_works(pages):
    ada, ben, _ = pages
    for text in "24 orchestra", " 3 4  «Drum». ", "river 7+1":
        assert await ada.ask("write", text=text, pair=[5, 6]) is None
    own = [(clue["word"], clue["pair"]) for clue in ada.view["own"]]
    assert own == [("orchestra", [2, 4]), ("Drum", [3, 4]), ("river", [1, 7])]
    assert await ben.ask("write", text="4 2", clue=ada.view["own"][0]["clue"]) is None
    assert ben.view["score"] == 1


async def test_a_refusal_says_why_and_changes_nothing(pages, stack):
    ada = pages[0]
    before = await stack.documents("match")
    for request, why in [
        ({"do": "write", "text": "24 red"}, "Colours"),
        ({"do": "write", "text": "<b>x</b>", "pair": [1, 2]}, "Joined words"),
        ({"do": "write", "text": "29 music"}, "numbered 1 to 7"),
        ({"do": "write", "text": "music"}, "tap its two objects"),
        ({"do": "write", "text": "music", "pair": [3, 3]}, "numbered 1 to 7"),
        ({"do": "write", "text": "24"}, "no clue to answer"),
        ({"do": "guess", "clue": -1, "pair": [1, 2]}, "no clue to answer"),
        ({"do": "withdraw", "clue": 10**30}, "Only the player"),
        ({"do": "turn", "clue": 7}, "Too late"),
        ({"do": "begin"}, "has started"),
    ]:
        assert why in await ada.ask(**request), request
    assert await stack.documents("match") == before


async def test_a_move_that_is_repeated_after_a_restart_counts_once(
    pages, friends, stack, open_wire
):
    assert await pages[0].ask("write", id="first", text="12 music") is None
    await pages[0].ask("withdraw", clue=0)
    await stack.stop_bot()
    await stack.start_bot()
    ada = await open_wire(friends.people[0])
    assert await ada.ask("write", id="first", text="12 music") is None
    assert "own" not in ada.view
    ben = await open_wire(friends.people[1])
    assert await ben.ask("write", id="first", text="12 music") is None
    assert len(ben.view["own"]) == 1


async def test_a_repeat_of_a_refused_move_is_not_taken_for_a_success(pages):
    ada = pages[0]
    await ada.ask("write", text="12 music")
    for _ in range(2):
        assert "already have a clue open" in await ada.ask("write", id="a", text="12 river")


async def test_any_clue_that_waits_can_be_turned_to(pages):
    ada, ben, _ = pages
    for text in "12 music", "13 river", "14 winter":
        await ada.ask("write", text=text)
    await until(lambda: len(ben.view.get("waiting", ())) == 2)
    assert await ben.ask("turn", clue=ben.view["waiting"][1]["clue"]) is None
    assert ben.view["asked"]["word"] == "winter"
    assert [clue["word"] for clue in ben.view["waiting"]] == ["music", "river"]


async def test_the_second_answer_is_late_and_costs_nothing(pages):
    ada, ben, cleo = pages
    await ada.ask("write", text="12 music")
    await ben.answer("music", "34")
    assert "Too late" in await cleo.ask("guess", clue=0, pair=[1, 2])
    assert cleo.view["score"] == -1
    assert [(each["how"], each["pair"]) for each in cleo.view["outcomes"]] == [
        ("missed by Ben", [1, 2])
    ]


async def test_a_page_is_sent_the_same_whichever_pair_a_teammate_means(pages):
    ada, ben, _ = pages
    seen = []
    for pair in "12", "67":
        await ada.ask("write", text=f"{pair} music")
        await until(lambda: "asked" in ben.view)
        asked = ben.view | {"left_ms": 0, "asked": ben.view["asked"] | {"clue": 0}}
        await ada.ask("withdraw", clue=ada.view["own"][0]["clue"])
        await until(lambda: "asked" not in ben.view)
        seen.append((asked, ben.view | {"left_ms": 0}))
    assert seen[0] == seen[1]


async def test_forgetme_leaves_no_trace_of_moves_on_a_page(pages, friends, stack):
    ada = friends.people[0]
    assert await pages[0].ask("write", text="12 music") is None
    await friends.say(ada, "/forgetme")
    await friends.press(ada, "Erase my data")
    await until(lambda: pages[0].bye)
    assert str(ada.id) not in await stack.dump()
