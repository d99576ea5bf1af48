"""Every Redis key. All start with `yn:`, beside RQ's own `rq:`.

The Lua scripts get these names from `scripts.py`, so this is the one place that spells them.
"""

# Hash for each document, at DOC + "<kind>:<id>": `v` version, `f` format, `d` JSON, and `o`, the
# group that is told if the JSON cannot be read.
DOC = "yn:doc:"
# A document that could not be read, as it was, under the same name.
ASIDE = "yn:aside:"
# String at SEEN + "<bot id>:<update id>": that update has been committed.
SEEN = "yn:seen:"

# String: milliseconds added to Redis's TIME. Only tests and the playground set it.
SKEW = "yn:skew"
# String: by how many milliseconds in all the clock has been found set back.
SETBACK = "yn:setback"
# String: when a bot process last showed that it was up.
HEARTBEAT = "yn:heartbeat"
# String: when the heartbeat was last written to disk.
HEARTBEAT_SAVED = "yn:heartbeat-saved"
# List of "<from>:<until>", oldest first: when no bot process was up.
OUTAGES = "yn:outages"
# Sorted set: "<kind>:<id>" of each document, by its next wake-up.
WAKE = "yn:wake"
# String: when a worker's clock last ticked.
TICKED = "yn:ticked"
# Hash: how many times in a row each document's wake-up has failed.
STRIKES = "yn:strikes"
# Hash: the counts of the timer lateness histogram, which workers write and bots report.
LATENESS = "yn:lateness"

# Hash at COUNTS + the number of a day since 1970: how often each thing happened on it.
COUNTS = "yn:counts:"

# A box is the outbox of one chat: "g<group id>" or "u<user id>". Its entries are filed by subject:
# the id of a match, or REPLIES for all else.
REPLIES = "~"
# Hash at ENTRIES + "<box>:<subject>": key -> `Entry`, for what has yet to be drawn and delivered.
ENTRIES = "yn:entries:"
# Sorted set at SUBJECTS + box: those that have entries, by rank (see `lua/boxes.lua`).
SUBJECTS = "yn:subjects:"
# Hash at GIVEN + box: subject -> what the chat was last given, as the projector records it.
GIVEN = "yn:given:"
# Hash at BOX + box: `chat` id, the id of its `last` message, `holder` and `leased` until, `turn`,
# `held` until, `fails`, `budget`, and the subject that it is `kept_for` until `kept_until`.
BOX = "yn:box:"
# Sorted set: boxes with entries, by rank.
READY = "yn:ready"
# String: the counter behind the order and the revisions of entries.
SEQUENCE = "yn:sequence"
# List: the times of the last 30 calls to any chat.
BUDGET = "yn:budget"
# Hash: when a `live` call was last made, and when one was last made for the box that had waited
# `longest`.
TURNS = "yn:turns"
# The outbox of format 1, which `format1.py` describes and takes over.
POSTS = "yn:posts:"
SENT = "yn:sent:"
PAST = "yn:past:"
DUE = "yn:due"
# String at PHOTO + "<bot id>:<digest>": the file id of an uploaded board.
PHOTO = "yn:photo:"
# Channel: a commit in a process with no courier has made a box due.
KICK = "yn:kick"

# Channel: a `PageNews` after each commit that may have changed a match with open pages.
PAGE_NEWS = "yn:page-news"
# Sorted set: "<match id>:<page id>" of each open page, by when its lease runs out.
PAGES = "yn:pages"

# Hash: `holder` and `until` of the one replica that may poll.
POLLER = "yn:poller"
# Hash at INBOX + bot id: update id -> "<kept at>|<JSON>", for polled updates that have to wait.
INBOX = "yn:inbox:"
# String at TEXT_MARK + a keyed hash of a private message's id: a keyed hash of its text.
TEXT_MARK = "yn:text:"
# Hash: the `id` of the bot that last started on this data.
BOT = "yn:bot"
# Set at PRESENTED + bot id: every text that the bot has put on its own profile.
PRESENTED = "yn:presented:"

# Keys under HOST tell of this installation and not of its games, so no backup holds them.
HOST = "yn:host:"
# String: the JSON of a `LastBackup`.
LAST_BACKUP = "yn:host:backup"
# String: the share of the data's disk that is free, from 0 to 1.
FREE_DISK = "yn:host:disk"
# String: the token of a restore that has begun and not ended.
RESTORING = "yn:host:restoring"
# String that a backup writes, to see that Redis reports changes to it.
PROBE = "yn:host:probe"
