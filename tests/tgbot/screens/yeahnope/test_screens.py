import dataclasses

import pytest
from msgspec.structs import replace

from engine.game import OWN_CARD
from engine.pacing import Pace
from engine.yeahnope.actions import AnswerAhead, GoOut, Mark, Pass, Refused, Tell, Vote
from engine.yeahnope.storyteller import LONGEST_STORY
from tests.support.rules.random_play import check_text
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, Evening
from tgbot.screens.game import LobbyView, Reading, Typed
from tgbot.screens.hand import IDLE, Layout, message
from tgbot.screens.language import LANGUAGES
from tgbot.screens.message import plain
from tgbot.screens.names import tidy_name


def slot(evening, viewer, key):
    return next(slot for slot in evening.slots(viewer) if slot.key == key)


def text(evening, viewer, key):
    return plain(slot(evening, viewer, key).message.text)


def labels(rows):
    return [[button.label for button in row] for row in rows]


def buttons(evening, viewer, key):
    """Without the row that ends every hand."""
    return labels(slot(evening, viewer, key).message.buttons)[: -1 if viewer else None]


def hand(evening, player):
    return evening.screens.hand(evening.view(player), evening.scene(player))


def read(evening, player, key, typed):
    return evening.screens.read(evening.view(player), key, typed, evening.scene(player))


def simple(evening, card="I locked myself out"):
    """Every card reads the same, and every tile shows its first face."""
    state = evening.state
    stories = tuple(replace(story, faces=0) for story in state.stories)
    deck = (OWN_CARD + card,) * len(state.deck)
    evening.state = replace(state, deck=deck, faces=0, stories=stories)
    return evening


def test_a_guessers_prompt_says_whose_story_what_to_do_what_is_at_stake_and_until_when():
    assert text(simple(Evening.after_yeahs(1)), BEN, "pick.0.1") == (
        "YeahNOPE · Friends · Round 1 of 1\n\n"
        "Ada’s story\n"
        "🃏 I locked myself out\n"
        "YEAH: 🏠 At home\n"
        "Pick another tile to stay in, or go OUT.\n"
        "You have 1 point at stake: a YEAH makes it 2, a NOPE leaves you none. "
        "Each tile counts by itself.\n"
        "⏳ Until Sat 16 Jan, 08:00 UTC"
    )


def test_the_storytellers_prompt_carries_the_rules_that_only_people_can_keep():
    evening = Evening.after_yeahs(0)
    evening.pick(0, BEN, CLEO)
    prompt = text(evening, ADA, "answer.0.0")
    assert all(rule in prompt for rule in ("honestly", "by itself", "save the story for later"))
    assert buttons(evening, ADA, "answer.0.0") == [
        ["✅ YEAH", "❌ NOPE"],
        ["⏩ Answer ahead", "Pass"],
    ]


def test_a_hand_is_ten_numbered_buttons_and_draw_again():
    assert buttons(Evening(), ADA, "card.0") == [
        ["1", "2", "3", "4", "5"],
        ["6", "7", "8", "9", "10"],
        ["🔄 Draw again"],
    ]


def test_the_first_tile_is_twelve_buttons_two_to_a_row_with_no_out():
    evening = Evening.after_yeahs(0)
    rows = buttons(evening, None, "story.0")
    assert [len(row) for row in rows] == [2] * 6 and rows == buttons(evening, BEN, "pick.0.0")


def test_out_shows_the_points_it_keeps_and_asks_its_owner_alone_for_a_second_tap():
    evening = Evening.after_yeahs(2)
    evening.act(BEN, GoOut(0, 2))
    toast = evening.screens.toast(GoOut(0, 2), evening.view(BEN), evening.scene(BEN))
    assert toast.startswith("Tap OUT again to keep 2 points")
    assert buttons(evening, BEN, "pick.0.2")[-1] == ["Tap again: OUT with 2 points"]
    assert buttons(evening, None, "story.0")[-1] == ["OUT with 2 points"]


def test_a_pick_shows_in_the_group_and_to_those_who_have_yet_to_pick():
    evening = simple(Evening.after_yeahs(0, players=5))
    evening.pick(3, CLEO)
    evening.pick(0, BEN)
    assert "🏠 At home: Ben" in text(evening, None, "story.0")
    assert "🏠 At home (Ben)" in text(evening, DEV, "pick.0.0")


def test_a_guesser_who_was_outvoted_is_asked_whether_to_stay():
    evening = Evening.after_yeahs(1)
    evening.pick(9, DEV)
    evening.pick(5, BEN, CLEO)
    assert slot(evening, DEV, "stay.0.1").move == evening.move_of(DEV).id
    assert buttons(evening, DEV, "stay.0.1") == [["Stay in"], ["OUT with 1 point"]]
    assert [prompt.key for prompt in hand(evening, DEV).prompts] == ["stay.0.1"]


@pytest.mark.parametrize("viewer", [None, BEN])
def test_the_suspense_is_fleeting_and_looks_the_same_for_yeah_and_nope(viewer):
    def in_suspense(yeah):
        evening = Evening.after_yeahs(0, pace=Pace.LIVE)
        evening.pick(0, BEN, CLEO)
        evening.answer(yeah)
        return hand(evening, viewer) if viewer else evening.slots(None)

    assert in_suspense(True) == in_suspense(False)
    assert viewer or [slot.key for slot in in_suspense(True) if slot.fleeting] == ["story.0"]


def test_one_at_a_time_a_pick_edits_one_message_in_the_group():
    evening = Evening.after_yeahs(0, pace=Pace.LIVE)
    before = evening.slots(None)
    evening.pick(0, BEN)
    (changed,) = [slot for slot in evening.slots(None) if slot not in before]
    assert "Waiting for" in changed.message.text


def test_an_ended_story_shows_each_tile_who_scored_and_asks_what_happened():
    evening = simple(Evening.after_yeahs(1))
    evening.go_out(BEN)
    evening.play_tile(1, yeah=False)
    assert text(evening, None, "end.0") == (
        "YeahNOPE · Ada’s story\n"
        "🃏 I locked myself out\n"
        "🏠 At home → ✅ YEAH\n"
        "💼 While working → ❌ NOPE\n\n"
        "NOPE! No points for those still in: Cleo and Dev.\n"
        "🏅 Ada +2 · Ben +1\n\n"
        "🎤 Ada, what happened? Reply here, or tell me in private."
    )


def test_a_pass_gets_no_comment_and_no_request_for_the_story():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.act(ADA, Pass(0, 1))
    assert text(evening, None, "end.0").split("\n\n")[1:] == [
        "This story ends here. Everybody still in keeps the points so far.\n"
        "🏅 Ben +1 · Cleo +1 · Dev +1"
    ]
    assert (hand(evening, ADA).prompts, hand(evening, ADA).pages) == ([], [])


def test_the_buttons_for_answering_ahead_carry_the_same_data_whatever_is_marked():
    def data():
        return [b.data for row in slot(evening, ADA, "ahead.0").message.buttons for b in row]

    evening = simple(Evening.after_yeahs(0))
    evening.act(ADA, AnswerAhead(0))
    before = data()
    evening.act(ADA, Mark(0, 0))
    rows = buttons(evening, ADA, "ahead.0")
    assert (rows[0][0], rows[-1]) == ("✅ At home", ["🔒 Seal: 1 YEAH, 11 NOPE"])
    assert data() == before


def test_answer_ahead_under_a_question_opens_the_sheet_with_its_earlier_marks():
    evening = simple(Evening.after_yeahs(0))
    evening.act(ADA, AnswerAhead(0))
    evening.act(ADA, Mark(0, 0))
    evening.pick(5, BEN, CLEO)
    evening.act(ADA, AnswerAhead(0))
    key = evening.screens.page_after(AnswerAhead(0), evening.view(ADA))
    assert buttons(evening, ADA, key)[-1] == ["🔒 Seal: 1 YEAH, 11 NOPE"]


def test_after_a_pass_an_earlier_story_waits_under_more():
    evening = Evening(3, rounds=2)
    for evening.at in range(3):
        evening.play_story()
    evening.at = 3
    evening.play_card()
    evening.pick(0, BEN, CLEO)
    assert hand(evening, ADA).prompts[-1].key == "tell.0"
    evening.act(ADA, Pass(3, 0))
    after = hand(evening, ADA)
    assert (after.prompts, [page.key for page in after.pages]) == ([], ["tell.0"])


def test_an_own_card_stays_text():
    evening = simple(Evening.after_yeahs(0), "I <b>won</b> & {left}")
    assert "I &lt;b&gt;won&lt;/b&gt; &amp; {left}" in slot(evening, None, "story.0").message.text


def test_the_longest_story_fits_one_message_under_the_longest_card_and_name():
    evening = simple(Evening(), "😀" * 200)
    evening.names[ADA] = "😀" * 72
    evening.play_story()
    evening.act(ADA, Tell(0, "<" * LONGEST_STORY))
    check_text(evening.screens.notice(evening.events[0], evening.scene(None)).text)


def test_the_longest_hand_fits_one_message_and_plain_cards_are_never_cut():
    check_text(slot(simple(Evening(), "😀" * 200), ADA, "card.0").message.text, 3900)
    assert text(simple(Evening(), "я" * 200), ADA, "card.0").count("я" * 200) == 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_the_longest_names_and_cards_every_message_fits(language):
    evening = simple(Evening(8, order="together"), "😀" * 200)
    evening.language = language
    evening.names = {player: tidy_name("👩‍🚀" * 14 + "😀" * 2) for player in evening.names}
    for evening.at in range(8):
        evening.play_card()
    evening.at = 0
    for tile in range(11):
        evening.play_tile(tile, yeah=True)
    evening.pick(11, BEN, CLEO, DEV)
    for viewer in (None, ADA, BEN, 8):
        for each in evening.slots(viewer):
            check_text(each.message.text)
        if viewer:
            check_text(message(hand(evening, viewer), Layout(key=IDLE), evening.scene(viewer)).text)
    evening.play_tile(11, yeah=False)
    evening.take(evening.game.stop(evening.state, evening.now_ms))
    for each in evening.slots(None):
        check_text(each.message.text)
    scene = dataclasses.replace(evening.scene(None), applause={"0": (30, 30, 40)})
    check_text(evening.screens.result(evening.view(None), scene), 3900)


def test_the_longest_ballot_fits_one_message():
    evening = simple(Evening(8, rounds=3), "😀" * 200)
    for evening.at in range(24):
        evening.play_story()
    evening.tell_stories()
    check_text(slot(evening, ADA, "vote").message.text)


def test_the_storytellers_reply_tells_the_story_and_other_peoples_replies_are_talk():
    evening = Evening()
    evening.play_story()
    reply = Typed("It was dark", in_group=True)
    assert read(evening, ADA, "story.0", reply) == Reading(Tell(0, "It was dark", in_group=True))
    assert read(evening, BEN, "story.0", reply) is None


def test_a_reply_to_the_table_tells_no_story():
    evening = Evening.tied()
    assert read(evening, BEN, "round.1", Typed("Close!", in_group=True)) is None


def test_a_story_typed_too_soon_is_held_back_with_a_hint():
    hint = read(Evening.after_yeahs(1), ADA, "card.0", Typed("It was dark"))
    assert "save the story for later" in hint


@pytest.mark.parametrize(
    ("typed", "hint"), [(Typed(), "a text or a voice message"), (Typed("x" * 4096), "Shorten")]
)
def test_what_cannot_be_passed_on_gets_a_hint(typed, hint):
    assert hint in read(Evening.tied(), ADA, "last-word", typed)


def test_a_tie_asks_for_one_untold_story_after_another():
    evening = Evening(3, rounds=2)
    for evening.at in range(6):
        evening.play_story()
    told = []
    while openings := evening.screens.openings(evening.view(ADA), evening.scene(ADA)):
        (opening,) = openings
        action = read(evening, ADA, opening.slot, Typed(voice="file-1")).action
        told.append(action.story)
        evening.act(ADA, action)
    assert told == [0, 3]


def test_a_text_confirmed_in_a_tie_goes_under_the_card_that_its_button_names():
    evening = Evening(3, rounds=2)
    for evening.at in range(6):
        evening.play_story()
    (opening,) = evening.screens.openings(evening.view(ADA), evening.scene(ADA))
    evening.act(ADA, read(evening, ADA, opening.slot, Typed("It was dark")).action)
    assert read(evening, ADA, opening.slot, Typed("And cold")) == Reading(Tell(0, "And cold"))


def test_adding_to_a_story_is_offered_only_while_the_game_lasts():
    evening = Evening()
    evening.play_story()
    evening.act(ADA, Tell(0, "It was dark"))
    assert text(evening, ADA, "tell.0").endswith("To add to it, reply to this message.")
    evening.time_out(BEN, CLEO, DEV)
    assert hand(evening, ADA).pages == []


def test_the_result_has_every_score_and_the_best_moments():
    evening = simple(Evening.after_yeahs(2))
    evening.go_out(BEN)
    evening.play_tile(2, yeah=False)
    evening.time_out(BEN, CLEO, DEV)
    assert plain(evening.screens.result(evening.view(None), evening.scene(None))) == (
        "YeahNOPE · Final scores\n\n"
        "🏆 Ada wins!\n\n"
        "3  Ada\n2  Ben\n0  Cleo\n0  Dev\n\n"
        "Best moments\n\n"
        "🔥 Longest run: 2 YEAHs from Ada\n🃏 I locked myself out\n\n"
        "💥 Best NOPE: Ada catches Cleo and Dev\n🃏 I locked myself out\n"
        "🧳 On the road → ❌ NOPE\n\n"
        "😅 OUT just in time, with 2 points: Ben"
    )


def test_the_winner_of_a_tie_break_heads_the_result():
    evening = Evening.tied()
    evening.tell_stories()
    for voter, storyteller in ((ADA, CLEO), (BEN, CLEO), (CLEO, ADA)):
        evening.act(voter, Vote(storyteller))
    result = plain(evening.screens.result(evening.view(None), evening.scene(None)))
    assert "Cleo wins with the best story!\n\n1  Cleo\n1  Ada\n1  Ben" in result


@pytest.mark.parametrize(
    ("players", "pace", "choices"),
    [
        (
            3,
            Pace.RELAXED,
            [["1 round", "✓ 2 rounds", "3 rounds"], ["✓ Side by side", "One at a time"]],
        ),
        (7, Pace.LIVE, [["✓ 1 round", "2 rounds", "3 rounds"]]),
    ],
)
def test_the_lobby_ticks_what_will_be_played(players, pace, choices):
    evening = Evening(pace=pace)
    note, rows = evening.screens.lobby(LobbyView(players, {}, BEN), evening.scene(None))
    assert labels(rows) == [*choices, ["🎂 I had the latest birthday"]]
    assert note.endswith("🎂 Ben goes first.")


def test_every_refusal_has_words_of_its_own_that_fit_a_toast():
    evening = Evening()
    toasts = {evening.screens.refusal(refusal, evening.scene(ADA)) for refusal in Refused}
    assert len(toasts) == len(Refused) and max(map(len, toasts)) <= 200
