from engine.yeahnope.actions import GoOut, Refused, StayIn
from engine.yeahnope.state import Kind, Phase
from engine.yeahnope.story import SUSPENSE_MS
from tests.support.rules.yeahnope import BEN, CLEO, DEV, Evening


def sealed_with_dev_undecided(yeah=False):
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.answer(yeah)
    return evening


def test_the_answer_stays_sealed_until_everybody_has_had_the_chance_to_get_out():
    evening = sealed_with_dev_undecided()
    evening.wait(60_000)
    assert (evening.story.phase, evening.owing) == (Phase.ANSWERING, [(DEV, Kind.CHIP)])


def test_the_last_decision_starts_the_reveal():
    evening = sealed_with_dev_undecided()
    evening.act(DEV, StayIn(0, 1))
    assert evening.story.phase is Phase.SUSPENSE


def test_backing_the_tile_just_after_it_won_is_staying_in():
    evening = sealed_with_dev_undecided()
    evening.pick(5, DEV)
    assert evening.story.phase is Phase.SUSPENSE


def test_whoever_backed_another_tile_is_asked_again():
    evening = Evening.after_yeahs(1)
    first = evening.move_of(DEV)
    evening.pick(9, DEV)
    evening.pick(5, BEN, CLEO)
    assert evening.move_of(DEV).id != first.id


def test_whoever_has_not_picked_keeps_one_deadline_for_the_tile():
    evening = Evening.after_yeahs(1)
    first = evening.move_of(DEV)
    evening.pick(5, BEN, CLEO)
    assert evening.move_of(DEV) == first


def test_the_first_tile_waits_for_no_guesser():
    evening = Evening.after_yeahs(0)
    evening.pick(5, BEN, CLEO)
    evening.answer(True)
    assert evening.story.phase is Phase.SUSPENSE


def test_the_first_tile_offers_no_out():
    assert Evening.after_yeahs(0).act(BEN, GoOut(0, 0)) is Refused.NOTHING_TO_LOSE


def test_one_tap_on_out_is_not_enough():
    evening = Evening.after_yeahs(1)
    evening.act(BEN, GoOut(0, 1))
    assert BEN in evening.story.inside


def test_a_pick_takes_back_a_first_tap_on_out():
    evening = Evening.after_yeahs(1)
    evening.act(BEN, GoOut(0, 1))
    evening.pick(5, BEN)
    evening.act(BEN, GoOut(0, 1))
    assert BEN in evening.story.inside


def test_a_guesser_can_get_out_in_the_last_moment_before_the_reveal():
    evening = sealed_with_dev_undecided()
    evening.act(DEV, StayIn(0, 1))
    evening.wait(SUSPENSE_MS - 1)
    evening.go_out(BEN)
    evening.wait(1)
    assert evening.scores == [2, 1, 0, 0]


def test_the_suspense_is_as_long_for_yeah_as_for_nope():
    evenings = [sealed_with_dev_undecided(yeah) for yeah in (True, False)]
    for evening in evenings:
        evening.act(DEV, StayIn(0, 1))
    yeah, nope = (evening.game.alarms(evening.state) for evening in evenings)
    assert yeah == nope != ()


def test_a_reveal_that_rings_twice_counts_once():
    evening = sealed_with_dev_undecided()
    evening.act(DEV, StayIn(0, 1))
    (alarm,) = evening.game.alarms(evening.state)
    evening.reveal()
    assert evening.game.ring(evening.state, alarm, evening.now_ms).state == evening.state
