"""The cards, tiles, buttons and lines that the group and the private chats have in common."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from engine.game import OWN_CARD
from engine.table import Player
from engine.yeahnope.actions import GoOut, PickTile, StayIn
from engine.yeahnope.cards import card_text, tile_emoji, tile_text
from engine.yeahnope.state import TILES, Ending
from engine.yeahnope.views import Finale, Layout
from tgbot.screens.message import Button, Rows, escape, in_rows, lines, paragraphs, plain
from tgbot.screens.scene import Scene

_LONGEST_OWN_CARD: Final = 200


def card_words(card: str, scene: Scene) -> str:
    """A card's text in the reader's language. The caller escapes it."""
    if card.startswith(OWN_CARD):
        return card.removeprefix(OWN_CARD)[:_LONGEST_OWN_CARD]
    return card_text(card, scene.t.language)


def short(card: str, longest: int, scene: Scene) -> str:
    """A card's text, cut to this length. The caller escapes it."""
    words = card_words(card, scene)
    return words if len(words) <= longest else f"{words[: longest - 1].rstrip()}…"


def card_line(card: str, scene: Scene) -> str:
    return f"🃏 <b>{escape(card_words(card, scene))}</b>"


def whose(storyteller: Player, scene: Scene) -> str:
    if storyteller == scene.reader:
        return scene.t("Your story")
    return scene.t("{name}’s story", name=scene.name(storyteller))


def plain_name(player: Player, scene: Scene) -> str:
    return plain(scene.name(player))


def header(storyteller: Player, card: str, scene: Scene) -> str:
    """Which game, whose story and which card."""
    return lines(scene.heading(whose(storyteller, scene)), card_line(card, scene))


def title(layout: Layout, scene: Scene) -> str:
    """A hand has the game's heading already."""
    if scene.reader is None:
        return header(layout.storyteller, layout.card, scene)
    return lines(whose(layout.storyteller, scene), card_line(layout.card, scene))


def face(layout: Layout, tile: int, scene: Scene, mark: str | None = None) -> str:
    """A mark takes the emoji's place, so that the tile still fits half a row of buttons."""
    return face_text(tile, layout.side(tile), scene.t.language, mark)


@cache
def face_text(tile: int, side: int, language: str, mark: str | None) -> str:
    return f"{mark or tile_emoji(tile, side)} {escape(tile_text(tile, side, language))}"


def answered(layout: Layout, tile: int, yeah: bool, scene: Scene) -> str:
    return f"{face(layout, tile, scene)} → {'✅ YEAH' if yeah else '❌ NOPE'}"


def so_far(layout: Layout, scene: Scene) -> str:
    """The card, and under it each tile that was a YEAH. A hand has no room for a line each."""
    if scene.reader is not None and layout.yeahs:
        faces = " · ".join(face(layout, tile, scene) for tile in layout.yeahs)
        return lines(title(layout, scene), f"YEAH: {faces}")
    yeahs = [answered(layout, tile, True, scene) for tile in layout.yeahs]
    return lines(title(layout, scene), *yeahs)


def in_question(layout: Layout, scene: Scene) -> str:
    """The story so far, and the tile that waits for its answer."""
    assert layout.tile is not None
    return lines(so_far(layout, scene), f"<b>{face(layout, layout.tile, scene)}</b> → ❓")


def first_task(layout: Layout, scene: Scene) -> str:
    t = scene.t
    return t(
        "Where, when or how did this happen to {name}? Pick a tile below. Talk it over: the "
        "majority decides.",
        name=scene.name(layout.storyteller),
    )


def suspense(scene: Scene) -> str:
    t = scene.t
    return t("✨ The sequins turn… YEAH… NOPE… YEAH… NOPE…")


def backers(layout: Layout, picks: Mapping[Player, int], scene: Scene) -> str | None:
    """Who backs which tile, the best backed first."""
    t = scene.t
    by_tile: dict[int, list[Player]] = {}
    for guesser, tile in picks.items():
        by_tile.setdefault(tile, []).append(guesser)
    ranked = sorted(by_tile.items(), key=lambda item: (-len(item[1]), item[0]))
    backed = [(face(layout, tile, scene), scene.listing(who)) for tile, who in ranked]
    if not backed:
        return None
    if scene.reader is not None:
        return t("Picks: {tiles}", tiles=" · ".join(f"{tile} ({who})" for tile, who in backed))
    return lines(t("<b>Picks so far</b>"), *(f"{tile}: {who}" for tile, who in backed))


def ended(layout: Layout, finale: Finale, scene: Scene) -> str:
    """A whole story: each revealed tile, how it ended and who scored."""
    nope = None
    if finale.ending is Ending.NOPE and layout.tile is not None:
        nope = answered(layout, layout.tile, False, scene)
    ranked = sorted(finale.points.items(), key=lambda item: -item[1])
    gains = " · ".join(f"{scene.name(player)} <b>+{n}</b>" for player, n in ranked if n)
    return paragraphs(
        lines(so_far(layout, scene), nope),
        lines(_verdict(finale, scene), f"🏅 {gains}" if gains else None),
    )


def _verdict(finale: Finale, scene: Scene) -> str:
    t = scene.t
    match finale.ending:
        case Ending.NOPE:
            return t(
                "<b>NOPE!</b> No points for those still in: {names}.",
                names=scene.listing(finale.inside),
            )
        case Ending.ALL_OUT:
            return t("Everybody is out, so the storyteller scores nothing.")
        case Ending.ALL_YEAH:
            return t("<b>Twelve times YEAH!</b> Every tile was true.")
        case Ending.UNANSWERED if not any(finale.points.values()):
            return t("This story ends here, with no points.")
        case Ending.UNANSWERED:
            return t("This story ends here. Everybody still in keeps the points so far.")
        case Ending.STOPPED | Ending.NO_CARD:
            return t("The game ended before this story did.")


def tile_buttons(layout: Layout, scene: Scene, pick: int | None = None) -> Rows:
    step = len(layout.yeahs)
    buttons = [
        scene.button(
            face(layout, tile, scene, "👉" if tile == pick else None),
            PickTile(layout.number, step, tile),
            "primary" if tile == pick else None,
        )
        for tile in range(TILES)
        if tile not in layout.yeahs
    ]
    return in_rows(buttons, 2)


def stay_button(layout: Layout, scene: Scene) -> Button:
    t = scene.t
    return scene.button(t("Stay in"), StayIn(layout.number, len(layout.yeahs)), "success")


def out_row(layout: Layout, scene: Scene, leaving: bool = False) -> Rows:
    """Nothing on the first tile, where there is nothing to keep."""
    t, step = scene.t, len(layout.yeahs)
    if not step:
        return []
    if leaving:
        label = t.plural("Tap again: OUT with {n} point", "Tap again: OUT with {n} points", step)
    else:
        label = t.plural("OUT with {n} point", "OUT with {n} points", step)
    return [[scene.button(label, GoOut(layout.number, step), "danger" if leaving else None)]]


def standings(scores: Mapping[Player, int], scene: Scene, notes: Mapping[Player, str]) -> str:
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    return lines(*(f"<b>{n}</b>  {scene.name(p)} {notes.get(p, '')}".rstrip() for p, n in ranked))
