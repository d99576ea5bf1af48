from engine.yeahnope.actions import Refused, Skip, StoryTold, Tell
from engine.yeahnope.state import Kind, Telling
from engine.yeahnope.storyteller import LONGEST_STORY
from tests.support.rules.yeahnope import ADA, BEN, CLEO, Evening


def after_a_nope():
    evening = Evening(3)
    evening.play_story()
    return evening


def heard_by(to, evening):
    return [(event.voice, event.text) for event in evening.events if event.to == to]


def test_play_does_not_wait_for_the_story():
    evening = after_a_nope()
    assert (evening.story.telling, evening.owing) == (Telling.ASKED, [(BEN, Kind.CARD)])


def test_the_story_goes_to_the_group_and_each_guesser_and_is_not_stored():
    evening = after_a_nope()
    evening.act(ADA, Tell(0, "It was raining"))
    card = evening.state.deck[0]
    assert evening.events == [
        StoryTold(to=to, storyteller=ADA, card=card, text="It was raining")
        for to in (None, BEN, CLEO)
    ]
    assert "raining" not in repr(evening.state)


def test_a_voice_message_and_its_caption_are_both_passed_on():
    evening = after_a_nope()
    evening.act(ADA, Tell(0, "Listen", "file-1"))
    for to in (None, BEN, CLEO):
        assert heard_by(to, evening) == [("file-1", None), (None, "Listen")]


def test_a_story_told_in_the_group_is_not_repeated_there_and_is_cut_to_fit_elsewhere():
    evening = after_a_nope()
    evening.act(ADA, Tell(0, "x" * 4096, in_group=True))
    assert (evening.story.telling, heard_by(None, evening)) == (Telling.TOLD, [(None, None)])
    assert heard_by(BEN, evening) == [(None, "x" * (LONGEST_STORY - 1) + "…")]


def test_a_story_can_be_told_after_a_skip_and_in_parts():
    evening = after_a_nope()
    for action in (Skip(0), Tell(0, "Well."), Tell(0, "And then…")):
        evening.act(ADA, action)
    assert heard_by(None, evening) == [(None, "Well."), (None, "And then…")]


def test_the_story_must_wait_until_the_guessing_is_over():
    assert Evening.after_yeahs(1).act(ADA, Tell(0, "So")) is Refused.TOO_EARLY_TO_TELL


def test_an_emoji_counts_twice_towards_the_length_as_it_does_in_telegram():
    story = "😀" * (LONGEST_STORY // 2 + 1)
    assert after_a_nope().act(ADA, Tell(0, story)) is Refused.TOO_LONG


def test_a_finished_game_lingers_until_its_last_story_is_told():
    evening = Evening(3)
    evening.time_out(ADA, BEN)
    evening.at = 2
    evening.play_story()
    assert evening.outcome.winners == (CLEO,) and evening.game.lingers(evening.state)
    evening.act(CLEO, Tell(2, "At last"))
    assert evening.events and not evening.game.lingers(evening.state)
