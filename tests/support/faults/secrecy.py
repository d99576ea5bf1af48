"""What each chat may know by now, by the rulebooks. No view of the product's is asked."""

import re
from collections import defaultdict

from engine.yeahnope.cards import card_ids, card_text, tile_text
from engine.yeahnope.state import TILES, Ending
from engine.yesss.objects import emoji_of, object_ids
from engine.yesss.sprint.state import Fate
from tgbot.screens.yesss.parts import pair_label

EVERYBODY = None
PAIR = re.compile(r"[1-7] [^\x00-\x7f]+ \+ [1-7] [^\x00-\x7f]+")
ANSWER = re.compile(r"(\w[^\n→]*) → \S+ (YEAH|NOPE)")
# As a hand's news has them: a pair is two emoji, and an answer names its storyteller and no card.
_OBJECT = "|".join(sorted((re.escape(emoji_of(each)) for each in object_ids()), key=len)[::-1])
PAIR_IN_NEWS = re.compile(f"(?:{_OBJECT}){{2}}")
ANSWER_IN_NEWS = re.compile(r"(Your|\w+’s) story: \S+ (.+)\? (YEAH|NOPE)")


class Secrecy:
    """Every pair, card, answer and button that a chat is sent must be on that chat's list."""

    def __init__(self):
        self.checked = 0
        self._known = defaultdict(set)
        self._cards = [card_text(card, "en") for card in card_ids(True)]

    def learn(self, position):
        match = position.match
        chats = {player: member.user_id for player, member in match.roster.members.items()}
        self._known[match.venue.chat_id].add(f"g:{match.id}:-")
        for player, chat in chats.items():
            self._known[chat].add(f"g:{match.id}:{player}")
        if position.state is not None:
            names = {player: member.name for player, member in match.roster.members.items()}
            for who, fact in FACTS[match.game](position.state, names):
                for chat in (
                    [match.venue.chat_id, *chats.values()] if who is EVERYBODY else [chats[who]]
                ):
                    self._known[chat].add(fact)

    def leaks(self, chat_id, text, buttons):
        facts, card = set(), None
        for line in [*text.splitlines(), *(button.text for button in buttons)]:
            if line.startswith("Example."):  # of the rules
                continue
            # One card's words can be the start of another's.
            if found := max((each for each in self._cards if each in line), key=len, default=None):
                facts.add(card := found)
            for pattern in (PAIR, PAIR_IN_NEWS, ANSWER_IN_NEWS):
                facts.update(pattern.findall(line))
            if card:  # an answer belongs to the card above it
                facts.update((card, *answer) for answer in ANSWER.findall(line))
        self.checked += len(facts)
        data = [button.callback_data or "" for button in buttons]
        facts |= {":".join(each.split(":")[:3]) for each in data if each.startswith("g:")}
        return facts - self._known[chat_id]


def _competition(state, _):
    for each in state.propositions:
        board, reveal = state.board(each.turn), each.reveal
        pairs = [(each.selector, token) for token in each.tokens]
        pairs += [(each.selector, each.pair), (each.speaker, each.pair), *each.votes.items()]
        if reveal:
            pairs += [(EVERYBODY, pair) for pair in (reveal.pair, *reveal.votes.values())]
        for who, pair in ((who, pair) for who, pair in pairs if pair):
            yield who, pair_label(board, pair)
            yield who, "".join(emoji_of(board[number - 1]) for number in pair)


def _sprint(state, _):
    for clue in state.clues:
        is_open = clue.fate in (None, Fate.TAKEN_BACK)
        yield clue.speaker if is_open else EVERYBODY, pair_label(state.board, clue.pair)
        if clue.guess:
            yield EVERYBODY, pair_label(state.board, clue.guess.pair)


def _yeahnope(state, names):
    for story in state.stories:
        yield from ((story.storyteller, card_text(state.deck[n], "en")) for n in story.hand)
        if story.card is None:
            continue
        card = card_text(state.deck[story.card], "en")
        yield EVERYBODY, card
        for tile in range(TILES):
            face = tile_text(tile, story.faces >> tile & 1, "en")
            is_nope = story.ending is Ending.NOPE and tile == story.tile
            for answer, is_revealed in (("YEAH", tile in story.yeahs), ("NOPE", is_nope)):
                yield EVERYBODY if is_revealed else story.storyteller, (card, face, answer)
                if is_revealed:
                    yield EVERYBODY, (f"{names[story.storyteller]}’s", face, answer)
                    yield story.storyteller, ("Your", face, answer)


FACTS = {"yesss": _competition, "sprint": _sprint, "yeahnope": _yeahnope}
