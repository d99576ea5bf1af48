from typing import ClassVar

import pytest
from msgspec.structs import replace

from engine.yesss.competition.actions import Move, Pick, ReturnToSender, Say, Vote
from engine.yesss.competition.state import Finger, Menu, SeatChange, Topic
from engine.yesss.objects import object_ids
from engine.yesss.pairs import ALL_PAIRS, NUMBERS
from tests.support.rules.leaks import Gossip, NewsLeaks
from tests.support.rules.random_play import RandomPlay
from tgbot.screens.game import Typed
from tgbot.screens.yesss.competition import CompetitionScreens

TEXTS = ["orchestra", "AT&T", "red", "two words", "<b>", "24", "1 7", "3+5", "6 2", "22", "89"]


class TestCompetition(RandomPlay):
    screens = CompetitionScreens()
    typed: ClassVar = [*map(Typed, TEXTS), Typed(), Typed(voice="file")]

    def stretch(self, state):
        return state.turn.number

    def without_purchases(self, state):
        return replace(state, turn=replace(state.turn, seat_changes=()))

    def reply(self, top, move):
        """A wrong vote is for a pair that was not picked, so no reveal can rule it out."""
        turn, index = map(int, move.id.split(".")[1:3])
        propositions = top.state.turn.propositions
        if move.kind == Move.PICK:
            return [Pick(turn, index, 0)]
        if move.kind == Move.WORD:
            return [Say(turn, index, "orchestra", ("en",)), ReturnToSender(turn, index)]
        wrong = next(pair for pair in ALL_PAIRS if all(p.pair != pair for p in propositions))
        return [Vote(turn, index, propositions[index].pair), Vote(turn, index, wrong)]

    def redraw(self, state, viewer, dice):
        turn, seen = state.turn, 7 * state.turn.number
        future = dice.sample(object_ids(), len(state.objects) - seen)
        others = [player for player in turn.players if player != viewer]
        wishes = [c for c in turn.seat_changes if c.player == viewer or c.result]
        seats = state.table.seats
        wishes += [
            SeatChange(player, dice.choice([each for each in seats if each != player]))
            for player in others
            if player in seats and len(seats) > 1 and dice.random() < 0.5
        ]
        turn = replace(
            turn,
            propositions=tuple(redraw_proposition(p, viewer, dice) for p in turn.propositions),
            seat_changes=tuple(wishes),
            menus=turn.menus | {p: Menu(dice.choice(list(Topic)), 1) for p in others},
        )
        objects = state.objects[:seen] + tuple(future)
        return replace(state, turn=turn, objects=objects, seed=dice.getrandbits(60))

    @pytest.mark.parametrize("seed", range(2))
    def test_no_news_hangs_on_a_secret(self, seed):
        self.check_all_news(seed)

    def test_news_that_tells_a_vote_is_caught(self, monkeypatch):
        def news(game, before, after):
            return (Gossip(to=1, secrets=[each.votes for each in after.turn.propositions]),)

        monkeypatch.setattr(type(self.screens.game), "news", news)
        with pytest.raises(NewsLeaks):
            self.check_all_news(0)


def redraw_proposition(proposition, viewer, dice):
    if proposition.reveal:
        return proposition
    if viewer != proposition.sender:
        tokens = dice.sample(ALL_PAIRS, len(proposition.tokens))
        proposition = replace(proposition, tokens=tuple(tokens))
    if proposition.pair and viewer not in (proposition.selector, proposition.speaker):
        proposition = replace(proposition, pair=dice.choice(ALL_PAIRS))
    others = [voter for voter in proposition.voters if voter != viewer]
    votes = {voter: dice.choice(ALL_PAIRS) for voter in others if voter in proposition.votes}
    fingers = {voter: Finger(dice.choice([*NUMBERS, None]), 0) for voter in others}
    return replace(
        proposition,
        votes=proposition.votes | votes,
        fingers=proposition.fingers | fingers,
        last_vote_ms=dice.getrandbits(40),
    )
