"""What the bot says of computer players: in a lobby, and to somebody who plays alone."""

from collections.abc import Sequence

from engine.table import Player
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import Catalogue
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Rows, escape
from tgbot.screens.scene import Scene


def offered(catalogue: Catalogue) -> Catalogue:
    """The games that a computer plays."""
    return {key: screens for key, screens in catalogue.items() if screens.game.computer()}


def lobby_rows(seated: Sequence[Player], scene: Scene) -> Rows:
    """The computer that came last is the one that can be removed."""
    t, match_id = scene.t, scene.match_id
    rows = [[Button(t("🤖 Add a computer"), pack(Kind.LOBBY, match_id, "computer"))]]
    for player in [each for each in seated if each in scene.computers][-1:]:
        label = t("Remove {name}", name=scene.name(player))
        rows.append([Button(label, pack(Kind.LOBBY, match_id, "uncomputer", player))])
    return rows


def play_now_rows(catalogue: Catalogue, t: Translator) -> Rows:
    return [
        [
            Button(
                t("▶️ Play now: {game}", game=screens.title(t)),
                pack(Kind.ALONE, key),
                style="primary",
            )
        ]
        for key, screens in offered(catalogue).items()
    ]


def play_again_button(game: str, t: Translator) -> Button:
    return Button(t("🔁 Play again"), pack(Kind.ALONE, game), style="primary")


def passed(computer: Player, word: str, scene: Scene) -> Message:
    return Message(
        scene.t(
            "{name} is not sure about <b>{word}</b>, and passes. No point is lost: "
            "take it back, or give another clue.",
            name=scene.name(computer),
            word=escape(word),
        )
    )
