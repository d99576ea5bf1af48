"""A group that plays one game. Its people act at the same moment, and only through Telegram."""

from dataclasses import dataclass
from string import ascii_lowercase

from tests.support.faults.prompts import find_taps, offered, sprint_taps, way_back
from tests.support.hands import hand_button, hand_of
from tests.support.rules.tabletop import NAMES
from tgbot.playground.telegram import Button, Message, Person
from tgbot.service.match.roster import Seat

# The shortest form of each game, so that a run sees many of them end.
LENGTHS = {"yesss": ("length", "short"), "yeahnope": ("rounds", "1"), "sprint": None}
CLUES_EACH = 3


@dataclass
class Deed:
    """A tap on a message, or else a text, which may reply to one."""

    person: Person
    message: Message | None
    button: Button | None = None
    text: str | None = None

    async def do(self):
        if self.button:
            await self.person.press(self.message, self.button, wait=False)
        else:
            await self.person.say(self.text, reply_to=self.message, wait=False)


class Table:
    def __init__(self, telegram, game, players, chance):
        self.game = game
        self.people = [telegram.user(name) for name in NAMES[:players]]
        self.group = telegram.group(f"Table {len(telegram.chats)}", *self.people)
        self._chance = chance
        self._clues_left = CLUES_EACH * players
        self._confirmed = set()
        # At some tables one move is left to its deadline: the one with this place in the order.
        self._overslept = chance.randrange(players * 8)
        self._owed = []

    async def open(self):
        await self.group.add_bot(wait=False)
        for person in self.people:
            await person.say("/start", wait=False)
        await self.people[0].say(f"/{self.game}@yesnope_bot", self.group, wait=False)

    def deeds(self, position):
        """What moves the game on, as far as the chats allow."""
        if position.state is None:
            return self._in_lobby(position.match)
        if self.game == "sprint":
            return [deed for person in self.people for deed in self._in_sprint(position, person)]
        owed = position.game.owed(position.state)
        self._owed += [move.id for move in owed if move.id not in self._owed]
        players = {move.player for move in owed if not self._is_overslept(move)}
        return [deed for player in sorted(players) for deed in self._make(position, player)]

    def sees_its_lobby(self, position):
        return position.state is None and bool(self._in_lobby(position.match))

    def stray_tap(self, position):
        """On any of the game's buttons: a foul, OUT, Later, More, a hand that came twice."""
        person = self._chance.choice(self.people)
        taps = [
            Deed(person, message, button)
            for message in (*person.chat.messages, *self.group.messages)
            for button in message.buttons
            if position.action_on(button.callback_data)
            or (button.callback_data or "").startswith("h:")
        ]
        return self._chance.sample(taps, min(1, len(taps)))

    def _in_lobby(self, match):
        seated = {
            match.roster.members[player].user_id for player in match.roster.players(Seat.TAKEN)
        }
        wanted = [(person, "join") for person in self.people if person.id not in seated]
        host = self._person(match, match.roster.host)
        if (length := LENGTHS[self.game]) and length not in match.lobby.choices.items():
            wanted.append((host, ":".join(("set", *length))))
        buttons = {b.callback_data: (m, b) for m in self.group.messages for b in m.buttons}
        return [
            Deed(person, *buttons[data])
            for person, verb in wanted or [(host, "start")]
            if (data := f"l:{match.id}:{verb}") in buttons
        ]

    def _is_overslept(self, move):
        return self._owed.index(move.id) == self._overslept

    def _make(self, position, player):
        person, chance = self._person(position.match, player), self._chance
        message = hand_of(person)
        move, buttons = offered(position, player, message) or (None, [])
        if move is None or self._is_overslept(move):
            onward = way_back(message) or (move and hand_button(message, "later"))
            return [Deed(person, message, onward)] if onward else []
        if move.kind == "word" and (not buttons or chance.random() < 0.8):
            return [self._confirmation(person, move) or Deed(person, message, text=self._word())]
        taps = 2 if (self.game, move.kind) == ("yesss", "vote") else 1
        return [Deed(person, message, button) for button in chance.sample(buttons, taps)]

    def _confirmation(self, person, move):
        slot = move.id.rpartition(".")[0]
        for message in person.chat.messages:
            for button in message.buttons:
                data = button.callback_data or ""
                if data.startswith("t:") and data.endswith(slot) and data not in self._confirmed:
                    self._confirmed.add(data)
                    return Deed(person, message, button)
        return None

    def _in_sprint(self, position, person):
        state, player, deeds = position.state, position.match.roster.player_of(person.id), []
        if prompt := find_taps(position, sprint_taps(state, player), person.chat):
            message, buttons = prompt
            taps = self._chance.sample(buttons, min(2, len(buttons)))
            deeds += [Deed(person, message, button) for button in taps]
        if player in state.hands and self._clues_left:
            self._clues_left -= 1
            first, second = self._chance.choice(state.pairs)
            deeds.append(Deed(person, None, text=f"{first}{second} {self._word()}"))
        return deeds

    def _person(self, match, player):
        return next(each for each in self.people if each.id == match.roster.members[player].user_id)

    def _word(self):
        return "zq" + "".join(self._chance.choices(ascii_lowercase, k=6))
