"""The recap of a turn: a row for each pair, with its word and a dot for each vote."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from PIL import Image, ImageDraw

from engine.yesss.objects import emoji_of, name_of
from tgbot.screens.message import Picture, escape, lines
from tgbot.screens.yesss.drawing import (
    CARD,
    OVERSAMPLING,
    RED,
    TABLE,
    as_jpeg,
    board_font,
    card_shape,
    draw_object,
    lettering,
)

KIND = "recap"
MAX_ROWS = 7

_WIDTH_PX = 1020
_MARGIN_PX = 30
_TITLE_PX = 112
_ROW_PX = 156
_CARD_PX = 130
_TEXT_LEFT_PX = _MARGIN_PX + 2 * _CARD_PX + 34
_DOT_PX = 48
_DOT_STEP_PX = 54
_DOTS_ACROSS = 3

_RULE = "#36436b"
_FAINT = "#b4c0e4"
_GREEN = "#35cc8c"
_PINK = "#ff6b7d"


class RecapRow(Struct, frozen=True):
    objects: tuple[str, str]  # their ids
    word: str | None  # as it was typed, not escaped; None if none was given
    right: int
    wrong: int
    foul: bool


def can_draw(word: str) -> bool:
    """Whether the font has all its letters. If not, the recap leaves the word to its caption."""
    return all(map(_is_in_font, _composed(word)))


@lru_cache(maxsize=1024)
def _is_in_font(letter: str) -> bool:
    font = board_font(16)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


def recap_picture(title: str, rows: Sequence[RecapRow], language: str) -> Picture:
    """The title is plain text. Like the rows, it must name no player: pictures are kept."""
    if not 1 <= len(rows) <= MAX_ROWS:
        raise ValueError(f"A recap has 1 to {MAX_ROWS} rows, not {len(rows)}")
    shown = [
        row if row.word and can_draw(row.word) else msgspec.structs.replace(row, word=None)
        for row in rows
    ]
    return Picture(
        (title, *(msgspec.json.encode(row).decode() for row in shown)),
        language,
        as_text=lines(f"<b>{escape(title)}</b>", *(_as_text(row, language) for row in shown)),
        kind=KIND,
    )


def draw_recap(picture: Picture) -> bytes:
    """A JPEG of what `recap_picture` gave. Safe to call from any thread."""
    title, *rows = picture.items
    canvas = Image.new("RGB", (_WIDTH_PX, _TITLE_PX + len(rows) * _ROW_PX + 12), TABLE)
    heading = lettering(title, _WIDTH_PX - 2 * _MARGIN_PX, (40, 56))
    _put(canvas, heading, "white", _MARGIN_PX, _TITLE_PX // 2 + 4)
    for at, row in enumerate(rows):
        top = _TITLE_PX + at * _ROW_PX
        canvas.paste(_RULE, (_MARGIN_PX, top - 1, _WIDTH_PX - _MARGIN_PX, top + 2))
        decoded = msgspec.json.decode(row, type=RecapRow)
        _draw_row(canvas, decoded, picture.language, top + _ROW_PX // 2)
    return as_jpeg(canvas)


def _as_text(row: RecapRow, language: str) -> str:
    pair = " + ".join(f"{emoji_of(id_)} {escape(name_of(id_, language))}" for id_ in row.objects)
    tag = "s" if row.foul else "b"
    word = f"<{tag}>{escape(row.word)}</{tag}>: " if row.word else ""
    votes = "🚩" if row.foul else "✅" * row.right + "❌" * row.wrong
    return f"{word}{pair} {votes}".rstrip()


def _draw_row(canvas: Image.Image, row: RecapRow, language: str, y: int) -> None:
    for at, object_id in enumerate(row.objects):
        left = _MARGIN_PX + at * (_CARD_PX + 10)
        canvas.paste(CARD, (left, y - _CARD_PX // 2), card_shape(_CARD_PX, _CARD_PX))
        draw_object(canvas, object_id, left + _CARD_PX // 2, y, _CARD_PX - 20)
    marks = [_flag()] if row.foul else [_dot(True)] * row.right + [_dot(False)] * row.wrong
    width = _draw_marks(canvas, marks, y) - 16 - _TEXT_LEFT_PX
    names = " + ".join(name_of(object_id, language) for object_id in row.objects)
    if row.word is None:
        _put(canvas, lettering(names, width, (34, 40)), _FAINT, _TEXT_LEFT_PX, y)
        return
    word = lettering(_composed(row.word), width, (38, 60))
    _put(canvas, word, _FAINT if row.foul else "white", _TEXT_LEFT_PX, y - 24)
    if row.foul:
        canvas.paste(_PINK, (_TEXT_LEFT_PX - 4, y - 22, _TEXT_LEFT_PX + word.width + 4, y - 17))
    _put(canvas, lettering(names, width, (33, 37)), _FAINT, _TEXT_LEFT_PX, y + 34)


def _draw_marks(canvas: Image.Image, marks: Sequence[Image.Image], y: int) -> int:
    """Set them at the right margin, three to a line. Gives their left edge."""
    left = _WIDTH_PX - _MARGIN_PX - min(len(marks), _DOTS_ACROSS) * _DOT_STEP_PX
    top = y - _DOT_PX // 2 - (len(marks) - 1) // _DOTS_ACROSS * _DOT_STEP_PX // 2
    for at, mark in enumerate(marks):
        line, column = divmod(at, _DOTS_ACROSS)
        canvas.paste(mark, (left + column * _DOT_STEP_PX + 6, top + line * _DOT_STEP_PX), mark)
    return left


def _put(canvas: Image.Image, mask: Image.Image, colour: str, left: int, y: int) -> None:
    canvas.paste(colour, (left, y - mask.height // 2), mask)


def _composed(word: str) -> str:
    """With each accent joined to its letter, since the font's basic layout does not place them."""
    return unicodedata.normalize("NFC", word)


@cache
def _dot(right: bool) -> Image.Image:
    """A full dot with a tick, or a ring with a cross, so that colour is not needed."""
    side = _DOT_PX * OVERSAMPLING
    dot = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(dot)
    if right:
        pen.ellipse((0, 0, side - 1, side - 1), _GREEN)
        tick = _scaled(side, (25, 52), (44, 70), (76, 32))
        pen.line(tick, TABLE, side // 8, joint="curve")
    else:
        pen.ellipse((0, 0, side - 1, side - 1), outline=_PINK, width=side // 14)
        pen.line(_scaled(side, (32, 32), (68, 68)), _PINK, side // 9)
        pen.line(_scaled(side, (32, 68), (68, 32)), _PINK, side // 9)
    return dot.reduce(OVERSAMPLING)


@cache
def _flag() -> Image.Image:
    side = _DOT_PX * OVERSAMPLING
    flag = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(flag)
    pen.polygon(_scaled(side, (16, 0), (100, 34), (16, 68)), RED)
    pen.line(_scaled(side, (12, 0), (12, 100)), _FAINT, side // 9)
    return flag.reduce(OVERSAMPLING)


def _scaled(side: int, *percents: tuple[int, int]) -> list[tuple[float, float]]:
    return [(x * side / 100, y * side / 100) for x, y in percents]
