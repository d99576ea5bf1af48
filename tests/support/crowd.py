"""People in a game's group who have no seat, and have never written to the bot."""


def onlookers(game, *names):
    people = [game.stack.telegram.user(name) for name in names]
    for person in people:
        game.group.members[person] = "member"
    return people


async def guess(person, post, numbers):
    """Tap these objects on a word's post. Returns the last toast."""
    buttons = [post.buttons[number - 1] for number in numbers]
    return [(await person.press(post, button)).toast for button in buttons][-1]
