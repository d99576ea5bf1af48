"""Judges a run by what crossed the wires and what reached Redis's disk."""

from collections import Counter, deque

import msgspec

from tests.support.faults.prompts import find_taps, offered, sprint_taps, way_back
from tests.support.faults.replay import Position, action_of, gist, successors
from tests.support.faults.secrecy import Secrecy
from tests.support.hands import hand_of
from tgbot.screens.message import plain
from tgbot.service.groups.group import Group
from tgbot.service.match.lifecycle import Phase
from tgbot.service.people.profile import Profile


class CountedTwice(AssertionError):
    pass


class MoveLost(AssertionError):
    pass


class SecretLeaked(AssertionError):
    pass


class MessageLost(AssertionError):
    pass


class Referee:
    def __init__(self, journal, front, telegram):
        self.positions = {}  # of each group's open match, by chat id
        self.ended = set()  # the chat ids of the groups that have played their game out
        self.counts = Counter()
        self.secrecy = Secrecy()
        self._journal, self._front, self._telegram = journal, front, telegram
        self._matches = {}
        self._closed = set()
        self._committed = set()
        self._drafts = {}
        self._calls = deque()

    def witness(self, call):
        """Note a call of the Bot API, and how much had been stored by then."""
        self._calls.append((self._journal.size, call))

    def review(self):
        """Judge all that has happened since the last time. Returns whether a match changed."""
        before = dict(self._matches)
        for commit in self._journal.new_commits():
            self._judge_calls(until=commit.end)
            self._judge(commit)
        self._judge_calls(until=float("inf"))
        for update_id in self._front.acknowledged - self._committed:
            update = self._front.updates[update_id]
            if "callback_query" in update or "text" in update.get("message", {}):
                raise MoveLost(f"Acknowledged, and never stored: {update}")
        return before != self._matches

    def require_prompts(self):
        """For when no post to a private chat is waiting."""
        for position in self.positions.values():
            match, state = position.match, position.state
            for player, member in match.roster.members.items() if state else ():
                person = next(
                    each
                    for each in self._telegram.chats[match.venue.chat_id].members
                    if each.id == member.user_id
                )
                if match.game == "sprint":
                    owed = sprint_taps(state, player)
                    prompt = find_taps(position, owed, person.chat)
                else:
                    owed = [move for move in position.game.owed(state) if move.player == player]
                    hand = hand_of(person)
                    prompt = offered(position, player, hand) or way_back(hand)
                if owed and not prompt:
                    last = [message.text for message in person.chat.messages[-3:]]
                    raise MessageLost(
                        f"Player {player} of {match.name} has no prompt for {owed}, but {last}"
                    )
                self.counts["prompts found"] += bool(owed)

    def require_results(self):
        for chat_id in self.ended:
            group = self._telegram.chats[chat_id]
            for chat in (group, *(person.chat for person in group.members)):
                if not chat.with_button("Play again"):
                    raise MessageLost(f"No result in the chat {chat.title}")

    def _judge_calls(self, until):
        while self._calls and self._calls[0][0] < until:
            _, call = self._calls.popleft()
            request = call.request
            chat_id = call.chat_id or self._tapper(getattr(request, "callback_query_id", None))
            text = plain(getattr(request, "text", None) or getattr(request, "caption", None) or "")
            markup = getattr(request, "reply_markup", None)
            buttons = [button for row in markup.inline_keyboard for button in row] if markup else []
            if leaks := self.secrecy.leaks(chat_id, text, buttons):
                raise SecretLeaked(f"Chat {chat_id} may not know {leaks}: {request}")

    def _tapper(self, query_id):
        taps = (update.get("callback_query") for update in reversed(self._front.updates.values()))
        return query_id and next(t["from"]["id"] for t in taps if t and t["id"] == query_id)

    def _judge(self, commit):
        update = self._front.updates.get(commit.update_id, {})
        if commit.update_id in self._committed:
            raise CountedTwice(f"Stored twice: {update}")
        if commit.update_id:
            self._committed.add(commit.update_id)
        content = update.get("callback_query") or update.get("message")
        user_id = content["from"]["id"] if content else None
        drafts = self._drafts.get(user_id, {})
        self._note_drafts(commit)
        # A reply to a message whose id the bot never learnt is kept for a confirming tap.
        is_held = bool(self._drafts.get(user_id, {}).keys() - drafts.keys())

        for name, after in self._touched(commit, user_id).items():
            before = self._matches.get(name)
            if name in self._closed:
                raise MoveLost(f"{name} was written again after its end, by {update}")
            if before and before.state:
                action = None if is_held else action_of(update, before, drafts)
                self._follow(before, after, before.match.roster.player_of(user_id), action, commit)
            elif before and _seats(before) - _seats(after):
                raise MoveLost(f"The lobby {name} lost a seat to {update}")
            self._note(name, after)

    def _note_drafts(self, commit):
        for name, stored in commit.documents.items():
            if name.startswith("user:") and stored:
                profile = msgspec.json.decode(stored, type=Profile)
                self._drafts[profile.user_id] = profile.drafts

    def _touched(self, commit, user_id):
        """The sender's match, which may have needed a write and got none, and each one written."""
        own = {
            name: position
            for name, position in self._matches.items()
            if user_id and position.match.roster.player_of(user_id)
        }
        return own | {
            name: stored and Position.read(stored)
            for name, stored in commit.documents.items()
            if name.startswith("match:")
        }

    def _follow(self, before, after, player, action, commit):
        """The new state must be the stored one, with this action made on it once."""
        match, game = before.match, before.game
        wanted = gist(after.state) if after else None
        for state in successors(before, player, action, commit.beat_ms):
            if gist(state) == wanted if after else game.outcome(state):
                break
        else:
            raise MoveLost(
                f"In match {match.id}, {action or 'no action'} by player {player} does not lead\n"
                f"from {gist(before.state)}\nto {wanted}"
            )
        self.counts[f"{match.game} moves"] += action is not None and state != before.state
        self.secrecy.learn(Position(match, state))
        outcome = game.outcome(state)
        if outcome and not outcome.called_off and match.life.phase is Phase.PLAYING:
            self._require_record(match, outcome, commit)
            self.ended.add(match.venue.chat_id)

    def _require_record(self, match, outcome, commit):
        group = msgspec.json.decode(commit.documents[f"group:{match.venue.group_id}"], type=Group)
        for player, member in match.roster.members.items():
            tally = group.regulars[member.user_id].tallies[match.game]
            points = outcome.scores[player] if outcome.team_score is None else outcome.team_score
            if (tally.played, tally.points) != (1, points):
                raise MoveLost(f"Match {match.id} ended {outcome}, and its record is {tally}")

    def _note(self, name, after):
        if after:
            self._matches[name] = after
            self.secrecy.learn(after)
        else:
            self._matches.pop(name, None)
            self._closed.add(name)
        self.positions = {
            each.match.venue.chat_id: each
            for each in self._matches.values()
            if each.match.life.phase in (Phase.LOBBY, Phase.PLAYING)
        }


def _seats(position):
    return (
        {member.user_id for member in position.match.roster.members.values()} if position else set()
    )
