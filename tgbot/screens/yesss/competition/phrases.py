"""The lines that the group and the private chats have in common."""

from collections.abc import Sequence

from engine.table import Player
from engine.yesss.competition.actions import Foul, Move
from engine.yesss.competition.state import Ending, Reveal, SeatChange, SeatResult
from engine.yesss.competition.views import Clue, PrivateView, RulerView, WordView
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, escape, lines
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import pair_label


def move_name(kind: str, t: Translator) -> str:
    match Move(kind):
        case Move.PICK:
            return t("a pair")
        case Move.WORD:
            return t("a word")
        case Move.VOTE:
            return t("a vote")


def heading(turn: int, turns: int, scene: Scene) -> str:
    return scene.heading(scene.t("Turn {turn} of {turns}", turn=turn, turns=turns))


def word_of(clue: Clue) -> str:
    return escape(clue.word or "")


def spoken(clue: Clue, scene: Scene) -> str:
    return scene.t(
        "💬 {name} says <b>{word}</b>", name=scene.name(clue.speaker), word=word_of(clue)
    )


def foul_button(clue: Clue, scene: Scene) -> Button:
    return scene.button(scene.t("🚩 Foul"), Foul(clue.turn, clue.index))


def prompt_key(move: Move, clue: Clue) -> str:
    return f"{move}.{clue.turn}.{clue.index}"


def owes_word(word: WordView, view: PrivateView) -> bool:
    return word.clue.speaker == view.player and not word.clue.word and not word.clue.reveal


def owes_vote(ruler: RulerView) -> bool:
    return not (ruler.vote or ruler.abstained or ruler.clue.reveal)


def oldest_first(rulers: Sequence[RulerView]) -> list[RulerView]:
    return sorted(rulers, key=lambda ruler: (ruler.clue.turn, ruler.clue.said))


def direction(leftwards: bool, scene: Scene) -> str:
    t = scene.t
    return t("↻ Pairs go to the left") if leftwards else t("↺ Pairs go to the right")


def passing(players: Sequence[Player], leftwards: bool, scene: Scene) -> str:
    chain = " → ".join(scene.name(player) for player in (*players, *players[:1]))
    return lines(direction(leftwards, scene), chain)


def seat_change(change: SeatChange, scene: Scene) -> str:
    """One that was not carried out is shown to its own player only."""
    t, name, other = scene.t, scene.name(change.player), scene.name(change.left_of)
    if change.result is SeatResult.MOVED and change.player == scene.reader:
        return t("🪑 You pay 1 🧠 and move to the left of {other}.", other=other)
    if change.result is SeatResult.MOVED:
        return t("🪑 {name} pays 1 🧠 and moves to the left of {other}.", name=name, other=other)
    if change.result is SeatResult.NO_BRAIN:
        return t("🪑 You keep your seat: a move costs 1 🧠, and you had none.")
    return t("🪑 You keep your seat and pay nothing: the move would have changed nothing.")


def origin(clue: Clue, scene: Scene) -> str:
    t, name = scene.t, scene.name(clue.selector)
    if clue.returned:
        return t("Returned to sender by {name}", name=name)
    return t("Drawn at random") if clue.at_random else t("Picked by {name}", name=name)


def revealed(clue: Clue, reveal: Reveal, scene: Scene) -> str:
    """The pair, who chose what, and who gains how many brains."""
    if reveal.pair is None:
        return _verdict(clue, reveal, scene)
    t = scene.t
    wrong = (
        f"❌ {scene.name(voter)}: {pair_label(clue.objects, vote)}"
        for voter, vote in reveal.votes.items()
        if vote != reveal.pair
    )
    absent = scene.listing(reveal.abstained) if reveal.abstained else None
    return lines(
        spoken(clue, scene) if clue.word else None,
        f"🎯 <b>{pair_label(clue.objects, reveal.pair)}</b> · {origin(clue, scene)}",
        f"✅ {scene.listing(reveal.right)}" if reveal.right else None,
        *wrong,
        t("💤 No vote: {names}", names=absent) if absent else None,
        _verdict(clue, reveal, scene) if reveal.ending is not Ending.VOTED else None,
        _brains(reveal, scene),
    )


def _brains(reveal: Reveal, scene: Scene) -> str | None:
    changes = [f"{scene.name(player)} +{n}" for player, n in reveal.gains.items()]
    changes += [f"{scene.name(player)} −{n}" for player, n in reveal.taken_back.items()]
    if changes:
        return "🧠 " + " · ".join(changes)
    return scene.t("Nobody scores.") if reveal.ending is Ending.VOTED else None


def _verdict(clue: Clue, reveal: Reveal, scene: Scene) -> str:
    t, name = scene.t, scene.name(clue.speaker)
    match reveal.ending:
        case Ending.NO_WORD if reveal.gains:
            return t("No word from {name} in time, so every voter counts as wrong.", name=name)
        case Ending.NO_WORD:
            return t("No word from {name} in time. Nobody scores.", name=name)
        case Ending.NO_SPEAKER:
            return t("{name} is not here to give a word. Nobody scores.", name=name)
        case Ending.NO_VOTER if reveal.abstained:
            return t("Nobody scores.")
        case Ending.NO_VOTER:
            return t("Nobody is left to vote on this pair, so nobody scores.")
        case Ending.FOUL:
            return t("🚩 Ruled a foul: this pair scores nothing.")
        case _:
            return t("The game ended before this pair was played.")
