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
# String: when a bot process last showed that it was up.
HEARTBEAT = "yn:heartbeat"
# List of "<from>:<until>", oldest first: when no bot process was up.
OUTAGES = "yn:outages"
# Sorted set: "<kind>:<id>" of each document, by its next wake-up.
WAKE = "yn:wake"
# String: when a worker's clock last ticked, to within two seconds.
TICKED = "yn:ticked"
# Hash: how many times in a row each document's wake-up has failed.
STRIKES = "yn:strikes"
# Hash: the counts of the timer lateness histogram, which workers write and bots report.
LATENESS = "yn:lateness"

# A box is the outbox of one chat: "g<group id>" or "u<user id>".
# Hash at POSTS + box: slot -> "<order>|<revision>|<queued at>|<mode>|<JSON>", not yet delivered.
POSTS = "yn:posts:"
# Hash at SENT + box: slot -> "<chat id>|<message id>|<keyed hash>", for slots that may change.
SENT = "yn:sent:"
# List at PAST + box: "<chat id>|<message id>|<slot>" of a private chat's last retired slots,
# so that a late reply to one is not taken for an answer to another.
PAST = "yn:past:"
# Hash at BOX + box: `chat` id, `holder` and `leased` until, `held` until, `fails` and `budget`.
BOX = "yn:box:"
# Sorted set: boxes with posts, by when a courier should next look.
DUE = "yn:due"
# String: the counter behind orders and revisions.
SEQUENCE = "yn:sequence"
# List: the times of the last 30 calls to any chat.
BUDGET = "yn:budget"
# String at PHOTO + "<bot id>:<digest>": the file id of an uploaded board.
PHOTO = "yn:photo:"
# Channel: a commit has made a box due.
KICK = "yn:kick"

# Hash: `holder` and `until` of the one replica that may poll.
POLLER = "yn:poller"
# Hash at INBOX + bot id: update id -> "<kept at>|<JSON>", for polled updates that have to wait.
INBOX = "yn:inbox:"
# String at TEXT_MARK + a keyed hash of a private message's id: a keyed hash of its text.
TEXT_MARK = "yn:text:"
# Hash: the `id` and the `link` of the bot that last started on this data.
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
