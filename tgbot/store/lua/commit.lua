-- Everything that one update or wake-up changes. ARGV[1] is a `Commit` of writes.py.
-- Redis does not undo a script that fails, so all checks come before the first write.
-- Returns the verdict, the time, and 1 if a box has become due.
local commit = cmsgpack.unpack(ARGV[1])
-- A box that nobody can drain, or that somebody floods, stops growing here.
local MOST_REPLIES, MOST_ENTRIES = 20, 100

if commit.dedupe and redis.call('EXISTS', SEEN .. commit.dedupe.key) == 1 then
  return {'repeat', now, 0}
end
-- Work on documents that the process had kept has reckoned the time by itself.
if commit.era then
  local late = now - commit.now_ms
  if late < -2 or late > 1000 or not bot_is_up() or table.concat(era(), ' ') ~= commit.era then
    return {'conflict', now, 0}
  end
end
for _, read in ipairs(commit.reads) do
  local version, format = unpack(redis.call('HMGET', DOC .. read.name, 'v', 'f'))
  local size = redis.call('HSTRLEN', DOC .. read.name, 'd')
  if (version or '') ~= read.version or (format or '') ~= read.format or size ~= read.size then
    return {'conflict', now, 0}
  end
end

local operations = {}
-- For each box that was written to, how many entries it got.
local touched = {}

function operations.put(w)
  redis.call('HSET', DOC .. w.name, 'v', commit.version, 'f', commit.format, 'd', w.json, 'o', w.owner)
end

function operations.delete(w)
  redis.call('DEL', DOC .. w.name, ASIDE .. w.name)
end

function operations.set_aside(w)
  redis.call('RENAME', DOC .. w.name, ASIDE .. w.name)
  redis.call('EXPIRE', ASIDE .. w.name, 30 * 86400)
end

function operations.wake(w)
  redis.call('HDEL', STRIKES, w.name)
  if w.at_ms then
    redis.call('ZADD', WAKE, whole(w.at_ms), w.name)
  else
    redis.call('ZREM', WAKE, w.name)
  end
end

function operations.address(w)
  redis.call('HSET', BOX .. w.box, 'chat', whole(w.chat_id))
  redis.call('HSETNX', BOX .. w.box, 'turn', commit.version)
  redis.call('EXPIRE', BOX .. w.box, BOX_KEPT_S)
end

function operations.heard(w)
  if redis.call('EXISTS', BOX .. w.box) == 1 then
    note_message(w.box, w.message_id)
  end
end

local function drop_oldest_beyond(key, most)
  local stored, oldest, order, count = redis.call('HGETALL', key), nil, math.huge, 0
  for i = 1, #stored, 2 do
    local entry = cmsgpack.unpack(stored[i + 1])
    count = count + (entry.lasting and 0 or 1)
    if not entry.lasting and entry.order < order then
      oldest, order = stored[i], entry.order
    end
  end
  if count > most then
    redis.call('HDEL', key, oldest)
  end
end

function operations.file(w)
  local key, order = entries_key(w.box, w.subject), redis.call('INCR', SEQUENCE)
  local field = w.key or ('#' .. whole(order))
  local entry = {order = order, at_ms = commit.now_ms, lasting = w.lasting, body = w.body}
  local old = w.lasting and redis.call('HGET', key, field)
  if old then
    entry.at_ms = math.min(entry.at_ms, cmsgpack.unpack(old).at_ms)
  end
  if redis.call('HSET', key, field, cmsgpack.pack(entry)) == 1 and not w.lasting then
    local most = w.subject == REPLIES and MOST_REPLIES or MOST_ENTRIES
    if redis.call('HLEN', key) > most then
      drop_oldest_beyond(key, most)
    end
  end
  -- Subjects of equal priority go in the order in which this commit named them.
  touched[w.box] = (touched[w.box] or 0) + 1
  hasten(w.box, w.subject, w.priority, w.due_ms or now - 50 + math.min(50, touched[w.box]))
end

function operations.unfile(w)
  local key = entries_key(w.box, w.subject)
  for _, field in ipairs(redis.call('HKEYS', key)) do
    if string.sub(field, 1, #w.prefix) == w.prefix then
      redis.call('HDEL', key, field)
    end
  end
end

-- Somebody who is in two sprints at once gets the messages of both.
function operations.keep_for(w)
  local subjects, until_ms = unpack(redis.call('HMGET', BOX .. w.box, 'kept_for', 'kept_until'))
  if not subjects or subjects == w.subject or from_steady(until_ms) <= now then
    subjects, until_ms = w.subject, nil
  elseif not string.find(subjects, w.subject, 1, true) then
    subjects = subjects .. ' ' .. w.subject
  end
  until_ms = steady(math.max(from_steady(until_ms), w.until_ms))
  redis.call('HSET', BOX .. w.box, 'kept_for', subjects, 'kept_until', until_ms)
  touched[w.box] = touched[w.box] or 0
end

function operations.empty(w)
  empty_box(w.box)
  touched[w.box] = nil
end

function operations.count(w)
  local key = COUNTS .. whole(math.floor(now / 86400000))
  redis.call('HINCRBY', key, w.name, 1)
  redis.call('EXPIRE', key, w.kept_days * 86400)
end

function operations.publish(w)
  redis.call('PUBLISH', w.channel, w.text)
end

if commit.dedupe then
  redis.call('SET', SEEN .. commit.dedupe.key, 1, 'EX', commit.dedupe.kept_s)
end
for _, write in ipairs(commit.writes) do
  operations[write.op](write)
end
-- The heartbeat is seldom written to disk for its own sake, and here that costs nothing.
if heartbeat and (commit.dedupe or #commit.writes > 0) then
  redis.call('SET', HEARTBEAT, heartbeat)
end

local due = false
for box in pairs(touched) do
  due = (schedule(box) or math.huge) <= now + 1000 or due
end
if due and commit.kick then
  redis.call('PUBLISH', KICK, '')
end
return {'done', now, due and 1 or 0}
