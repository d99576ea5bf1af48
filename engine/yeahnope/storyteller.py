"""A storyteller's moves: choose a card, answer, answer ahead, and tell the story."""

from typing import Final

from msgspec.structs import replace

from engine.game import Step
from engine.yeahnope.actions import (
    Answer,
    AnswerAhead,
    DrawAgain,
    Mark,
    Pass,
    PlayCard,
    Refused,
    Seal,
    Skip,
    StorytellerMove,
    StoryTold,
    Tell,
)
from engine.yeahnope.deck import deal
from engine.yeahnope.state import TILES, Ending, Phase, State, Story, Telling
from engine.yeahnope.story import end

# In UTF-16 units. It leaves room in one message for the storyteller's name and the longest card.
LONGEST_STORY: Final = 3400


def play(state: State, story: Story, action: StorytellerMove) -> State | Refused:
    if isinstance(action, PlayCard | DrawAgain):
        return _choose_card(state, story, action)
    if story.phase is Phase.CARD:
        return Refused.NO_CARD_YET
    after = _answer(story, action) if isinstance(action, Answer | Pass) else _ahead(story, action)
    return after if isinstance(after, Refused) else state.with_story(after)


def open_tiles(story: Story) -> tuple[int, ...]:
    """The tiles that have no answer yet, revealed or sealed."""
    answered = story.yeahs if story.answer is None else (*story.yeahs, story.tile)
    return tuple(tile for tile in range(TILES) if tile not in answered)


def too_long(text: str) -> bool:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 > LONGEST_STORY


def tell(state: State, story: Story, action: Tell | Skip) -> Step[State] | Refused:
    """A story can be told at any time after its last tile: in parts, or after a Skip."""
    if story.phase is not Phase.ENDED:
        return Refused.TOO_EARLY_TO_TELL
    if story.card is None:
        return Refused.STORY_OVER
    if isinstance(action, Skip):
        if story.telling is not Telling.ASKED:
            return Refused.STORY_OVER
        return Step(state.with_story(replace(story, telling=Telling.SKIPPED)))
    text = (action.text or "").strip()
    if not (text or action.voice):
        return Refused.NOTHING_TOLD
    told = state.with_story(replace(story, telling=Telling.TOLD))
    if too_long(text) and not action.in_group:
        return Refused.TOO_LONG
    card, teller = state.deck[story.card], story.storyteller
    event = StoryTold(to=None, storyteller=teller, card=card, story=story.number)
    # A voice message's caption goes by itself: under the card it might not fit.
    parts = [replace(event, voice=action.voice)] if action.voice else []
    parts += [replace(event, text=_cut(text))] if text else []
    others = [player for player in state.table.seats if player != teller]
    # A group that has heard the story is only asked for its applause.
    for_group = [event] if action.in_group else parts
    return Step(told, (*for_group, *(replace(part, to=p) for p in others for part in parts)))


def _cut(text: str) -> str:
    """Only what was told in the group can be too long, and the group has all of it."""
    if not too_long(text):
        return text
    units = text.encode("utf-16-le", "surrogatepass")[: 2 * (LONGEST_STORY - 1)]
    return units.decode("utf-16-le", "ignore") + "…"


def _choose_card(state: State, story: Story, action: PlayCard | DrawAgain) -> State | Refused:
    if story.phase is not Phase.CARD:
        return Refused.CARD_PLAYED
    if action.deal != story.deal:
        return Refused.OLD_HAND
    if isinstance(action, DrawAgain):
        return deal(state, story.number)
    if action.index not in range(len(story.hand)):
        return Refused.UNKNOWN
    card = story.hand[action.index]
    return state.with_story(replace(story, phase=Phase.PICKING, card=card, hand=()))


def _answer(story: Story, action: Answer | Pass) -> Story | Refused:
    if action.step != story.step:
        return Refused.STEP_OVER
    if story.phase is Phase.PICKING:
        return Refused.NO_TILE_YET
    if story.answer is not None:
        return Refused.SEALED
    if isinstance(action, Pass):
        return end(story, Ending.UNANSWERED)
    return replace(story, answer=action.yeah)


def _ahead(story: Story, action: AnswerAhead | Mark | Seal) -> Story | Refused:
    if story.marks_sealed:
        return Refused.SEALED
    if isinstance(action, AnswerAhead):
        return replace(story, sheet=story.step, sheet_mid_step=story.tile is not None)
    if story.sheet is None:
        return Refused.UNKNOWN
    if isinstance(action, Seal):
        if story.phase is Phase.ANSWERING and story.answer is None:
            story = replace(story, answer=story.tile in story.marks)
        return replace(story, marks_sealed=True)
    if action.tile not in range(TILES):
        return Refused.UNKNOWN
    if action.tile not in open_tiles(story):
        return Refused.TILE_PLAYED if action.tile in story.yeahs else Refused.SEALED
    return replace(story, marks=tuple(sorted({*story.marks} ^ {action.tile})))
