"""/stats, for a group and for one person."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from babel.numbers import format_decimal

from tgbot.screens.game import Catalogue
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, lines, paragraphs
from tgbot.screens.names import labels

LISTED = 10


class Totals(Protocol):
    played: int
    wins: int
    points: int
    best: int | None


def group_records(
    totals: Mapping[str, Totals],
    regulars: Sequence[tuple[str, Mapping[str, Totals]]],
    catalogue: Catalogue,
    t: Translator,
) -> Message:
    names = labels({number: name for number, (name, _) in enumerate(regulars, 1)}, t)
    sections = []
    for key, screens in catalogue.items():
        if key not in totals:
            continue
        if screens.game.policies.team:
            rows = [_team_line(totals[key], t)]
        else:
            played = [(names[n], own[key]) for n, (_, own) in enumerate(regulars, 1) if key in own]
            played.sort(key=lambda row: (-row[1].wins, -row[1].points / row[1].played))
            rows = [f"{name}: {_player_line(own, t)}" for name, own in played[:LISTED]]
        sections.append(lines(_title(screens.title(t), totals[key], t), *rows))
    return _page(t("🏆 <b>This group's records</b>"), sections, t)


def own_records(
    totals: Mapping[str, Totals],
    with_computer: Mapping[str, Totals],
    catalogue: Catalogue,
    t: Translator,
) -> Message:
    sections = [
        lines(
            _title(screens.title(t), totals[key], t),
            (_team_line if screens.game.policies.team else _player_line)(totals[key], t),
        )
        for key, screens in catalogue.items()
        if key in totals
    ]
    sections += (
        lines(
            _title(t("🤖 {game} with the computer", game=screens.title(t)), own, t),
            None if screens.game.policies.team else _wins_line(own, t),
            _team_line(own, t),
        )
        for key, screens in catalogue.items()
        if (own := with_computer.get(key))
    )
    return _page(t("🏆 <b>Your records</b>"), sections, t)


def _page(heading: str, sections: list[str], t: Translator) -> Message:
    return Message(paragraphs(heading, *(sections or [t("No game has been finished yet.")])))


def _title(game: str, totals: Totals, t: Translator) -> str:
    return f"<b>{game}</b> · {t.plural('{n} game', '{n} games', totals.played)}"


def _player_line(totals: Totals, t: Translator) -> str:
    return t.plural(
        "{n} win out of {played}, average score {average}",
        "{n} wins out of {played}, average score {average}",
        totals.wins,
        played=totals.played,
        average=_average(totals, t),
    )


def _wins_line(totals: Totals, t: Translator) -> str:
    return t.plural("{n} win", "{n} wins", totals.wins)


def _team_line(totals: Totals, t: Translator) -> str:
    average = _average(totals, t)
    return t("Best score {best}, average {average}", best=totals.best, average=average)


def _average(totals: Totals, t: Translator) -> str:
    return format_decimal(totals.points / totals.played, "0.#", locale=t.language)
