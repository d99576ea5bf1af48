"""Every button that the bot shows, gathered from its screens with no Redis and no Telegram."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice, product
from random import Random

from engine.pacing import DAY_MS, Hours, Pace
from tests.engine import test_random_competition, test_random_sprint, test_random_yeahnope
from tests.support.rules.tabletop import START_MS, Tabletop
from tgbot.catalogue import catalogue
from tgbot.screens import guide, hosting, invitations, lobby, own_cards, preferences, scheduling
from tgbot.screens.game import Typed
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.message import plain
from tgbot.service.match.lobby import Cause, Terms
from tgbot.typed.card_lists import CardList

PLAYS = (
    test_random_competition.TestCompetition,
    test_random_sprint.TestSprint,
    test_random_yeahnope.TestYeahNope,
)
SHORT = {"length": "short", "rounds": "1"}
GROUP = "Game night"
ZONES = ("Asia/Kolkata", "America/Los_Angeles", "Europe/Dublin")


def all_labels():
    """For each language, a set of (in the group?, buttons in the row, label)."""
    found = defaultdict(set)
    games = [random_game(play(), seed) for play, seed in product(PLAYS, range(2))]
    # It takes many deals for both faces of every tile to come up.
    games += [
        islice(random_game(test_random_yeahnope.TestYeahNope(), n), 2, 5) for n in range(2, 14)
    ]
    for game in games:
        for top in game:
            # Most moves bring no new button, and then one language is enough to tell.
            if not labels_in(*game_messages(top, "en")) <= found["en"]:
                for language in LANGUAGES:
                    found[language] |= labels_in(*game_messages(top, language))
    for language in LANGUAGES:
        found[language] |= labels_in(*shared_messages(language))
    return found


def labels_in(in_group, in_private):
    return {
        (is_group, len(row), plain(button.label))
        for is_group, messages in ((True, in_group), (False, in_private))
        for message in messages
        for row in message.buttons
        for button in row
    }


def random_game(play, seed):
    dice, game, stale = Random(seed), play.screens.game, []
    # Clues of an ordinary length, since some labels hold one.
    play.typed = [*play.typed, Typed("orchestra")]
    pace = Pace.LIVE if game.timed or seed % 2 else Pace.RELAXED
    top = Tabletop(play.screens, 3, seed=seed, pace=pace, choices=SHORT)
    while not game.outcome(top.state):
        yield top
        top.language = "en"
        play.step(top, dice, stale, restless=False)


def game_messages(top, language):
    top.language, private = language, []
    for player in top.game.table(top.state).here:
        scene = top.scene(player)
        private += [slot.message for slot in top.slots(player)]
        targets = [
            (hosting.target_label(opening.label, title), scene.match_id, opening.slot)
            for opening in top.screens.openings(top.view(player), scene)
            for title in ("", GROUP)
        ]
        private.append(hosting.confirm_draft("d", "text", targets, scene.t))
    return [slot.message for slot in top.slots(None)], private


def shared_messages(language):
    t, games, cards = translator(language), catalogue(), ["I missed the last train"] * 30
    group = [guide.greeting(games, t), guide.rules_menu(games, t), guide.private_link("", "u", t)]
    for screens, pace in product(games.values(), Pace):
        top = Tabletop(screens, 3, pace=pace)
        top.language, options = language, screens.game.choices
        scene = top.scene(None)
        for values in product(*options.values()):
            choices = dict(zip(options, values, strict=True))
            seats = lobby.Lobby(
                seated=[1], held=[], host=1, choices=choices, first=None, scheduled_ms=None
            )
            busy = replace(seats, full=True, scheduled_ms=START_MS)
            for each in (seats, busy, replace(busy, next_night_ms=START_MS)):
                group.append(lobby.open_lobby(each, screens, scene))
        group += [preferences.group_settings(pace, bold, t) for bold in (False, True)]
    group += [
        hosting.too_few(3, START_MS, False, scene),
        hosting.confirm_skip(1, [2], scene),
        hosting.choose_to_kick([1, 2], scene),
        hosting.confirm_kick(1, scene),
        hosting.confirm_end(True, scene),
        hosting.result("", "group", scene),
    ]
    terms = Terms(Cause.NOTIFY, Pace.LIVE, None, None)
    questions = ("zone", "quiet", "schedule", "cards")
    private = [
        guide.welcome(games, scene.bot_link, t),
        guide.confirm_erasure(t),
        guide.which_game([(f"{g.title(t)} · {GROUP}", "m") for g in games.values()], "leave", t),
        hosting.away(scene),
        hosting.confirm_draft(
            "d", "", [(hosting.question_label(each, t), "m", "-") for each in questions], t
        ),
        scheduling.offer_times({START_MS + n * DAY_MS: 0 for n in range(8)}, scene, scheduled=True),
        scheduling.show_back({START_MS: 0}, scene),
        lobby.ready(seats, scene),
        invitations.invitation(terms, None, "g", screens, scene, playing=False),
        scheduling.appointment(START_MS, scene, moved=False, accepted=True, rung=True),
        preferences.choose_zone(ZONES, START_MS, t),
        preferences.own_settings(Hours(), START_MS, t),
        own_cards.overview("g", GROUP, len(cards), t),
        own_cards.listing("g", GROUP, cards, 1, t),
        own_cards.preview("g", "p", CardList(tuple(cards), titles=("Party",)), 0, t),
        own_cards.preview("g", "p", CardList(tuple(cards), first_may_be_title=True), 0, t),
        own_cards.confirm_clear("g", cards, t),
    ]
    return group, private
