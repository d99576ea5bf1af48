import pytest
from msgspec.structs import replace

from engine.table import Presence
from engine.yeahnope.actions import Pass, Tell
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, EVE, Evening


def at_the_second_tile(**options):
    """Ada's first tile was a YEAH, and everybody has been told so."""
    evening = Evening.after_yeahs(1, **options)
    evening.state = evening.state.with_story(replace(evening.story, faces=0))
    evening.news.clear()
    return evening


def test_each_player_is_told_what_a_reveal_means_for_them():
    evening = at_the_second_tile(players=5)
    evening.go_out(BEN)
    evening.time_out(CLEO)
    evening.play_tile(1, yeah=True)
    evening.play_tile(2, yeah=False)
    yeah, nope = "story: 💼 While working? YEAH!", "story: 🧳 On the road? NOPE!"
    assert evening.told(ADA) == [
        f"✅ Your {yeah}",
        f"🎉 Your {nope} You catch Dev and Eve, and get +3",
    ]
    assert evening.told(BEN) == [
        "🚪 Ada’s story: you are OUT +1",
        f"✅ Ada’s {yeah}",
        f"😅 Ada’s {nope} You got OUT in time",
    ]
    assert evening.told(CLEO)[0] == "⌛ Ada’s story: your time ran out, so you are OUT +1"
    assert evening.told(DEV)[-1] == f"💥 Ada’s {nope} You were still in, and get nothing"


def test_a_guesser_whose_first_pick_is_no_longer_needed_is_told_what_the_others_chose():
    evening = Evening.after_yeahs(0)
    evening.state = evening.state.with_story(replace(evening.story, faces=0))
    evening.pick(1, BEN, CLEO)
    assert evening.told(DEV) == ["🗳 Ada’s story: the others chose 💼 While working"]


@pytest.mark.parametrize("passes", [False, True])
def test_only_the_storyteller_can_tell_a_missed_answer_from_a_pass(passes):
    evening = at_the_second_tile()
    evening.pick(1, BEN, CLEO, DEV)
    evening.act(ADA, Pass(0, 1)) if passes else evening.time_out(ADA)
    assert evening.told(BEN) == ["🔚 Ada’s story ends here +1"]
    missed = [] if passes else ["⌛ Your time to answer ran out."]
    assert evening.told(ADA) == ["🔚 Your story ends here", *missed]


@pytest.mark.parametrize("yeah", [False, True])
def test_an_answer_that_is_never_revealed_is_no_news(yeah):
    evening = at_the_second_tile(players=3)
    evening.pick(1, BEN, CLEO)
    evening.answer(yeah)
    evening.go_out(BEN, CLEO)
    assert evening.told(BEN) == [
        "🚪 Ada’s story: you are OUT +1",
        "🚪 Ada’s story ends with everybody OUT",
    ]


def test_a_missed_card_story_and_vote_are_told():
    evening = Evening()
    evening.time_out(ADA)
    assert evening.told(ADA) == ["⌛ You played no card, so your story is skipped."]

    evening = Evening.tied()
    assert evening.told(ADA)[-1] == "⚖️ You are level with Ben and Cleo, so the best story wins."
    evening.time_out(ADA, BEN)
    evening.act(CLEO, Tell(2, "Once"))
    evening.news = [event for event in evening.news if not hasattr(event, "card")]
    evening.time_out(ADA)
    assert evening.told(ADA) == [
        "⌛ Your time to tell your story ran out.",
        "⌛ Your time to vote ran out.",
    ]


@pytest.mark.parametrize(
    ("order", "rounds", "when"),
    [
        ("single", 1, "from the next story"),
        ("together", 2, "from the next round"),
        ("together", 1, "no more stories begin"),
    ],
)
def test_a_newcomer_is_told_when_they_come_in(order, rounds, when):
    evening = Evening(order=order, rounds=rounds)
    evening.set_presence(EVE, Presence.HERE)
    (welcome,) = evening.told(EVE)
    assert when in welcome
    assert evening.told(BEN) == ["👋 Eve joins the game."]


def test_a_leaver_is_news_and_on_a_quick_return_plays_on_at_once():
    evening = at_the_second_tile()
    evening.pick(1, BEN)
    evening.set_presence(BEN, Presence.GONE)
    assert evening.told(CLEO) == ["👋 Ben leaves the game."]
    evening.set_presence(BEN, Presence.HERE)
    assert evening.told(BEN) == ["👋 You are in, from now on."]
