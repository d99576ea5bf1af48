"""Somebody who plays from the last message of their private chat, and never scrolls. In English.

The figures depend on how people play, so the odds are fixed here, apart from the playground's
stand-ins, which are free to change. A message is read again only once it has been edited, which
keeps the load cheap to make.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, takewhile
from random import Random

from tgbot.playground.telegram import Button, Message, Person

RETURN_ODDS = 1 / 10
YEAH_ODDS = 1 / 2
OUT_ODDS = 1 / 3
AHEAD_ODDS = 1 / 4
FAVOURITE_TILE_ODDS = 1 / 2
TELL_ODDS = 1 / 2

WORDS = (
    *("music", "river", "winter", "picnic", "circus", "pirate", "garden"),
    *("castle", "desert", "market", "island", "forest", "museum", "wizard"),
    *("harbour", "jungle", "attic", "parade", "safari", "voyage", "bakery"),
)
STORY = "It was the last train home, and I had the wrong coat on. Its owner had mine."

PAIR = re.compile(r"([1-7]) \S+ \+ ([1-7]) ")

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Move:
    """Buttons to press in order, or else a text to send."""

    kind: str
    prompt: Message | None
    taps: Sequence[Button] = ()
    text: str = ""
    # False for a tap that only opens a page, on which the decision is then made.
    decides: bool = True


class Clues:
    """The pair behind each word at one table. Players peek, so every vote is right."""

    def __init__(self) -> None:
        self.pairs: dict[str, Pair] = {}
        self._words = cycle(WORDS)

    def word_for(self, pair: Pair) -> str:
        word = next(self._words)
        self.pairs[word] = pair
        return word


class Player:
    def __init__(self, person: Person, clues: Clues, chance: Random) -> None:
        self.person = person
        self.saw_go = self.saw_result = False
        self._clues = clues
        self._chance = chance
        self._read_id = person.chat.last_message_id
        # The id of the last message and the number of its edits, when it was read.
        self._bottom = (0, 0)
        self._answered: object = None

    def next_move(self) -> Move | None:
        last = next(reversed(self.person.chat.by_id.values()), None)
        if last is None or not last.sender.is_bot or (last.id, last.edits) == self._bottom:
            return None
        self._bottom = last.id, last.edits
        self._read()
        # News can arrive on a prompt just after it was answered, and ahead of the next one.
        if (question := _question_on(last)) == self._answered:
            return None
        move = self._move_for(last)
        # A page that was only opened can be closed again by a new hand, which asks the same.
        self._answered = question if move and move.decides else None
        return move

    def try_again(self) -> None:
        """After a refusal: the prompt was out of date, and what replaces it may look the same."""
        self._answered = None

    def _read(self) -> None:
        chat = self.person.chat
        for message in takewhile(
            lambda each: each.id > self._read_id, reversed(chat.by_id.values())
        ):
            self.saw_go |= "🏁 Go!" in message.text
            self.saw_result |= any("Play again" in button.text for button in message.buttons)
        self._read_id = chat.last_message_id

    def _move_for(self, prompt: Message) -> Move | None:
        # The buttons of a game's moves, by the tag of their action.
        buttons: dict[str, list[Button]] = {}
        for button in prompt.buttons:
            data = (button.callback_data or "").split(":")
            if data[0] == "g":
                buttons.setdefault(data[3], []).append(button)
            elif button.text == "I'm back":
                return Move("I'm back", prompt, [button])
        return self._yesss(prompt, buttons) or self._yeahnope(prompt, buttons)

    def _yesss(self, prompt: Message, buttons: dict[str, list[Button]]) -> Move | None:
        if "p" in buttons:
            return Move("pick a pair", prompt, [self._chance.choice(buttons["p"])])
        if "Reply with one word" in prompt.text:
            if "r" in buttons and self._odds(RETURN_ODDS):
                return Move("return to sender", prompt, buttons["r"])
            first, second = PAIR.findall(prompt.text)[-1]
            return Move("word", prompt, text=self._clues.word_for((int(first), int(second))))
        if "rdy" in buttons:
            return Move("ready", prompt, buttons["rdy"])
        if ruler := buttons.get("t") or buttons.get("pnt"):
            word = re.findall(r"💬.*<b>(.*?)</b>", prompt.html)[0]
            if "t" in buttons:
                return Move("vote", prompt, [ruler[n - 1] for n in self._clues.pairs[word]])
            # In a sprint the first answer is the only one.
            if pair := self._clues.pairs.pop(word, None):
                return Move("sprint answer", prompt, [ruler[n - 1] for n in pair])
        return None

    def _yeahnope(self, prompt: Message, buttons: dict[str, list[Button]]) -> Move | None:
        choose = self._chance.choice
        if "card" in buttons:
            return Move("play a card", prompt, [choose(buttons["card"])])
        if "answer" in buttons:
            if self._odds(AHEAD_ODDS):
                return Move("answer ahead", prompt, buttons["ahead"], decides=False)
            yeah, nope = buttons["answer"]
            return Move("YEAH or NOPE", prompt, [yeah if self._odds(YEAH_ODDS) else nope])
        if "seal" in buttons:
            marks = [button for button in buttons.get("mark", ()) if self._odds(YEAH_ODDS)]
            return Move("answer ahead", prompt, [*marks, *buttons["seal"]])
        if choices := buttons.get("tile") or buttons.get("in"):
            if "out" in buttons and self._odds(OUT_ODDS):
                return Move("go OUT", prompt, buttons["out"] * 2)
            # Tables talk, so a majority often forms.
            choice = choices[0] if self._odds(FAVOURITE_TILE_ODDS) else choose(choices)
            return Move("pick a tile" if "tile" in buttons else "stay in", prompt, [choice])
        if "skip" in buttons:
            if self._odds(TELL_ODDS):
                return Move("story", prompt, text=STORY)
            return Move("skip the story", prompt, buttons["skip"])
        if "vote" in buttons:
            return Move("tie-break", prompt, [choose(buttons["vote"])])
        return None

    def _odds(self, odds: float) -> bool:
        return self._chance.random() < odds


def _question_on(message: Message) -> object:
    """What a message asks, whichever news stands above that."""
    pair = PAIR.findall(message.text)[-1:] if "Reply with one word" in message.text else None
    data = [button.callback_data for button in message.buttons]
    return data, pair, "You share the lead" in message.text
