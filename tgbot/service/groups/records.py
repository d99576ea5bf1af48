"""What is left of a finished game. It is written in the commit that ends it, so exactly once."""

from collections.abc import Mapping

from engine.game import Outcome
from engine.table import Player
from tgbot.service.groups.group import Group, Regular, Rematch
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import WHOLE_GAME, Profile, Tally

REMATCHES_KEPT = 10
REGULARS_KEPT = 200


def remember(table: OpenMatch, group: Group, profiles: Mapping[Player, Profile]) -> None:
    """Keep who played and how, for Play again."""
    group.rematches[table.id] = Rematch(
        game=table.match.game,
        topic=table.venue.topic,
        pace=table.lobby.pace,
        choices=table.lobby.choices,
        user_ids=[profile.user_id for profile in profiles.values()],
        computers=len(table.roster.computers()),
    )
    group.rematches = dict(list(group.rematches.items())[-REMATCHES_KEPT:])
    for profile in profiles.values():
        _link(profile, group)
        profile.practise(table.match.game, WHOLE_GAME)


def count(
    table: OpenMatch, group: Group, outcome: Outcome, profiles: Mapping[Player, Profile]
) -> None:
    game, team = table.match.game, outcome.team_score
    group.tallies.setdefault(game, Tally()).add(team, won=False)
    for player, profile in profiles.items():
        _link(profile, group)
        # The latest to play stand last, and the first are dropped.
        regular = group.regulars.pop(profile.user_id, None) or Regular("")
        regular.name = profile.full_name
        group.regulars[profile.user_id] = regular
        points = outcome.scores.get(player, 0) if team is None else team
        for tallies in (profile.tallies, regular.tallies):
            tallies.setdefault(game, Tally()).add(points, won=player in outcome.winners)
    group.regulars = dict(list(group.regulars.items())[-REGULARS_KEPT:])


def _link(profile: Profile, group: Group) -> None:
    """Erasing a person finds the groups that name them by this list."""
    if group.id not in profile.group_ids:
        profile.group_ids.append(group.id)
