"""What people see of the bot before they have written to it: its descriptions and its picture."""

from io import BytesIO

from PIL import Image, ImageDraw

from tgbot.screens.game import Catalogue
from tgbot.screens.language import Translator
from tgbot.screens.message import paragraphs, plain

_PICTURE_PX = 640
_YES, _NOPE = "#1fa97a", "#e8506e"
# The playground's logo, on its grid of 40 by 40: a tick, and the two strokes of a cross.
_GRID = 40
_STROKES = (((9, 15.5), (12.5, 19), (19.5, 11.5)), ((23, 23), (30, 30)), ((30, 23), (23, 30)))
_STROKE_WIDTH = 3
# Pillow does not smooth the edges of shapes, so they are drawn larger and scaled down.
_OVERSAMPLING = 3


def description(catalogue: Catalogue, t: Translator) -> str:
    """Shown in the empty private chat, where Join leads every newcomer. At most 512 characters."""
    return paragraphs(
        short_description(catalogue, t),
        t("Came from a game in your group? Press Start to take your seat."),
        t("The group is the table, and your secret moves are made in this chat."),
    )


def short_description(catalogue: Catalogue, t: Translator) -> str:
    """Shown on the bot's profile, and with a link to it. At most 120 characters."""
    games = t.listing([plain(game.title(t)) for game in catalogue.values()])
    return t("Party games for your group, in minutes or over days: {games}.", games=games)


def draw_picture() -> bytes:
    """A square JPEG, of which Telegram shows a circle."""
    side = _PICTURE_PX * _OVERSAMPLING
    unit = side // _GRID
    picture = Image.new("RGB", (side, side), _NOPE)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(0, 0), (side, 0), (0, side)], _YES)
    for stroke in _STROKES:
        points = [(x * unit, y * unit) for x, y in stroke]
        pen.line(points, "white", _STROKE_WIDTH * unit)
        for point in points:
            pen.circle(point, _STROKE_WIDTH * unit / 2, "white")
    jpeg = BytesIO()
    picture.reduce(_OVERSAMPLING).save(jpeg, "JPEG", quality=92, subsampling=0)
    return jpeg.getvalue()
