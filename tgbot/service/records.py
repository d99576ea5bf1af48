"""What is left of a finished game. It is written in the commit that ends it, so exactly once."""

from collections.abc import Mapping

from engine.game import Outcome
from engine.table import Player
from tgbot.store.documents import Group, Match, Profile, Regular, Rematch, Tally

REMATCHES_KEPT = 10
REGULARS_KEPT = 200


def remember(match: Match, group: Group, profiles: Mapping[Player, Profile]) -> None:
    """Who played, and how: for Play again, and so that erasure can find this group."""
    group.rematches[match.id] = Rematch(
        game=match.game,
        topic=match.topic,
        pace=match.pace,
        choices=match.choices,
        user_ids=[profile.user_id for profile in profiles.values()],
    )
    group.rematches = dict(list(group.rematches.items())[-REMATCHES_KEPT:])
    for profile in profiles.values():
        if group.id not in profile.group_ids:
            profile.group_ids.append(group.id)


def count(match: Match, group: Group, outcome: Outcome, profiles: Mapping[Player, Profile]) -> None:
    team = outcome.team_score
    _add(group.tallies, match.game, team, won=False)
    for player, profile in profiles.items():
        if group.id not in profile.group_ids:
            profile.group_ids.append(group.id)
        # The latest to play stand last, and the first are dropped.
        regular = group.regulars.pop(profile.user_id, None) or Regular("")
        regular.name = profile.full_name
        group.regulars[profile.user_id] = regular
        points = outcome.scores.get(player, 0) if team is None else team
        for tallies in (profile.tallies, regular.tallies):
            _add(tallies, match.game, points, won=player in outcome.winners)
    group.regulars = dict(list(group.regulars.items())[-REGULARS_KEPT:])


def _add(tallies: dict[str, Tally], game: str, points: int | None, *, won: bool) -> None:
    tally = tallies.setdefault(game, Tally())
    tally.played += 1
    tally.wins += won
    if points is not None:
        tally.points += points
        tally.best = points if tally.best is None else max(tally.best, points)
