"""What a group and the owners are told as the bot is let into it, or leaves it."""

from collections.abc import Sequence

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, escape, lines, paragraphs
from tgbot.screens.names import group_label, mention, tidy_name
from tgbot.service.notices import GroupWaits
from tgbot.service.owners.figures import GroupFacts, GroupState

GROUPS_A_PAGE = 8


def wait(t: Translator) -> Message:
    return Message(
        t("⏳ Whoever runs this bot has to allow each new group. I'll say here when you can play.")
    )


def farewell(t: Translator) -> Message:
    return Message(t("Whoever runs this bot has asked me to leave this group. Goodbye!"))


def question(event: GroupWaits, t: Translator) -> Message:
    by = None
    if event.by_id:
        name = escape(tidy_name(event.by_name)) or str(event.by_id)
        by = t("Asked by {name}.", name=mention(name, event.by_id))
    return Message(lines(_waits(event.title, t), by), [_verdicts(event.group_id, t)])


def groups_button(t: Translator) -> Button:
    return _list_button(t("Groups"), 0)


def group_list(groups: Sequence[GroupFacts], page: int, t: Translator) -> Message:
    if not groups:
        return Message(t("I am in no group."))
    last = (len(groups) - 1) // GROUPS_A_PAGE
    page = min(page, last)
    rows = [
        [Button(_label(group), pack(Kind.OWNER, group.id, "show"))]
        for group in groups[page * GROUPS_A_PAGE :][:GROUPS_A_PAGE]
    ]
    turns = [_list_button("◀️", page - 1)] if page > 0 else []
    turns += [_list_button("▶️", page + 1)] if page < last else []
    heading = t("<b>Groups: {count}</b>, the last used first.", count=len(groups))
    waiting = groups[0].state is GroupState.WAITING
    text = lines(heading, t("Those with ⏳ wait for your answer.") if waiting else None)
    return Message(text, [*rows, turns] if turns else rows)


def group_card(group: GroupFacts | None, t: Translator) -> Message:
    back = [groups_button(t)]
    if group is None:
        return Message(t("I no longer know that group."), [back])
    title = group_label(group.title)
    if group.state is GroupState.WAITING:
        return Message(_waits(group.title, t), [_verdicts(group.id, t), back])
    if group.state is GroupState.GONE:
        return Message(t("🚪 I have left <b>{group}</b>.", group=title), [back])
    facts = lines(
        t("✅ <b>{group}</b> can play.", group=title),
        t(
            "Open games: {games} · people who have played: {people}",
            games=group.open_games,
            people=group.players,
        ),
    )
    warning = t("If I leave, its games stop, and its records and cards are erased after 30 days.")
    leave = Button(t("Leave this group"), pack(Kind.OWNER, group.id, "leave"), style="danger")
    return Message(paragraphs(facts, warning), [[leave], back])


def allowed(group: GroupFacts, t: Translator) -> Message:
    """It has no button to leave, which a second tap on Allow could hit."""
    text = t("✅ <b>{group}</b> can play.", group=group_label(group.title))
    return Message(text, [[groups_button(t)]])


def _waits(title: str, t: Translator) -> str:
    return t("⏳ A new group wants to play: <b>{group}</b>", group=group_label(title))


def _verdicts(group_id: str, t: Translator) -> list[Button]:
    return [
        Button(t("Allow"), pack(Kind.OWNER, group_id, "allow"), style="success"),
        Button(t("Refuse"), pack(Kind.OWNER, group_id, "refuse"), style="danger"),
    ]


def _label(group: GroupFacts) -> str:
    return ("⏳ " if group.state is GroupState.WAITING else "") + group_label(group.title)


def _list_button(label: str, page: int) -> Button:
    return Button(label, pack(Kind.OWNER, "", "list", page))
