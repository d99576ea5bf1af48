"""Short ways to a finished game."""

from tests.support.yeahnope import YeahNope


async def end_game(friends, host=None):
    host = host or friends.people[0]
    await friends.command(host, "/end")
    await friends.press(host, "End it", friends.group.with_button("End it"))


async def storyteller_wins(friends, points=1):
    """YeahNOPE, ended after one story in which the first player scores that many points."""
    game = await YeahNope.start(friends)
    story = await game.play_card(friends.people[0])
    for tile in range(points):
        await story.play(tile, yeah=tile < points - 1)
    await end_game(friends)
    return game
