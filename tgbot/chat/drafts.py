"""A text that is shown back to its writer, and used only after their confirming tap."""

from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

from engine.game import Action
from tgbot.chat import answers, moves, people
from tgbot.chat.buttons import QUESTION, UseDraft
from tgbot.chat.entries import Acted, Post
from tgbot.chat.exchange import Exchange
from tgbot.screens import hosting
from tgbot.screens.game import Opening, Reading, Typed
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Draft, Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import new_id
from tgbot.store.boxes import Box

DRAFTS_KEPT = 3
# Three for each game that a person can be in. Telegram refuses a keyboard of over about 10 kB.
MOST_TARGETS = 60


@dataclass(frozen=True, slots=True)
class Fit:
    """A prompt that would take the text."""

    table: OpenMatch
    opening: Opening
    reading: Reading[Action]


def read(
    x: Exchange, table: OpenMatch, slot: str | None, typed: Typed
) -> Reading[Action] | str | None:
    player = table.roster.seat_of(x.user_id)
    if player is None or table.state is None:
        return None
    return x.screens(table).read(table.view(player), slot, typed, x.scene(table, player))


def offer(
    x: Exchange, profile: Profile, typed: Typed, fits: list[Fit], *, to_question: bool
) -> None:
    by_match = [list(own) for _, own in groupby(fits, lambda fit: fit.table.id)]
    # Where not all fit, every game still gets its first prompts.
    shown = [fit for fit in chain(*zip_longest(*by_match)) if fit][:MOST_TARGETS]
    targets = [
        (
            hosting.target_label(fit.opening.label, fit.table.venue.title * (len(by_match) > 1)),
            fit.table.id,
            fit.opening.slot,
        )
        for fit in fits
        if fit in shown
    ]
    if to_question and profile.asking:
        targets.append((hosting.question_label(profile.asking.question, x.t), QUESTION, "-"))
    x.send(hosting.confirm_draft(_keep(profile, typed), typed.text, targets, x.t))


async def offer_from_group(x: Exchange, table: OpenMatch, slot: str, typed: Typed) -> None:
    """A reply in the group that may only be small talk is asked about in private."""
    profile = await x.session.profile()
    if profile.reachable:
        t = translator(profile.language)
        target = (hosting.pass_on_label(t), table.id, slot)
        question = hosting.confirm_draft(_keep(profile, typed), typed.text, [target], t)
        x.post(Post(question), Box.of_user(profile.user_id))


async def confirm(x: Exchange, use: UseDraft) -> None:
    profile = await x.session.profile()
    draft = profile.drafts.get(use.draft_id)
    if draft is None:
        raise Refused(Why.STALE_BUTTON)
    if use.target is None:
        x.show(Message(Reply.IGNORED.say(x.t)))
        people.explain(x, await x.session.matches_of(profile), only_if_owed=True)
    elif use.target == QUESTION:
        if not await answers.take(x, profile, draft.text):
            x.reply(Reply.PROMPT_CLOSED)
    else:
        table = await x.session.open(use.target)
        typed = Typed(draft.text, draft.voice, draft.in_group)
        reading = read(x, table, use.slot, typed) if table else None
        if not (table and isinstance(reading, Reading)):
            x.answer(reading if isinstance(reading, str) else Reply.PROMPT_CLOSED.say(x.t))
            return
        text = await moves.make(x, table, reading.action, Acted(x.tapped_id, becomes_hand=True))
        x.answer(text)
        if not x.screens(table).has_hand:
            x.show(Message(text))
    del profile.drafts[use.draft_id]


def _keep(profile: Profile, typed: Typed) -> str:
    draft_id, kept = new_id(), list(profile.drafts.items())[1 - DRAFTS_KEPT :]
    profile.drafts = dict([*kept, (draft_id, Draft(typed.text, typed.voice, typed.in_group))])
    return draft_id
