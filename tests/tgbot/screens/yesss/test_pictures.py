from importlib.resources import files
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from engine.yesss.objects import name_languages, name_of, object_ids
from tgbot.screens.yesss.drawing import board_font, lettering
from tgbot.screens.yesss.parts import draw, wide_board
from tgbot.screens.yesss.recap import RecapRow, can_draw, recap_picture
from tgbot.screens.yesss.wide import NAME_SIZES_PX, NAME_WIDTH_PX, name_lines

PICTURES = files("tgbot.screens") / "assets/objects"
BUSIEST = sorted(object_ids(), key=lambda id_: len((PICTURES / f"{id_}.webp").read_bytes()))[-7:]


def row(word="castaway", right=2, wrong=1, foul=False, objects=("violin", "cheese")):
    return RecapRow(objects, word, right, wrong, foul)


def drawn(picture):
    return Image.open(BytesIO(draw(picture)))


def recap(*rows):
    return recap_picture("Turn 2 of 5", rows, "en")


def difference(one, other):
    """The box in which two pictures differ to somebody who sees no colour."""
    changed = ImageChops.difference(drawn(one).convert("L"), drawn(other).convert("L"))
    return changed.point(lambda level: level // 60).getbbox()


def test_the_wide_board_has_four_objects_above_three():
    eggs = wide_board(["egg"] * 7, "en")
    width, height = drawn(eggs).size
    places = []
    for at in range(7):
        objects = ["bomb" if index == at else "egg" for index in range(7)]
        left, top, right, bottom = difference(eggs, wide_board(objects, "en"))
        places.append((round((left + right) * 4 / width), (top + bottom) // height))
    assert places == [(1, 0), (3, 0), (5, 0), (7, 0), (2, 1), (4, 1), (6, 1)]
    assert round(width / height) == 2


@pytest.mark.parametrize("language", name_languages())
def test_no_name_on_the_wide_board_is_narrowed_by_more_than_a_fifth(language):
    font = board_font(NAME_SIZES_PX[0])
    for name in (name_of(object_id, language) for object_id in object_ids()):
        assert " ".join(name_lines(name)) == name
        assert max(map(font.getlength, name_lines(name))) * 0.8 <= NAME_WIDTH_PX, name


@pytest.mark.parametrize("language", name_languages())
def test_the_busiest_pictures_are_under_100_000_bytes(language):
    rows = [row("Ж" * 32, 3, 2, objects=(id_, BUSIEST[at - 1])) for at, id_ in enumerate(BUSIEST)]
    assert len(draw(recap_picture("7/7", rows, language))) < 100_000
    assert len(draw(wide_board(BUSIEST, language))) < 100_000


def test_the_longest_word_fits_and_leaves_the_dots_alone():
    assert lettering("W" * 32, 500, (38, 60)).width == 500
    _, _, word_ends, _ = difference(recap(row("i")), recap(row("W" * 32)))
    dots_begin, *_ = difference(recap(row(right=3, wrong=0)), recap(row(right=0, wrong=3)))
    assert word_ends < dots_begin


def test_votes_and_fouls_can_be_told_apart_without_colour():
    assert difference(recap(row(right=5, wrong=0)), recap(row(right=4, wrong=1)))
    assert difference(recap(row(right=0, wrong=0)), recap(row(right=0, wrong=0, foul=True)))


@pytest.mark.parametrize("word", ["o'clock", "AT&T", "Straße", "cafe\u0301", "ёлка", "piñata"])
def test_latin_and_cyrillic_words_are_drawn(word):
    assert can_draw(word)


@pytest.mark.parametrize("word", ["猫", "किताब", "كتاب", "cat猫"])
def test_a_word_that_the_font_lacks_is_left_out(word):
    assert not can_draw(word)
    assert recap(row(word)) == recap(row(None))


def test_where_photos_are_forbidden_the_text_says_the_same():
    assert recap(row("AT&T"), row("red", foul=True), row(None, 0, 0)).as_text.splitlines() == [
        "<b>Turn 2 of 5</b>",
        "<b>AT&amp;T</b>: 🎻 violin + 🧀 cheese ✅✅❌",
        "<s>red</s>: 🎻 violin + 🧀 cheese 🚩",
        "🎻 violin + 🧀 cheese",
    ]
    assert wide_board(["egg"] * 7, "de").as_text.splitlines()[1] == "5 🥚 Ei · 6 🥚 Ei · 7 🥚 Ei"


@pytest.mark.parametrize("count", [0, 8])
def test_a_recap_has_one_to_seven_rows(count):
    with pytest.raises(ValueError, match="1 to 7 rows"):
        recap(*[row()] * count)
