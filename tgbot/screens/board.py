"""The place from which the board's drawing was released. It is in `tgbot.screens.yesss.board`."""

from tgbot.screens.yesss.board import NAME_WIDTH_PX, draw_board, fit_caption
from tgbot.screens.yesss.drawing import PICTURE_PX, board_font

__all__ = ["NAME_WIDTH_PX", "PICTURE_PX", "board_font", "draw_board", "fit_caption"]
