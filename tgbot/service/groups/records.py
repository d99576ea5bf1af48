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
    """Keep who played and how, for Play again and for the next game night."""
    group.rematches[table.id] = Rematch(
        game=table.match.game,
        topic=table.venue.topic,
        pace=table.lobby.pace,
        choices=table.lobby.choices,
        user_ids=[profile.user_id for profile in profiles.values()],
        computers=len(table.roster.computers()),
    )
    group.rematches = dict(list(group.rematches.items())[-REMATCHES_KEPT:])
    if table.lobby.next_night_ms and (night := group.night(table.match.game, table.venue.topic)):
        night.pace, night.choices = table.lobby.pace, dict(table.lobby.choices)
        night.user_ids, night.unplayed = [profile.user_id for profile in profiles.values()], 0
        night.computers = len(table.roster.computers())
    for profile in profiles.values():
        group.link(profile)
        profile.practise(table.match.game, WHOLE_GAME)


def count(
    table: OpenMatch, group: Group, outcome: Outcome, profiles: Mapping[Player, Profile]
) -> None:
    game, team = table.match.game, outcome.team_score
    group.tallies.setdefault(game, Tally()).add(team, won=False)
    for player, profile in profiles.items():
        group.link(profile)
        # The latest to play stand last, and the first are dropped.
        regular = group.regulars.pop(profile.user_id, None) or Regular("")
        regular.name = profile.full_name
        group.regulars[profile.user_id] = regular
        points = outcome.scores.get(player, 0) if team is None else team
        for tallies in (profile.tallies, regular.tallies):
            tallies.setdefault(game, Tally()).add(points, won=player in outcome.winners)
    group.regulars = dict(list(group.regulars.items())[-REGULARS_KEPT:])
