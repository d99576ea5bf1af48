"""The bot's one-line answers outside the games' own moves. Each fits a toast."""

from enum import Enum

from tgbot.screens.language import Translator


def N_(text: str) -> str:
    """Marks a text for extraction. It is translated when it is used."""
    return text


class Reply(Enum):
    # Buttons
    STALE_BUTTON = N_("That button is no longer in use. /status shows what is open now.")
    GAME_OVER = N_("That game is over. /play starts another.")
    BORROWED = N_("That button belongs to another player. Yours are in your private chat with me.")
    BROKEN = N_("Something went wrong, and nothing was changed. Please try again.")
    TOO_FAST = N_("That is too much at once. Wait a minute, then try again.")
    NO_OTHER_MOVE = N_("You have no other move just now. This one can wait until its deadline.")
    SEE_BELOW = N_("Your hand is at the bottom of this chat.")
    CANCELLED = N_("Cancelled. Nothing has changed.")

    # Commands
    UNKNOWN_COMMAND = N_("I don't know that command. /help lists them.")
    GROUP_ONLY = N_("That command works in a group. Send it there.")
    PRIVATE_ONLY = N_("That one is personal: send it to me in a private chat.")
    NO_GAME = N_("No game is on here. /play starts one.")
    NOT_STARTED = N_("The game has not started yet. /status shows the lobby.")
    NAMELESS = N_(
        "I can't tell who you are while you post anonymously. Send that under your own name."
    )
    ADMINS_ONLY = N_("Only the group's admins can do that.")
    HOST_ONLY = N_(
        "Only the host, {host}, or an admin can do that. If the host is away, any player can."
    )
    HOST_ONLY_FOR_A_DAY = N_(
        "Only the host, {host}, or an admin can do that. "
        "Once the lobby is a day old, any player can."
    )
    HOST_ONLY_FOR_MINUTES = N_(
        "Only the host, {host}, or an admin can do that. "
        "Once the lobby is ten minutes old, any player can."
    )

    # Seats
    ROOM_TAKEN = N_("{game} is already on here. /join takes a seat, and /status shows the table.")
    TOO_MANY_ROOMS = N_("This group has {limit} games open, which is the limit. /end one first.")
    TOO_MANY_GAMES = N_("You are in {limit} games, which is the limit. /leave one first.")
    BOT_REMOVED = N_("I am no longer in that group. Add me to it again first.")
    LOBBY_OPENED = N_("The lobby is open in the group.")
    JOINED = N_("You're in!")
    JOINED_LATE = N_("You're in! Your moves will come to your private chat.")
    ALREADY_SEATED = N_("You already have a seat.")
    SEAT_HELD = N_("Your seat is held. Press Start in our private chat to take it.")
    TABLE_FULL = N_("All {limit} seats are taken.")
    NO_SEAT_FOR_COMPUTER = N_("All {limit} seats are taken, so there is none for a computer.")
    JOIN_IN_GROUP = N_("This link holds no seat for you. To play, press Join in your group.")
    NOT_SEATED = N_("You have no seat in this game. Press Join, or send /join in the group.")
    NOTHING_TO_LEAVE = N_("You have no seat in this game, so there is nothing to leave.")
    BARRED = N_("You were taken out of this game. You can join the next one.")
    IN_NO_GAME = N_("You are in no game just now. /play starts one.")
    LEFT = N_("You have left the game.")
    WELCOME_BACK = N_("Welcome back!")

    # The lobby
    STARTED = N_("The game is on! Your moves come to your private chat.")
    ALREADY_STARTED = N_("This game has started. /join takes a seat in it.")
    TOO_FEW = N_(
        "Players seated: {count}. This game needs at least {limit}, so ask others to press Join."
    )
    CHOSEN = N_("Saved.")
    GOES_FIRST = N_("You go first.")
    SCHEDULED = N_("Scheduled. Everybody seated is sent the time.")
    START_ASLEEP = N_(
        "🌙 {count} of those seated would be asleep, and I will not ring them. "
        "To play all the same, press Start again."
    )
    START_HELD = N_(
        "A seat is still held for {names}, who can come in later. "
        "To start all the same, press Start again."
    )
    START_HELD_AND_ASLEEP = N_(
        "A seat is still held for {names}. 🌙 Asleep: {count}. "
        "To start all the same, press Start again."
    )
    START_KEPT = N_(
        "Seats kept for people in line: {count}. They can come in later. "
        "To start all the same, press Start again."
    )
    # No longer said. It stays because its name was released.
    TIMES_SENT = N_("Choose the time in our private chat.")
    TIME_GONE = N_("That time has passed. Choose a later one.")
    TIME_MOVED = N_("That time no longer holds. /status in the group shows the lobby.")
    TIME_DROPPED = N_("The time is called off. Everybody seated is told.")
    TIME_UNREADABLE = N_("I can't read that as a time. Try 20:00, Friday 7 pm or in 3 days.")
    TIME_PAST = N_("That is in the past. Type a time that is still to come.")
    TIME_TOO_FAR = N_("That is over {days} days ahead. Type an earlier date.")
    TIME_OF_DAY_MISSING = N_("I need the time of day too. Type both, such as Friday 19:00.")
    WRONG_WEEKDAY = N_("That date falls on another weekday. Check it, or type only one of them.")
    NO_SUCH_DATE = N_("The calendar has no such date. Type another.")
    TIME_SKIPPED = N_("Your clocks jump over that time when summer time begins. Type another.")
    TIME_NEEDS_ZONE = N_("To schedule that time, I need your zone.")

    # Invitations and game nights
    NOT_INVITED = N_("This invitation no longer stands.")
    NOT_IN_GROUP = N_("You are no longer in that group.")
    MEMBERS_HIDDEN = N_(
        "Telegram will not confirm to me that you are in this group, so I cannot invite you. "
        "It will once I am an admin here."
    )
    TOO_MANY_TO_INVITE = N_("{limit} people here have asked for that already, which is the limit.")
    INVITATIONS_STOPPED = N_(
        "🔕 No more invitations from this group. /notify there brings them back."
    )
    INVITATIONS_COME_HERE = N_("Your invitations will come here.")
    IN_LINE = N_(
        "You are number {number} in line. I will invite you in private, and keep your seat. "
        "/leave in the group takes you out."
    )
    OUT_OF_LINE = N_("You are no longer in line for a seat.")
    WEEKLY = N_(
        "🔁 It is a game night now. Each week the lobby opens a day ahead, "
        "and invites the last players."
    )
    WEEKLY_NEEDS_ZONE = N_("Send me /timezone in private, so that it follows your summer time.")
    NO_NIGHT = N_("There is no such game night any more.")
    NIGHT_HOST_ONLY = N_("Only the host of the game night, or an admin, can change it.")
    TOO_MANY_NIGHTS = N_("This group has {limit} game nights, which is the limit. Stop one first.")

    # Running a game
    STILL_PLAYING = N_("Your game is still on: here it is again. /end ends it.")
    PAUSED = N_("The game is paused. The host or an admin can /resume it in the group.")
    PAUSED_BY_REMOVAL = N_("The game is paused until somebody adds me to the group again.")
    QUEUED = N_("Many sprints are running, so yours waits for its turn. Its clock stands still.")
    NOT_PAUSED = N_("The game is not paused.")
    CANNOT_PAUSE = N_("A game against the clock cannot be paused or skipped. /end stops it.")
    NOTHING_TO_SKIP = N_(
        "Nobody is late yet: a player can be skipped after their reminder. Try again from {time}."
    )
    NOBODY_TO_SKIP = N_("The game is waiting for nobody's move, so there is nothing to skip.")
    SKIP_NEEDS_ANOTHER = N_("You asked for this. Another player has to confirm it.")
    NOBODY_TO_KICK = N_("That person has no seat in this game. /kick alone lists the players.")
    NAME_TO_KICK = N_("Add one name to /kick, or send it in reply to that player. Seated: {names}.")
    REPEAT_TO_CONFIRM = N_("You are posting anonymously, so send the same again to confirm.")
    REPEAT_TO_KICK = N_("You are posting anonymously, so send the same again to take {name} out.")
    NAME_THE_GAME = N_("Two games are on. Say which: {commands}")
    OWN_STORY = N_("That is your own story. The applause is for the others to give.")
    APPLAUDED = N_("Your applause is counted.")
    WILL_WAIT = N_("Waiting. Anybody in the group can /join.")
    DONE = N_("Done.")

    # The crowd
    CROWD_FULL = N_("This game's crowd is full, with {limit} people. Guess along in the next one.")
    TOO_MANY_CROWDS = N_("You are guessing along in {limit} games. Wait until one of them ends.")

    # Typed text
    EDIT_IGNORED = N_("Editing a message changes nothing: what you first sent stands.")
    NOTHING_TO_TYPE = N_("Nothing is waiting for that just now. /status shows what you owe.")
    PROMPT_CLOSED = N_("That prompt is closed. /status shows what you owe.")
    IGNORED = N_("Fine, I have ignored it.")

    # Settings
    ZONE_UNREADABLE = N_(
        "I can't find that zone. Try a big city (Tokyo), an offset (UTC+5:30) "
        "or the time on your clock (14:30)."
    )
    QUIET_UNREADABLE = N_("I can't read those hours. Try 23:00-08:00, 11pm to 7am, or off.")
    QUIET_TOO_LONG = N_("Quiet hours can last 12 hours at most. Try 22:00-09:00.")
    SETTING_UNREADABLE = N_("Add one of these words to /settings: {words}")

    # Own cards
    DECK_IN_GROUP = N_("Send /deck in the group whose cards you want to edit. It is for admins.")
    DECK_NEEDS_NAME = N_("Cards are edited in private, so send /deck without being anonymous.")
    DECK_EMPTY = N_("This group has no cards of its own yet.")
    DECK_HAS_ALL = N_("The deck has all of these already.")
    DECK_FULL = N_("That would make {count} cards, and the limit is {limit}. Nothing was added.")
    NO_SUCH_CARD = N_("Give the numbers from the list, as in /deck remove 3 7-9")
    DECK_CHANGED = N_("The deck has changed since I asked. Nothing was removed.")
    FILE_UNAVAILABLE = N_("I could not fetch that file. Paste the cards here, or send it again.")
    FILES_NOT_SERVED = N_("This bot's server gives it no files. Paste the cards here instead.")

    def say(self, t: Translator, **values: object) -> str:
        return t(self.value, **values)
