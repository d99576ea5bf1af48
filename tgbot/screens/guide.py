"""What tells a newcomer what the bot is: the greeting, the commands, the rules, privacy."""

from collections.abc import Sequence
from enum import Enum, auto

from tgbot.screens import computers
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens, Catalogue
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Rows, lines, paragraphs
from tgbot.screens.scene import Scene

# The payload of the link that adds the bot to a group, where it has just greeted everybody.
ADDED = "added"


class Menu(Enum):
    PRIVATE = auto()
    GROUP = auto()
    ADMINS = auto()


def commands(menu: Menu, catalogue: Catalogue, t: Translator) -> list[tuple[str, str]]:
    common = [
        ("rules", t("How to play")),
        ("help", t("All commands")),
    ]
    if menu is Menu.PRIVATE:
        return [
            *(
                (key, t("Play {game} with the computer", game=game.title(t)))
                for key, game in computers.offered(catalogue).items()
            ),
            ("status", t("Send me my hand in each game")),
            ("timezone", t("My time zone")),
            ("quiet", t("My quiet hours")),
            ("settings", t("My language, zone and quiet hours")),
            ("stats", t("My records")),
            ("away", t("Let all my games go on without me")),
            ("leave", t("Leave a game")),
            *common,
            ("privacy", t("What is stored about me")),
            ("forgetme", t("Erase my data")),
        ]
    for_admins = [
        ("settings", t("Language, pace and deck (admins)")),
        ("deck", t("The group's own cards (admins)")),
    ]
    return [
        ("play", t("Choose a game")),
        *((key, t("Play {game}", game=game.title(t))) for key, game in catalogue.items()),
        ("status", t("Show the table")),
        ("join", t("Take a seat")),
        ("leave", t("Give up my seat")),
        ("notify", t("Invite me in private to new games")),
        ("skip", t("Skip overdue moves")),
        ("pause", t("Stop the clocks (host)")),
        ("resume", t("Restart the clocks (host)")),
        ("kick", t("Remove a player (host)")),
        ("end", t("End the game (host)")),
        ("stats", t("The group's records")),
        *(for_admins if menu is Menu.ADMINS else ()),
        *common,
    ]


def help_page(menu: Menu, catalogue: Catalogue, t: Translator) -> Message:
    listed = (f"/{command} – {text}" for command, text in commands(menu, catalogue, t))
    elsewhere = (
        t("To play with friends, add me to a group and send /play there.")
        if menu is Menu.PRIVATE
        else t("In a private chat with me, /timezone and /quiet protect your sleep.")
    )
    return Message(paragraphs(lines(*listed), elsewhere))


def greeting(catalogue: Catalogue, t: Translator) -> Message:
    hello = t("👋 Hello! I host party games that you can play in minutes, or over days.")
    return Message(paragraphs(hello, _blurbs(catalogue, t)), _games(catalogue, Kind.OPEN, t))


def game_menu(catalogue: Catalogue, t: Translator) -> Message:
    text = paragraphs(t("What shall we play?"), _blurbs(catalogue, t))
    return Message(text, _games(catalogue, Kind.OPEN, t))


def welcome(catalogue: Catalogue, bot_link: str, t: Translator) -> Message:
    text = paragraphs(
        t(
            "👋 Hello! I host party games in group chats. The group is the table, and this chat "
            "is your hand: your secret moves are made here."
        ),
        _blurbs(catalogue, t),
        t(
            "Try one now with the computer 🤖, or add me to a group to play with friends. "
            "/rules explains each game."
        ),
    )
    return Message(text, [*computers.play_now_rows(catalogue, t), [_add_button(bot_link, t)]])


def result_alone(body: str, game: str, scene: Scene) -> Message:
    t = scene.t
    text = paragraphs(body, t("It is even better with friends: add me to a group."))
    return Message(text, [[computers.play_again_button(game, t)], [_add_button(scene.bot_link, t)]])


def with_add_link(text: str, bot_link: str, t: Translator) -> Message:
    return Message(text, [[_add_button(bot_link, t)]])


def rules_menu(catalogue: Catalogue, t: Translator) -> Message:
    return Message(t("The rules of which game?"), _games(catalogue, Kind.RULES, t))


def rules_page(game: AnyScreens, catalogue: Catalogue, t: Translator) -> Message:
    others = {key: other for key, other in catalogue.items() if other is not game}
    text = paragraphs(f"📖 <b>{game.title(t)}</b>", game.rules(t))
    return Message(text, _games(others, Kind.RULES, t))


def which_game(choices: Sequence[tuple[str, str]], verb: str, t: Translator) -> Message:
    """Each choice is a label and a match."""
    rows = [[Button(label, pack(Kind.CONTROL, match_id, verb))] for label, match_id in choices]
    return Message(t("/{command}: for which game?", command=verb), [*rows, [cancel_button(t)]])


def private_link(text: str, url: str, t: Translator) -> Message:
    return Message(text, [[Button(t("💬 Open our private chat"), url=url)]])


def privacy(t: Translator) -> Message:
    return Message(
        t(
            "<b>What I store about you</b>\n"
            "• Your Telegram id, name and language.\n"
            "• Your time zone and quiet hours, if you gave them. No group is shown them.\n"
            "• Your moves, until their game ends, and your totals afterwards.\n"
            "• Your guesses from the crowd, until their game ends.\n"
            "• Which groups you have played in, and which of them are to invite you.\n"
            "• Your game nights, and your place in line for a seat.\n"
            "• The last few texts of yours that wait for a confirming tap.\n\n"
            "I keep nothing else that is said in a group. Stories are passed on, then forgotten. "
            "Cards that you add belong to the group, and do not name you. "
            "Your data goes after 400 days without a word from you, and a group's goes 30 days "
            "after I am removed from it.\n\n"
            "Whoever runs this bot sees the names of its groups. If they approve each new group, "
            "they are also shown your name and profile when you add me to one, "
            "or ask to play there.\n\n"
            "I make a backup every day and keep the last seven, so what is erased leaves them a "
            "week later. Whoever runs this bot can change that, and may keep copies.\n\n"
            "/forgetme erases yours now."
        )
    )


def confirm_erasure(t: Translator) -> Message:
    text = t(
        "Erase your name, settings and records, and leave all your games? This cannot be undone. "
        "Messages already sent stay in their chats."
    )
    erase = Button(t("Erase my data"), pack(Kind.PROFILE, "-", "forget"), style="danger")
    bar = t("A game that you were taken out of keeps a scrambled mark, to stay closed to you.")
    return Message(paragraphs(text, bar), [[erase], [cancel_button(t)]])


def erased(t: Translator) -> Message:
    return Message(t("Erased. If you write to me again, we start as strangers."))


def cancel_button(t: Translator) -> Button:
    return Button(t("Cancel"), pack(Kind.PROFILE, "-", "cancel"))


def _add_button(bot_link: str, t: Translator) -> Button:
    return Button(t("➕ Add me to a group"), url=f"{bot_link}?startgroup={ADDED}")


def _blurbs(catalogue: Catalogue, t: Translator) -> str:
    return paragraphs(
        *(
            lines(
                t(
                    "<b>{game}</b> · {least}–{most} players",
                    game=screens.title(t),
                    least=screens.game.min_players,
                    most=screens.game.max_players,
                ),
                screens.blurb(t),
            )
            for screens in catalogue.values()
        )
    )


def _games(catalogue: Catalogue, kind: Kind, t: Translator) -> Rows:
    mark = "📖" if kind is Kind.RULES else "▶️"
    return [[Button(f"{mark} {game.title(t)}", pack(kind, key))] for key, game in catalogue.items()]
