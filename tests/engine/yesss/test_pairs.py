import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.yesss.pairs import ALL_PAIRS, PairFault, pair_of, read_pair


def test_seven_objects_make_21_pairs_with_the_lower_number_first():
    assert len(set(ALL_PAIRS)) == 21
    assert all(1 <= low < high <= 7 for low, high in ALL_PAIRS)


def test_a_pair_is_the_same_in_either_order():
    assert pair_of(6, 3) == pair_of(3, 6) == (3, 6)


@pytest.mark.parametrize("numbers", [(2, 2), (0, 1), (7, 8)])
def test_other_numbers_make_no_pair(numbers):
    with pytest.raises(ValueError, match="from 1 to 7"):
        pair_of(*numbers)


@pytest.mark.parametrize(
    "text",
    [
        "24",
        "2 4",
        "2+4",
        "4,2",
        " 2 & 4! ",
        "2-4",
        "2/4",
        "2.4",
        "(2, 4)",
        "2\n4",
        "２４",
        "２、４",
        "٢٤",
        "2️⃣4️⃣",
        "②④",
    ],
)
def test_a_vote_is_read_however_it_is_typed(text):
    assert read_pair(text) == (2, 4)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("22", PairFault.SAME_NUMBER),
        ("2 ２", PairFault.SAME_NUMBER),
        ("28", PairFault.OUT_OF_RANGE),
        ("0 4", PairFault.OUT_OF_RANGE),
        ("88", PairFault.OUT_OF_RANGE),
        ("12 4", PairFault.OUT_OF_RANGE),
        pytest.param("1 " + "2" * 5000, PairFault.OUT_OF_RANGE, id="huge"),
        ("2", PairFault.NOT_TWO_NUMBERS),
        ("245", PairFault.NOT_TWO_NUMBERS),
        ("2 4 5", PairFault.NOT_TWO_NUMBERS),
    ],
)
def test_digits_that_name_no_pair_get_the_reason(text, fault):
    assert read_pair(text) is fault


@pytest.mark.parametrize("text", ["", "  ", "+", "...", "moon", "7up", "24 moon", "👍"])
def test_other_text_is_not_a_vote(text):
    assert read_pair(text) is None


@given(
    st.sampled_from(ALL_PAIRS).flatmap(st.permutations),
    st.text(" +,-&/;", max_size=3),
    st.sampled_from("0０٠۰०"),
)
def test_every_pair_is_read_in_any_order_and_script(numbers, separator, zero):
    text = separator.join(chr(ord(zero) + number) for number in numbers)
    assert read_pair(text) == tuple(sorted(numbers))


@given(st.text() | st.text(st.characters(categories=["N", "P", "Z"]), max_size=4))
def test_any_text_gives_a_real_pair_a_fault_or_nothing(text):
    assert read_pair(text) in (*ALL_PAIRS, *PairFault, None)
