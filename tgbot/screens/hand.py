"""The hand: a player's one live message in a long game.

From the top it holds the game and the group, the news, one move with its deadline, and that move's
buttons. A game says what could stand on it, and the projector chooses which of that does.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.message import Button, Message, Picture, Rows, Slot, lines, paragraphs, plain
from tgbot.screens.scene import Scene

# The keys of what stands on every hand, beside a game's own prompts and pages.
IDLE, MORE, RULES = "idle", "more", "rules"
# What `Screens.page_after` gives for an action that does not show, such as a first tap.
UNCHANGED = ""

# In UTF-16 units, as Telegram counts them.
LONGEST_CAPTION, LONGEST_TEXT = 1024, 4096


@dataclass(frozen=True, slots=True)
class Prompt:
    """Something that a player can do."""

    # Like a slot's key. A reply to the hand is read as an answer to the prompt that it showed.
    key: str
    text: str
    buttons: Rows = ()
    # The id of the owed move. With None, nobody waits for it.
    move: str | None = None
    # What to do, what is at stake, and the rules that only people can keep.
    lesson: str | None = None
    # For a page under More: its button.
    label: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    # Where the game stands, such as `Turn 2 of 5`.
    detail: str
    # What holds others up longest comes first.
    prompts: Sequence[Prompt]
    # With no prompt: what the player did, and what they may do meanwhile.
    idle: str | None = None
    idle_buttons: Rows = ()
    # `idle` names each typed move, so a confirmation above it would say the same twice.
    idle_confirms: bool = False
    # The player's points and place, which follow any news.
    standing: str | None = None
    # What More shows: the scores, and pages for what is rare.
    scores: str
    pages: Sequence[Prompt] = ()
    picture: Picture | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """Which of a hand's parts one message shows."""

    key: str
    news: Sequence[str] = ()
    # Why it comes now: a reminder, a confirmation, or what was wrong with a text.
    note: str | None = None
    with_lesson: bool = False
    # Others ended its move, so it shows no button that could make another by mistake.
    bare: bool = False


def message(hand: Hand, layout: Layout, scene: Scene) -> Message:
    news = lines(*layout.news, hand.standing) if layout.news else None
    body, buttons = _body(hand, layout, scene)
    text = paragraphs(scene.heading(hand.detail), news, layout.note, body)
    return Message(text, buttons[-1:] if layout.bare else buttons, hand.picture)


def left_behind(detail: str, news: Sequence[str], scene: Scene) -> Message:
    """A hand that another has replaced keeps its news, and no longer looks like a prompt."""
    body = lines(*news) or f"<i>{scene.t('⬇️ Continued below')}</i>"
    return Message(paragraphs(scene.heading(detail), body))


def fits(message: Message) -> bool:
    longest = LONGEST_CAPTION if message.picture else LONGEST_TEXT
    return len(plain(message.text).encode("utf-16-le")) // 2 <= longest


def as_slots(hand: Hand, scene: Scene) -> list[Slot]:
    """Each prompt and page as a message of its own, for callers that know only slots."""
    return [
        Slot(
            each.key,
            message(hand, Layout(key=each.key, with_lesson=True), scene),
            move=each.move,
            edit_only=each in hand.pages,
        )
        for each in (*hand.prompts, *hand.pages)
    ]


def page_button(label: str, key: str, scene: Scene) -> Button:
    return Button(label, pack(Kind.HAND, scene.match_id, "page", key))


def _body(hand: Hand, layout: Layout, scene: Scene) -> tuple[str, Rows]:
    t, key = scene.t, layout.key
    more = page_button(t("More…"), MORE, scene)
    back = page_button(t("« Back"), IDLE, scene)
    if key == MORE:
        pages = [[page_button(page.label, page.key, scene)] for page in hand.pages]
        return hand.scores, [*pages, [page_button(t("📖 Rules"), RULES, scene), back]]
    if page := next((each for each in hand.pages if each.key == key), None):
        return page.text, _ending_with(page.buttons, back)
    prompt = next((each for each in hand.prompts if each.key == key), None)
    if prompt is None:
        return lines(hand.idle, _waiting(scene)), [*hand.idle_buttons, [more]]
    lesson = f"<i>{prompt.lesson}</i>" if prompt.lesson and layout.with_lesson else None
    text = lines(prompt.text, lesson, _footer(hand, prompt, scene))
    # Later stands beside a lone move too, since another may open and no button may then be added.
    if prompt.move or len(hand.prompts) > 1:
        later = Button(t("Later"), pack(Kind.HAND, scene.match_id, "later", key))
        return text, [*prompt.buttons, [later, more]]
    return text, _ending_with(prompt.buttons, more)


def _footer(hand: Hand, prompt: Prompt, scene: Scene) -> str | None:
    rest = sum(other.move is not None for other in hand.prompts if other is not prompt)
    parts = [
        scene.until(prompt.move) if prompt.move else None,
        scene.t.plural("{n} more move", "{n} more moves", rest) if rest else None,
    ]
    return " · ".join(filter(None, parts)) or None


def _waiting(scene: Scene) -> str | None:
    if scene.paused:
        return scene.t("⏸ The game is paused.")
    others = [player for player in scene.awaited if player != scene.reader]
    return scene.t("⏳ Waiting for {names}", names=scene.listing(others)) if others else None


def _ending_with(rows: Rows, button: Button) -> Rows:
    """A ruler has room for one more button in its last row."""
    if len(rows) == 2 and [len(row) for row in rows] == [4, 3]:
        return [rows[0], [*rows[1], button]]
    return [*rows, [button]]
