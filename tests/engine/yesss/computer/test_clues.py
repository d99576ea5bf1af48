from random import Random

import pytest

from engine.yesss.clues import check_word
from engine.yesss.computer import give_clue, guess
from engine.yesss.computer.spelling import fold, overlap, stem_of
from engine.yesss.computer.tables import associations, languages, unsaid
from engine.yesss.objects import name_languages, name_of, object_ids
from engine.yesss.pairs import ALL_PAIRS

BOARD = ("pizza", "violin", "rocket", "shark", "trumpet", "moon", "bread")


def test_it_speaks_every_language_of_the_game():
    assert languages() == tuple(name_languages())


@pytest.mark.parametrize("language", languages())
def test_a_table_has_allowed_words_of_every_strength_for_every_object(language):
    lines = [associations(object_id, language) for object_id in object_ids()]
    assert all(len(set(line.values())) == 3 for line in lines)
    assert unsaid(language) <= set().union(*lines)
    assert [word for word in set().union(*lines) if check_word(word, [language]) != word] == []


@pytest.mark.parametrize("language", languages())
def test_clues_are_allowed_name_nothing_on_the_board_and_lead_to_their_pair(language):
    dice, right = Random(language), 0
    for pair in ALL_PAIRS * 2:
        board = dice.sample(object_ids(), 7)
        word = give_clue(pair, board, language, dice)
        assert check_word(word, name_languages()) == word
        assert not any(fold(word).startswith(fold(name_of(each, language))) for each in board)
        right += guess(word, board, language) == pair
    assert right >= 36


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("snowman", "snow"),
        ("fish", "goldfish"),
        ("cherries", "cherry"),
        ("dog", "doghouse"),
        ("chat", "chaton"),
        ("Bär", "Eisbär"),
        ("Maus", "Mäuschen"),
        ("Ei", "Eier"),
        ("Ei", "Osterei"),
        ("gato", "gatito"),
        ("лиса", "лисёнок"),
        ("белка", "белочка"),
        ("ёж", "ежик"),
    ],
)
def test_a_word_overlaps_the_name_that_it_is_made_from(name, word):
    assert overlap(stem_of(fold(name)), stem_of(fold(word)))


@pytest.mark.parametrize(
    ("name", "word"), [("ear", "heart"), ("train", "travel"), ("сова", "ночь")]
)
def test_a_few_letters_in_common_are_no_overlap(name, word):
    assert not overlap(stem_of(fold(name)), stem_of(fold(word)))


def clearest(count, pair, board, language):
    words = []
    for _ in range(count):
        words.append(give_clue(pair, board, language, avoid=words))
    return words


def test_the_name_of_an_object_on_the_board_is_no_clue_for_two_others():
    board = ("rocket", "telescope", "pizza", "violin", "shark", "bread")
    assert "moon" in clearest(15, (1, 2), (*board, "sofa"), "en")
    assert "moon" not in clearest(15, (1, 2), (*board, "moon"), "en")


@pytest.mark.parametrize(
    ("language", "objects", "word"),
    [
        ("en", ("diving_mask", "shark"), "diver"),
        ("fr", ("bathtub", "duck"), "bain"),
        ("ru", ("snowflake", "skis"), "снег"),
    ],
)
def test_a_word_of_the_same_root_as_a_name_is_no_clue(language, objects, word):
    assert all(word in associations(each, language) for each in objects)
    board = (*objects, "pizza", "violin", "rocket", "bread", "sofa")
    assert word not in clearest(8, (1, 2), board, language)


def test_the_french_for_an_oven_is_never_said_since_it_is_an_english_number():
    assert "four" in associations("pizza", "fr") and "four" in associations("bread", "fr")
    assert "four" not in clearest(15, (1, 7), BOARD, "fr")


def test_a_compound_is_understood_and_never_said():
    board = ("cake", "balloon", "rocket", "violin", "shark", "sofa", "hammer")
    assert guess("birthday", board, "en") == (1, 2)
    assert "birthday" not in clearest(10, (1, 2), board, "en")


def test_a_word_to_avoid_is_avoided_in_any_form():
    word = give_clue((2, 5), BOARD, "en")
    assert give_clue((2, 5), BOARD, "en", avoid=[word.upper() + "S"]) != word


def test_dice_vary_the_clue_and_the_same_dice_repeat_it():
    clues = [[give_clue((2, 5), BOARD, "en", Random(n)) for n in range(12)] for _ in range(2)]
    assert clues[0] == clues[1] and len(set(clues[0])) >= 3


def test_a_pair_may_be_given_in_either_order():
    assert give_clue((5, 2), BOARD, "en") == give_clue((2, 5), BOARD, "en")
