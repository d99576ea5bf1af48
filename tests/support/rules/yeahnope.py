"""A game of YeahNOPE played by name of move, without counting stories, hands and steps."""

from engine.yeahnope.actions import Answer, GoOut, PickTile, PlayCard, Skip, Tell
from engine.yeahnope.state import Phase, Telling
from engine.yeahnope.story import SUSPENSE_MS
from tests.support.rules.tabletop import Tabletop
from tgbot.screens.message import plain
from tgbot.screens.yeahnope import YeahNopeScreens

ADA, BEN, CLEO, DEV, EVE = range(1, 6)


class Evening(Tabletop):
    """Ada tells first. Moves go to story number `at`."""

    def __init__(self, players=4, *, rounds=1, order="single", first=ADA, **options):
        choices = {"order": order} | ({"rounds": str(rounds)} if rounds else {})
        super().__init__(YeahNopeScreens(), players, choices=choices, first=first, **options)
        self.at = 0

    def take(self, step):
        self.news += getattr(super().take(step), "events", ())
        return step

    def told(self, reader):
        """The reader's news since they were last told."""
        own = [event for event in self.news if event.to == reader]
        self.news = [event for event in self.news if event.to != reader]
        return [plain(self.screens.news(event, self.scene(reader))) for event in own]

    @classmethod
    def after_yeahs(cls, yeahs, players=4, **options):
        """Ada's card is on the table, and the first so many tiles were true."""
        evening = cls(players, **options)
        evening.play_card()
        for tile in range(yeahs):
            evening.play_tile(tile, yeah=True)
        return evening

    @classmethod
    def tied(cls, players=3, **options):
        """Every first tile was a NOPE, so everybody has 1 point and an untold story."""
        evening = cls(players, **options)
        for evening.at in range(players):
            evening.play_story()
        return evening

    @property
    def story(self):
        return self.state.stories[self.at]

    @property
    def scores(self):
        return list(self.state.table.scores.values())

    @property
    def owing(self):
        return [(move.player, move.kind) for move in self.game.owed(self.state)]

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    def move_of(self, player):
        return next(move for move in self.game.owed(self.state) if move.player == player)

    def time_out(self, *players):
        for player in players:
            self.miss(self.move_of(player))

    def play_card(self, index=0):
        return self.act(self.story.storyteller, PlayCard(self.at, self.story.deal, index))

    def pick(self, tile, *guessers):
        return [self.act(p, PickTile(self.at, self.story.step, tile)) for p in guessers][-1]

    def go_out(self, *guessers):
        for guesser in guessers:
            self.act(guesser, GoOut(self.at, self.story.step))
            self.act(guesser, GoOut(self.at, self.story.step))

    def answer(self, yeah):
        return self.act(self.story.storyteller, Answer(self.at, self.story.step, yeah))

    def reveal(self):
        assert self.story.phase is Phase.SUSPENSE
        self.wait(SUSPENSE_MS)

    def play_tile(self, tile, yeah):
        self.pick(tile, *self.story.inside)
        self.answer(yeah)
        self.reveal()

    def play_story(self, yeahs=0):
        """Everybody stays in until the NOPE."""
        self.play_card()
        for tile in range(yeahs + 1):
            self.play_tile(tile, yeah=tile < yeahs)

    def skip_stories(self):
        for story in self.state.stories:
            if story.telling is Telling.ASKED:
                self.act(story.storyteller, Skip(story.number))

    def tell_stories(self):
        for story in self.state.stories:
            if story.telling is Telling.ASKED:
                self.act(story.storyteller, Tell(story.number, "Once"))
