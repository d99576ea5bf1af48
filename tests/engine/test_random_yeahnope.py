from random import Random
from typing import ClassVar

import pytest
from msgspec.structs import replace

from engine.yeahnope.actions import AnswerAhead, DrawAgain
from engine.yeahnope.state import TILES
from tests.support.rules.leaks import Gossip, NewsLeaks
from tests.support.rules.random_play import RandomPlay
from tests.support.rules.tabletop import Tabletop
from tgbot.screens.game import Typed
from tgbot.screens.yeahnope import YeahNopeScreens


class TestYeahNope(RandomPlay):
    screens = YeahNopeScreens()
    typed: ClassVar = [Typed("It was <b>Ada_ & me"), Typed(voice="file-1"), Typed(), Typed(" ")]

    def stretch(self, state):
        return len(state.stories)

    def holds_back_points(self, state, player):
        """A story ends when its storyteller leaves, and a sealed YEAH is then never revealed."""
        return any(story.storyteller == player and story.answer for story in state.open_stories)

    def reply(self, top, move):
        """Nobody draws again or answers ahead, which would only make the stories longer."""
        actions = super().reply(top, move)
        return [action for action in actions if not isinstance(action, DrawAgain | AnswerAhead)]

    def redraw(self, state, viewer, dice):
        """The seed is spent at the start and not stored, so the deck is all the chance there is."""
        known = {story.card for story in state.stories}
        known.update(card for s in state.stories if s.storyteller == viewer for card in s.hand)
        unseen = [place for place in range(len(state.deck)) if place not in known]
        swap = dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))
        return replace(
            state,
            deck=tuple(state.deck[swap.get(place, place)] for place in range(len(state.deck))),
            dealt=dice.randrange(1000),
            stories=tuple(redraw_story(story, viewer, dice) for story in state.stories),
            tiebreak=state.tiebreak and redraw_votes(state.tiebreak, viewer, dice),
        )

    @pytest.mark.parametrize("seed", range(2))
    def test_no_news_hangs_on_a_secret(self, seed):
        self.check_all_news(seed)

    def test_news_that_tells_a_sealed_answer_is_caught(self, monkeypatch):
        def news(game, before, after):
            return (Gossip(to=1, secrets=[story.answer for story in after.stories]),)

        monkeypatch.setattr(type(self.screens.game), "news", news)
        with pytest.raises(NewsLeaks):
            self.check_all_news(0)

    @pytest.mark.parametrize("seed", range(6))
    def test_each_move_has_a_prompt_of_its_own_and_no_post_is_left_waiting(self, seed):
        dice = Random(seed)
        choices = {"order": ("single", "together")[seed % 2]}
        top = Tabletop(self.screens, 3 + seed % 3, seed=seed, choices=choices)
        posts, prompted, stale = {}, {}, []
        while True:
            for player in top.game.table(top.state).scores:
                for slot in (slot for slot in top.slots(player) if slot.move):
                    assert prompted.setdefault((player, slot.key), slot.move) == slot.move
            for slot in top.slots(None):
                if slot.key in posts or not slot.edit_only:
                    posts[slot.key] = slot.message.text
            if top.game.outcome(top.state):
                break
            self.step(top, dice, stale, restless=seed > 2)
        assert prompted
        assert [text for text in posts.values() if "Waiting" in text or "❓" in text] == []


def redraw_story(story, viewer, dice):
    hesitant = [p for p in story.inside if (p in story.leaving) == (p == viewer)]
    story = replace(story, leaving=tuple(hesitant))
    if story.storyteller == viewer:
        return story
    return replace(
        story,
        deal=story.deal + 1,
        answer=None if story.answer is None else not story.answer,
        marks=tuple(tile for tile in range(TILES) if tile not in story.marks),
        sheet=dice.choice([None, story.step]),
    )


def redraw_votes(tiebreak, viewer, dice):
    votes = {
        voter: vote if voter == viewer else dice.choice([p for p in range(1, 9) if p != vote])
        for voter, vote in tiebreak.votes.items()
    }
    return replace(tiebreak, votes=votes)
