"""Somebody who answers the prompts in their private chat, oldest first, in English.

The figures depend on how people play, so the odds are fixed here, apart from the playground's
stand-ins, which are free to change. Each message is read once, which keeps the load cheap to make.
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

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Move:
    """Buttons to press in order, or else a text to send."""

    kind: str
    prompt: Message | None
    taps: Sequence[Button] = ()
    text: str = ""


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
        # Each with the number of edits that it must have had before it is answered.
        self._prompts: dict[Message, int] = {}

    def next_move(self) -> Move | None:
        self._read()
        for prompt, edits in list(self._prompts.items()):
            if prompt.edits >= edits:
                del self._prompts[prompt]
                if move := self._move_for(prompt):
                    return move
        return None

    def come_back_to(self, prompt: Message, edits_seen: int) -> None:
        self._prompts[prompt] = edits_seen + 1

    def _read(self) -> None:
        chat = self.person.chat
        new = takewhile(lambda message: message.id > self._read_id, reversed(chat.by_id.values()))
        for message in reversed(list(new)):
            if message.sender.is_bot:
                self._prompts[message] = 0
                self.saw_go |= message.text.startswith("🏁 Go!")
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
            first, second = re.findall(r"([1-7]) \S+ \+ ([1-7]) ", prompt.text)[0]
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
                return Move("answer ahead", prompt, buttons["ahead"])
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
            if "more stor" in prompt.text:
                self.come_back_to(prompt, prompt.edits)
            if self._odds(TELL_ODDS):
                return Move("story", prompt, text=STORY)
            return Move("skip the story", prompt, buttons["skip"])
        if "vote" in buttons:
            return Move("tie-break", prompt, [choose(buttons["vote"])])
        return None

    def _odds(self, odds: float) -> bool:
        return self._chance.random() < odds
