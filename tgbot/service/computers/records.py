"""A game with a computer stays out of the group's records, and counts towards each person's own."""

from collections.abc import Mapping

from engine.game import Outcome
from engine.table import Player
from tgbot.service.people.profile import Profile, Tally


def count(game: str, outcome: Outcome, profiles: Mapping[Player, Profile]) -> None:
    for player, profile in profiles.items():
        points = outcome.scores.get(player, 0) if outcome.team_score is None else outcome.team_score
        tally = profile.computer_tallies.setdefault(game, Tally())
        tally.add(points, won=player in outcome.winners)
