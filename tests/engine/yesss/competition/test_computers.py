from msgspec.structs import replace

from engine.yesss.competition.fouls import open_to_foul
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE, Position


def scored(computers):
    game = Position(5).speak(ADA).votes(ADA, right=(CLEO, DEV, EVE))
    game.state = replace(game.state, computers=computers)
    return game


def test_a_foul_needs_a_majority_of_the_people_only():
    game = scored(computers=(DEV, EVE))
    game.foul(ADA, ADA)
    assert game.scores[BEN] == 3
    game.foul(ADA, CLEO)
    assert game.scores == {}


def test_no_foul_is_offered_where_only_one_person_could_call_it():
    for computers, offered in (((DEV, EVE), True), ((CLEO, DEV, EVE), False)):
        game = scored(computers)
        assert open_to_foul(game.state, game.of(ADA)) is offered
