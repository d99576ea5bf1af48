"""A tie in the private chats: the last chance to tell a story, and the vote."""

from typing import Final

from engine.yeahnope.actions import Vote
from engine.yeahnope.views import Ballot, LastWord
from tgbot.screens.message import Message, Slot, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces
from tgbot.screens.yeahnope.storyteller import how_to_tell, skip_button

LAST_WORD: Final = "last-word"
# Seven rivals with three cards each must fit one message.
_LONGEST_CARD: Final = 64


def last_word_slot(view: LastWord, scene: Scene) -> Slot:
    """It asks for one story at a time, so that a reply can mean one only."""
    t = scene.t
    heading = scene.heading(t("Tie-break"))
    if view.move is None:
        text = lines(heading, t("Nothing more to tell."))
        return Slot(LAST_WORD, Message(text), edit_only=True)
    layout, more = view.untold[0], len(view.untold) - 1
    rest = t.plural(
        "After this one you have {n} more story to tell or skip.",
        "After this one you have {n} more stories to tell or skip.",
        more,
    )
    text = paragraphs(
        heading,
        t("You share the lead, and the best story wins. Tell this one before the vote:"),
        pieces.card_line(layout.card, scene),
        lines(
            how_to_tell(scene),
            t("If no story is told, the win is shared."),
            rest if more else None,
        ),
        scene.until(view.move),
    )
    return Slot(LAST_WORD, Message(text, [[skip_button(layout, scene)]]), move=view.move)


def ballot_slot(view: Ballot, scene: Scene) -> Slot:
    t = scene.t
    heading = scene.heading(t("Tie-break"))
    if not view.cards:
        return Slot("vote", Message(lines(heading, t("The vote is closed."))), edit_only=True)
    rivals = [
        lines(
            f"<b>{scene.name(rival)}</b>",
            *(f"🃏 {escape(pieces.short(card, _LONGEST_CARD, scene))}" for card in cards),
        )
        for rival, cards in view.cards.items()
    ]
    changing = t("You can change it until the last vote is in.") if len(rivals) > 1 else None
    text = paragraphs(
        heading,
        t(
            "Who told the best story? Your vote decides who wins. Vote without conferring, and "
            "not for yourself. It stays secret."
        ),
        *rivals,
        scene.until(view.move) if view.move else changing,
    )
    buttons = [
        [scene.button(f"{'✓ ' if rival == view.vote else ''}{scene.name(rival)}", Vote(rival))]
        for rival in view.cards
    ]
    return Slot("vote", Message(text, buttons), move=view.move, edit_only=view.move is None)
