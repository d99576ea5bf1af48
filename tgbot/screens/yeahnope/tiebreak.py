"""A tie on a player's hand: the last chance to tell a story, and the vote."""

from typing import Final

from engine.yeahnope.actions import Vote
from engine.yeahnope.views import Ballot, LastWord
from tgbot.screens.hand import Prompt
from tgbot.screens.message import escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces
from tgbot.screens.yeahnope.storyteller import how_to_tell, skip_button, tell_key

# The slot under which format 1 asked for these stories.
LAST_WORD: Final = "last-word"
# Seven rivals with three cards each must fit one message.
_LONGEST_CARD: Final = 64


def last_word(view: LastWord, scene: Scene) -> Prompt:
    """It asks for one story at a time, so that a reply can mean one only."""
    t, layout, more = scene.t, view.untold[0], len(view.untold) - 1
    rest = t.plural(
        "After this one you have {n} more story to tell or skip.",
        "After this one you have {n} more stories to tell or skip.",
        more,
    )
    text = lines(
        t("You share the lead, and the best story wins. Tell this one before the vote:"),
        pieces.card_line(layout.card, scene),
        how_to_tell(scene),
        rest if more else None,
    )
    lesson = t("If no story is told, the win is shared.")
    return Prompt(tell_key(layout.number), text, [[skip_button(layout, scene)]], view.move, lesson)


def ballot(view: Ballot, scene: Scene) -> Prompt:
    t = scene.t
    rivals = [
        lines(
            f"<b>{scene.name(rival)}</b>",
            *(f"🃏 {escape(pieces.short(card, _LONGEST_CARD, scene))}" for card in cards),
            None if cards else t("No story to go by"),
        )
        for rival, cards in view.cards.items()
    ]
    buttons = [
        [scene.button(f"{'✓ ' if rival == view.vote else ''}{scene.name(rival)}", Vote(rival))]
        for rival in view.cards
    ]
    text = paragraphs(t("<b>Who told the best story?</b>"), *rivals)
    lesson = t("Your vote decides who wins. Vote without conferring. It stays secret.")
    return Prompt("vote", text, buttons, view.move, lesson, label=t("✏️ Change my vote"))
