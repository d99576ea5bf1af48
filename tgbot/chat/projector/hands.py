"""Keeps a player's hand at the bottom of their chat.

What decides between an edit, a new message and no call at all:

- The player's own tap edits the hand that they tapped. What they type gets a new hand below it.
- News is edited into a hand that is still the chat's last message, and otherwise comes with a new
  one. An edit can go unseen, so a new hand repeats what was edited in since the player last acted.
- Nobody else changes the buttons under a player's finger. If others give them a move, or a
  different one, it comes on a new hand. If others end their move, only More is left.
- All else, such as the count of the other moves, lags until one of these draws the hand again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from engine.pacing import MINUTE_MS, Pace
from tgbot.chat.entries import Acted, Postponed
from tgbot.chat.projector.calls import Delete, Edit, Result, Send
from tgbot.chat.projector.given import HAND, LATE, Held, Left, Shown
from tgbot.chat.projector.plan import Plan
from tgbot.screens import hand as hands
from tgbot.screens.callbacks import Kind
from tgbot.screens.hand import IDLE, MORE, Hand, Layout, Prompt
from tgbot.screens.message import Message, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.service.marks import Notice
from tgbot.store.outbox import Verdict

# The second tap of a double tap must not land on the next move, so that appears no sooner.
DOUBLE_TAP_MS = 350
# A hand gathers news up to this many lines, and then a new one starts afresh.
MOST_NEWS = 8


@dataclass(slots=True)
class Occasion:
    """Why a hand is being drawn. Each key is that of an entry which the hand uses up."""

    news: dict[str, Notice] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)
    acted: Acted | None = None
    acted_ms: int = 0
    postponed: list[str] = field(default_factory=list)
    # It is to be sent again: as a reminder, in the morning, or for /status.
    again: bool = False
    note: str | None = None
    ring: bool = False

    def take(self, key: str, entry: Acted | Postponed, at_ms: int) -> None:
        self.keys.append(key)
        if isinstance(entry, Postponed):
            self.postponed.append(entry.key)
        else:
            self.acted, self.acted_ms = entry, at_ms
            self.again |= entry.again


class HandPlanner:
    def __init__(
        self, plan: Plan, occasion: Occasion, scene: Scene, say: Callable[[Notice], str | None]
    ) -> None:
        self._plan, self._occasion, self._scene, self._say = plan, occasion, scene, say
        self._given = plan.given
        self._held = plan.given.hand or Held()
        self._shown = plan.given.slots.get(HAND, Shown(0, ""))
        # The courier that died may have sent a new hand, which would stay the last message.
        self._held.buried |= plan.parcel.in_doubt
        if occasion.acted and not occasion.acted.again:
            self._held.seen = self._held.settled = len(self._held.news)

    def draw(self, hand: Hand) -> None:
        held, occasion, acted = self._held, self._occasion, self._occasion.acted
        held.later = [
            key
            for key in dict.fromkeys(reversed([*held.later, *occasion.postponed]))
            if any(prompt.key == key for prompt in hand.prompts)
        ][::-1]
        is_last = self._shown.message_id == self._plan.parcel.last_message_id
        tapped = bool(acted and acted.message_id == self._shown.message_id)
        owes = any(prompt.move for prompt in hand.prompts)
        must_be_new = bool(
            not self._shown.message_id
            or occasion.again
            or occasion.ring
            or held.buried
            or (owes and not (held.owed or acted))
            or (acted and (acted.typed or acted.becomes_hand))
        )
        if not must_be_new:
            layout = self._layout(hand, self._key(hand, anew=False), [*held.news, *self._fresh()])
            if not acted:
                layout = self._as_it_was(hand, layout)
            message = hands.message(hand, layout, self._scene)
            same_buttons = self._plan.digests.of(message.buttons) == held.buttons or layout.bare
            is_news = bool(occasion.news or acted) or layout.key != held.key
            is_known = bool(self._shown.digest) and not self._plan.parcel.in_doubt
            if is_known and not is_news and same_buttons and self._core(hand, layout) == held.core:
                self._use_up()
                return
            has_room = hands.fits(message) and len(layout.news) <= MOST_NEWS
            if has_room and (acted or same_buttons) and (is_last or tapped or not is_news):
                self._edit(hand, layout, message)
                return
        self._send(hand)

    def finish(self, result: Message, key: str, ring: bool) -> None:
        """The result takes the hand's place, under the news that the player has yet to see."""
        unseen = [*self._held.news[self._held.seen :], *self._fresh()]
        text = paragraphs(lines(*self._lines(unseen)), result.text)
        message = structs.replace(result, text=text)
        if not hands.fits(message) and unseen:
            self._send_news_alone(unseen)
            return

        def record(_: Result) -> None:
            self._plan.used.add(key)
            self.put_away(delete=self._held.asks and not self._held.news)
            self._use_up()
            self._plan.draw_again = True

        self._plan.send(Send(message, ring=ring), record)

    def close(self) -> None:
        """There is nothing left to ask, in a game that is over or that the player has left."""
        acted = self._occasion.acted
        self.put_away()
        for key, notice in self._occasion.news.items():
            self._tell_late(key, notice)
        if not (acted and acted.note):
            self._plan.used.update(self._occasion.keys)
            return
        note = Message(acted.note)
        call = (
            Edit(acted.message_id, note) if acted.becomes_hand and acted.message_id else Send(note)
        )
        self._plan.answer(call, lambda _: self._plan.used.update(self._occasion.keys))

    def put_away(self, *, delete: bool = False) -> None:
        """The hand will not change again. If it asks for something, it must stop doing so."""
        given, held = self._given, self._held
        shown, given.hand = given.slots.pop(HAND, None), None
        if shown and shown.message_id:
            given.remember(shown.message_id, held.key)
            if held.asks or delete:
                given.left.append(Left(shown, held.detail, held.news, delete))
        self.tidy()

    def tidy(self) -> None:
        """Plan what the hands that were left behind still need."""
        plan, left = self._plan, self._given.left
        if not left or plan.tidying:
            return
        old = left[0]

        def record(result: Result) -> None:
            if old.delete and result.verdict is not Verdict.SENT:
                old.delete = False  # Telegram deletes nothing that is two days old.
            else:
                left.remove(old)
            self.tidy()

        if old.delete:
            plan.tidy(Delete(old.shown.message_id), record)
        else:
            message = hands.left_behind(old.detail, self._lines(old.news), self._scene)
            plan.tidy(Edit(old.shown.message_id, message, bool(old.shown.picture)), record)

    def _tell_late(self, key: str, notice: Notice) -> None:
        """News that comes after the result, such as applause, has a message that its like edit."""
        plan, slot = self._plan, LATE + self._plan.digests.of(_plain(notice))
        message, old = self._news_message([notice]), self._given.slots.get(slot)
        if plan.final or (old and old.digest == plan.digests.of_message(message)):
            plan.used.add(key)
        else:
            plan.show(slot, Send(message))

    def _key(self, hand: Hand, *, anew: bool) -> str:
        """The hand stays on its prompt or page until the player moves on, or that is over."""
        held, acted = self._held, self._occasion.acted
        prompts = [prompt.key for prompt in hand.prompts]
        pages = [MORE, *(page.key for page in hand.pages)]
        if acted and acted.page in (*pages, *prompts):
            return acted.page or IDLE
        shown = _find(hand.prompts, held.key)
        owed = [count for count, prompt in enumerate(hand.prompts, 1) if prompt.move]
        if owed and (self._occasion.again or not held.owed):
            # A reminder, or a player's first move for a while, must not hide behind a later offer.
            return min(prompts[: owed[-1]], key=self._place_in_line)
        outranked = anew and (self._occasion.again or not (shown and shown.move))
        if shown and not outranked and held.key not in self._occasion.postponed:
            return held.key
        if held.key in pages and not (acted or anew):
            return held.key
        return min(prompts, key=self._place_in_line, default=IDLE)

    def _place_in_line(self, key: str) -> int:
        """What was put off comes last, in the order in which it was."""
        return self._held.later.index(key) + 1 if key in self._held.later else 0

    def _layout(self, hand: Hand, key: str, news: Sequence[Notice]) -> Layout:
        acted, prompt = self._occasion.acted, _find(hand.prompts, key)
        kinds = [each.kind for each in self._scene.deadlines if prompt and each.move == prompt.move]
        is_repeated = key == IDLE and hand.idle_confirms and acted and acted.is_confirmation
        return Layout(
            key=key,
            news=self._lines(news),
            note=self._occasion.note or (acted.note if acted and not is_repeated else None),
            with_lesson=bool(acted and acted.explain) or all(map(self._scene.is_new_to, kinds)),
        )

    def _as_it_was(self, hand: Hand, layout: Layout) -> Layout:
        """What the player did not do themselves adds no button, and moves none."""
        buttons = self._plan.digests.of(hands.message(hand, layout, self._scene).buttons)
        return replace(layout, bare=layout.key == IDLE and buttons != self._held.buttons)

    def _edit(self, hand: Hand, layout: Layout, message: Message) -> None:
        plan, held, shown = self._plan, self._held, self._shown
        news = _merged([*held.news, *self._fresh()])

        def record(result: Result) -> None:
            self._given.slots[HAND] = plan.shown(message, result)
            if result.verdict is not Verdict.GONE:
                self._hold(hand, layout, message, news, held.seen, held.settled)

        call = plan.edit_of(shown, message)
        is_same = plan.digests.of_message(message) == shown.digest and not call.new_picture
        if is_same and not plan.parcel.in_doubt:
            record(Result(Verdict.SENT, shown.message_id, bool(shown.picture)))
            return
        moves_on = self._occasion.acted and layout.key != held.key and _has_moves(message)
        due_ms = self._occasion.acted_ms + DOUBLE_TAP_MS if moves_on else 0
        plan.answer(call, record, due_ms=due_ms, doubt=lambda: setattr(shown, "digest", ""))

    def _send(self, hand: Hand) -> None:
        held, occasion, acted = self._held, self._occasion, self._occasion.acted
        start = held.settled if occasion.again else held.seen
        news = _merged([*held.news[start:], *self._fresh()])
        layout = self._layout(hand, self._key(hand, anew=True), news)
        message = hands.message(hand, layout, self._scene)
        if not hands.fits(message):
            if news:
                self._send_news_alone(news)
                return
            layout = replace(layout, with_lesson=False, note=None)
            message = hands.message(hand, layout, self._scene)
        # The old hand goes if it would say nothing that the new one does not, unless it is quoted.
        is_copy = not held.news or (occasion.again and start == 0)
        delete = is_copy and (held.asks or occasion.again) and not (acted and acted.typed)

        def record(result: Result) -> None:
            if result.verdict is Verdict.GONE and acted:
                self._plan.used.update(occasion.keys)
                held.buried = True
                return
            later = held.later
            self.put_away(delete=delete)
            self._given.slots[HAND] = self._plan.shown(message, result)
            self._hold(hand, layout, message, news, len(news), 0).later = later

        if acted and acted.becomes_hand and acted.message_id and not occasion.ring:
            call = self._plan.edit_of(Shown(acted.message_id, ""), message)
            due_ms = occasion.acted_ms + DOUBLE_TAP_MS if _has_moves(message) else 0
            self._plan.answer(call, record, due_ms=due_ms)
        else:
            send = Send(message, ring=occasion.ring)
            self._plan.send(send, record, doubt=lambda: setattr(held, "buried", True))

    def _send_news_alone(self, news: list[Notice]) -> None:
        """What does not fit on the hand goes in a message just before it."""
        count = len(news)
        while count > 1 and not hands.fits(self._news_message(news[:count])):
            count -= 1

        def record(_: Result) -> None:
            held = self._held
            told = [key for key, notice in self._occasion.news.items() if _plain(notice) in sent]
            self._plan.used.update(told)
            held.seen = held.settled = len(held.news)
            held.buried = self._plan.draw_again = True

        sent = news[:count]
        self._plan.send(Send(self._news_message(sent)), record)

    def _news_message(self, news: Sequence[Notice]) -> Message:
        return Message(lines(self._scene.heading(), *self._lines(news)))

    def _hold(
        self,
        hand: Hand,
        layout: Layout,
        message: Message,
        news: list[Notice],
        seen: int,
        settled: int,
    ) -> Held:
        prompt = _find([*hand.prompts, *hand.pages], layout.key)
        held = self._given.hand = Held(
            key=layout.key,
            detail=hand.detail,
            core=self._core(hand, layout),
            buttons=self._plan.digests.of(message.buttons),
            asks=prompt is not None,
            owed=any(each.move for each in hand.prompts),
            news=news,
            seen=min(seen, len(news)),
            settled=min(settled, len(news)),
            later=self._held.later,
        )
        self._use_up()
        return held

    def _core(self, hand: Hand, layout: Layout) -> str:
        """What must not lag: the deadline that is shown, a pause, the language and the board."""
        scene, prompt = self._scene, _find(hand.prompts, layout.key)
        # Only live play shows seconds, and a slow delivery moves a deadline by a few.
        shown_ms = 1000 if scene.pace is Pace.LIVE else MINUTE_MS
        own = (each for each in scene.deadlines if prompt and each.move == prompt.move)
        deadline = [each.at_ms // shown_ms for each in own]
        return self._plan.digests.of((deadline, scene.paused, scene.t.language, hand.picture))[:6]

    def _use_up(self) -> None:
        self._plan.used.update([*self._occasion.news, *self._occasion.keys])
        acted, shown = self._occasion.acted, self._given.slots.get(HAND)
        question = acted.message_id if acted and acted.becomes_hand else None
        if question and (shown is None or shown.message_id != question):
            self._given.stale.append(question)

    def _fresh(self) -> list[Notice]:
        return [_plain(notice) for notice in self._occasion.news.values()]

    def _lines(self, news: Sequence[Notice]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self._say, news))))


def _find(prompts: Sequence[Prompt], key: str) -> Prompt | None:
    return next((prompt for prompt in prompts if prompt.key == key), None)


def _plain(notice: Notice) -> Notice:
    return structs.replace(notice, ring=False)


def _merged(news: Sequence[Notice]) -> list[Notice]:
    """Of two that are the same, such as applause for one story, the later stays."""
    return [notice for at, notice in enumerate(news, 1) if notice not in news[at:]]


def _has_moves(message: Message) -> bool:
    data = (button.data or "" for row in message.buttons for button in row)
    return any(each.startswith(f"{Kind.MOVE}:") for each in data)
