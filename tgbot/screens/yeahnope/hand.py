"""A player's hand: their card, their answer, their tiles and chips, and then a story to tell."""

from engine.yeahnope.state import Ending, Telling
from engine.yeahnope.views import PrivateView, StorytellerView
from tgbot.screens import standings
from tgbot.screens.hand import Hand, Prompt
from tgbot.screens.message import lines
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import guesser, storyteller, tiebreak


def hand(view: PrivateView, scene: Scene) -> Hand:
    t = scene.t
    running = [own for own in view.telling if own.finale is None]
    may_answer_ahead = [own for own in running if not (own.sheet and own.sheet.sealed)]
    in_stories = [guess for guess in view.guessing if not (guess.finale or guess.out)]
    waiting = [guess for guess in in_stories if not guess.move]
    pages: list[Prompt] = [
        *filter(None, (guesser.second_thoughts(guess, scene) for guess in waiting)),
        *(storyteller.sheet(own, scene) for own in may_answer_ahead),
        *(storyteller.telling(own, scene) for own in _untold(view)[1]),
        *(storyteller.addition(own, scene) for own in view.telling[-1:] if own.may_add),
    ]
    if view.ballot and view.ballot.cards and not view.ballot.move:
        pages.append(tiebreak.ballot(view.ballot, scene))
    done = [
        *(storyteller.done(own, scene) for own in running),
        *(guesser.done(guess, scene) for guess in waiting),
    ]
    detail = t("Round {round} of {rounds}", round=view.round, rounds=view.rounds)
    return Hand(
        detail=t("Tie-break") if view.last_word else detail,
        prompts=_prompts(view, scene),
        idle=lines(*done) or None,
        idle_buttons=[[storyteller.ahead_button(own.layout, scene)] for own in may_answer_ahead],
        standing=standings.standing("🏅", view.scores, scene),
        scores="🏅 " + standings.scores_line(view.scores, scene),
        pages=pages,
    )


def _prompts(view: PrivateView, scene: Scene) -> list[Prompt]:
    prompts = [
        *(storyteller.cards(hand, scene) for hand in view.hands if hand.move),
        *(storyteller.answer(own, scene) for own in view.telling if own.move),
        *(guesser.prompt(guess, scene) for guess in view.guessing if guess.move),
    ]
    if view.ballot and view.ballot.move:
        prompts.append(tiebreak.ballot(view.ballot, scene))
    if view.last_word and view.last_word.move:
        return [*prompts, tiebreak.last_word(view.last_word, scene)]
    return [*prompts, *(storyteller.telling(own, scene) for own in _untold(view)[0])]


def _untold(view: PrivateView) -> tuple[list[StorytellerView], list[StorytellerView]]:
    """The stories that the hand asks for, newest first, and those that wait under More.

    After a Pass it asks for no earlier one: a reply that explains the Pass would be posted as that.
    """
    asked: list[StorytellerView] = []
    shelved: list[StorytellerView] = []
    if view.last_word and view.last_word.move:
        return asked, shelved
    pile = asked
    for own in reversed(view.telling):
        if own.finale and own.finale.ending is Ending.UNANSWERED:
            pile = shelved
        elif own.telling is Telling.ASKED:
            pile.append(own)
    return asked, shelved
