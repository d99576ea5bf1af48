"""What the page tells a newcomer beyond the bot's own words, read off the same two chats."""

from typing import Literal

from tgbot.playground.habits.move import buttons, is_owed
from tgbot.playground.telegram import Chat, Message
from tgbot.screens.callbacks import Kind

Stage = Literal["choose", "lobby", "play", "over"]


def stage(group: Chat, private: Chat) -> Stage:
    # The group can lag behind, since it takes only 20 posts and edits a minute.
    if any(map(awaits_move, private.messages)):
        return "play"
    # A lobby that has started has lost its buttons, but shows that it was edited.
    posts = [m for m in group.messages if m.sender.is_bot and (m.keyboard or m.edits)]
    if any(buttons(post, Kind.LOBBY, "start") for post in posts):
        return "lobby"
    if posts and buttons(posts[-1], Kind.AGAIN):
        return "over"
    has_moves = any(buttons(message, Kind.MOVE) for message in (*posts, *private.messages))
    # A sprint's scoreboard has only a link to the private chat.
    has_link = any(button.url for post in posts[-1:] for button in post.buttons)
    return "play" if has_moves or has_link else "choose"


def awaits_move(message: Message) -> bool:
    """An invitation shows a time too, but has none of a game's buttons."""
    return is_owed(message) and bool(buttons(message, Kind.MOVE) or buttons(message, Kind.HAND))
