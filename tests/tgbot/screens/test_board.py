from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from engine.yesss.objects import name_languages, name_of, object_ids
from tgbot.screens.board import NAME_WIDTH_PX, PICTURE_PX, board_font, draw_board, fit_caption
from tgbot.screens.yesss import board

ASSETS = files("tgbot.screens") / "assets"
OBJECTS = ("raccoon", "violin", "train", "cheese", "liberty", "nesting_doll", "volcano")


def picture_file(object_id):
    return ASSETS / "objects" / f"{object_id}.webp"


def test_the_pictures_are_those_of_the_deck_and_come_with_their_licences():
    shipped = {file.name for file in (ASSETS / "objects").iterdir()}
    assert shipped == {f"{id_}.webp" for id_ in object_ids()} | {"LICENSE"}
    assert "Microsoft" in (ASSETS / "objects/LICENSE").read_text(encoding="utf-8")
    assert "Open Font License" in (ASSETS / "font/LICENSE").read_text(encoding="utf-8")


def test_every_picture_fills_its_place_on_a_card():
    for object_id in object_ids():
        with Image.open(picture_file(object_id)) as picture:
            assert max(picture.size) == PICTURE_PX, object_id


@pytest.mark.parametrize("language", name_languages())
def test_every_name_fits_its_card_whole_and_readable(language):
    for object_id in object_ids():
        name = name_of(object_id, language)
        caption = fit_caption(name)
        font = board_font(caption.size_px)
        assert " ".join(caption.lines) == name
        assert caption.size_px >= 36, name
        assert all(font.getlength(line) <= NAME_WIDTH_PX for line in caption.lines), name


def test_a_long_name_takes_two_even_lines():
    assert fit_caption("Estatua de la Libertad").lines == ("Estatua de", "la Libertad")


def test_a_name_that_cannot_be_set_readably_is_an_error():
    with pytest.raises(ValueError, match="too long"):
        fit_caption("Donaudampfschifffahrtskapitän")


def test_the_font_has_every_letter_of_every_name():
    font = board_font(32)

    def is_missing(letter):
        return bytes(font.getmask(letter)) == bytes(font.getmask("\uffff"))

    names = (name_of(id_, language) for id_ in object_ids() for language in name_languages())
    assert is_missing("猫")
    assert [letter for letter in set("".join(names)) if is_missing(letter)] == []


@pytest.mark.parametrize("language", name_languages())
def test_a_board_of_the_busiest_pictures_is_a_jpeg_under_100_000_bytes(language):
    busiest = sorted(object_ids(), key=lambda id_: len(picture_file(id_).read_bytes()))[-7:]
    jpeg = draw_board(tuple(busiest), language)
    assert Image.open(BytesIO(jpeg)).format == "JPEG"
    assert len(jpeg) < 100_000


def test_a_board_that_is_too_heavy_is_saved_at_a_lower_quality(monkeypatch):
    limit = len(draw_board(OBJECTS, "en")) * 2 // 3
    monkeypatch.setattr(board, "MAX_BYTES", limit)
    assert len(draw_board(OBJECTS, "en")) < limit


def test_objects_stand_in_reading_order_in_rows_of_two_three_and_two():
    plain = Image.open(BytesIO(draw_board(("egg",) * 7, "en")))
    places = []
    for at in range(7):
        objects = tuple("bomb" if index == at else "egg" for index in range(7))
        changed = ImageChops.difference(plain, Image.open(BytesIO(draw_board(objects, "en"))))
        left, top, right, bottom = changed.convert("L").point(lambda v: v // 100).getbbox()
        places.append(
            (round((left + right) * 3 / plain.width), (top + bottom) * 3 // (2 * plain.height))
        )
    assert places == [(2, 0), (4, 0), (1, 1), (3, 1), (5, 1), (2, 2), (4, 2)]


def test_names_follow_the_language():
    assert draw_board(OBJECTS, "ru") != draw_board(OBJECTS, "en") == draw_board(OBJECTS, "ja")


def test_boards_drawn_in_threads_are_the_same_as_those_drawn_alone():
    boards = [object_ids()[start : start + 7] for start in range(0, 56, 7)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(draw_board, boards, ["ru"] * len(boards)))
    assert together == [draw_board(objects, "ru") for objects in boards]


def test_a_board_needs_seven_objects():
    with pytest.raises(ValueError, match="7 objects, not 6"):
        draw_board(OBJECTS[:6], "en")
