"""The place from which the request types were released. They are defined in `tgbot.requests`."""

from tgbot.requests import Blocked, BotStanding, Command, Migrated, Place, Request, Standing

__all__ = ["Blocked", "BotStanding", "Command", "Migrated", "Place", "Request", "Standing"]
