"""The page's wording."""

from collections.abc import Sequence

from engine.yesss.pairs import Pair
from engine.yesss.sprint.actions import Refused
from engine.yesss.sprint.state import Fate
from engine.yesss.sprint.views import ClosedClue
from tgbot.screens.language import Translator
from tgbot.screens.message import escape, plain
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.sprint import replies


def texts(t: Translator) -> dict[str, str]:
    """Those that the page uses by itself, under the names by which it asks for them."""
    return {
        "title": t("Yesss! sprint"),
        "clock": t("Time left"),
        "score": t("Team score"),
        "board": t("The seven objects"),
        "rule_give": t("Link two objects with one word. No colours, numbers or compounds."),
        "rule_answer": t("Answer a clue with two taps, without conferring: +1 or −1."),
        "is_ready": t("ready"),
        "go": t("Go!"),
        "time_up": t("🏁 Time is up!"),
        "minute_left": t("One minute left"),
        "seconds_left": t("Ten seconds left"),
        "give": t("Give a clue…"),
        "send": t("Send"),
        "pick_pair": t("Pick a pair for your clue"),
        "your_pair": t("Your secret pair"),
        "tap_two": t("Now tap its two objects."),
        "type_word": t("One word for it…"),
        "cancel": t("Cancel"),
        "next": t("Next"),
        "answer": t.context("a button beside a clue", "Answer"),
        "waiting": t("Also open"),
        "take_back": t("Take back"),
        "pair_gone": t("That pair has left the table."),
        "pair_yours": replies.refusal(Refused.PAIR_IS_YOURS, t),
        "pair_taken": t("Another clue took this pair off the table. No point is lost."),
        "again": t("🔁 Play again"),
        "begin": t("▶️ Start"),
        "close": t("Back to the chat"),
        "resume": t("Play here"),
        "recap": t("Tap a clue to see how it went."),
        "connecting": t("Connecting…"),
        "offline": t("No connection. Trying again…"),
        "forged": t("Open this page with the button in your chat with the bot."),
        "old": t("This page has been open for too long. Open it again from the chat."),
        "no_seat": t("This sprint is over, or you have no seat in it."),
        "elsewhere": t("You have opened the sprint somewhere else."),
        "too_fast": t("That was too much at once. Go on in the chat, or try again in a minute."),
        "full": t("The bot has no room for another page. You can play in the chat."),
        "idle": t("Nothing has happened here for a while."),
        "unreadable": t("Something went wrong. Open this page again from the chat."),
    }


def refusal(reason: Refused, t: Translator) -> str:
    if reason in (Refused.OLD_RULER, Refused.NOT_READY):
        return t("That did not count. Try again.")
    return replies.refusal(reason, t)


def ask_again(t: Translator) -> str:
    return t("Somebody is missing or asleep. Press again to start all the same.")


def how(clue: ClosedClue, scene: Scene) -> str:
    t, guess = scene.t, clue.guess
    if guess is None:
        return ""
    if guess.player == scene.reader:
        return t("you found it") if clue.fate is Fate.RIGHT else t("you missed it")
    name = scene.name(guess.player)
    if clue.fate is Fate.RIGHT:
        return plain(t("found by {name}", name=name))
    return plain(t("missed by {name}", name=name))


def story(clue: ClosedClue, objects: Sequence[str], scene: Scene) -> str:
    """`orchestra = violin + drum. From Ada; found by Ben`."""

    def named(pair: Pair) -> str:
        return escape(" + ".join(objects[number - 1] for number in pair))

    t, guess, speaker = scene.t, clue.guess, scene.name(clue.speaker)
    if clue.fate is Fate.PAIR_GONE:
        told = t("From {speaker}; another clue took the pair", speaker=speaker)
    elif guess is None:
        told = t("From {speaker}; no answer", speaker=speaker)
    elif clue.fate is Fate.WRONG:
        name, pair = scene.name(guess.player), named(guess.pair)
        told = t("From {speaker}; {name} chose {pair}", speaker=speaker, name=name, pair=pair)
    else:
        told = t("From {speaker}; found by {name}", speaker=speaker, name=scene.name(guess.player))
    meant = f" = {named(clue.pair)}" if clue.pair else ""
    return plain(f"{escape(clue.word)}{meant}\n{told}")
