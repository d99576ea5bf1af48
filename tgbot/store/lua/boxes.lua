-- Stands before the scripts that work on the outbox.
--
-- Boxes, and the subjects in a box, are sorted by rank: first by priority, then by when they are
-- due. A score holds both, as priority * SPAN + time. `Priority` in boxes.py names the priorities.
local SPAN = 2 ^ 44
local LIVE, ANSWER, LAST = 0, 1, 4
-- Key expiry only collects garbage: a box outlasts the slowest move, or the longest pause, by far.
local BOX_KEPT_S = 60 * 86400
local GROUP_A_MINUTE, PRIVATE_BURST = 18, 4

local function rank(priority, due)
  return whole(priority * SPAN + due)
end

local function unrank(score)
  local priority = math.floor(score / SPAN)
  return priority, score - priority * SPAN
end

-- A box keeps the times until which it waits with all setbacks of the clock added, so that they stay
-- right through the next.
local function steady(time)
  return whole(time + (setback or 0))
end

local function from_steady(stored)
  return stored and stored - (setback or 0) or 0
end

local function is_group(box)
  return string.sub(box, 1, 1) == 'g'
end

local function entries_key(box, subject)
  return ENTRIES .. box .. ':' .. subject
end

-- Makes a subject at least this urgent, and due by this time.
local function hasten(box, subject, priority, due)
  local score = redis.call('ZSCORE', SUBJECTS .. box, subject)
  if score then
    local old_priority, old_due = unrank(tonumber(score))
    priority, due = math.min(priority, old_priority), math.min(due, old_due)
  end
  redis.call('ZADD', SUBJECTS .. box, rank(priority, due), subject)
end

-- A box's subjects, the most urgent first. While it is kept for one match, the others wait.
local function subjects_of(box, kept_for, kept_until)
  local subjects = {}
  local ranked = redis.call('ZRANGE', SUBJECTS .. box, 0, -1, 'WITHSCORES')
  for i = 1, #ranked, 2 do
    local name, priority, due = ranked[i], unrank(tonumber(ranked[i + 1]))
    local kept = kept_for and from_steady(kept_until) > now
    if kept and name ~= REPLIES and not string.find(kept_for, name, 1, true) then
      priority, due = LAST, math.max(due, from_steady(kept_until))
    end
    subjects[#subjects + 1] = {name = name, priority = priority, due = due}
  end
  return subjects
end

-- Gives a box its place among the others. Returns when it is due, or nil if it is empty.
local function schedule(box, not_before)
  local leased, held, kept_for, kept_until =
    unpack(redis.call('HMGET', BOX .. box, 'leased', 'held', 'kept_for', 'kept_until'))
  local subjects = subjects_of(box, kept_for, kept_until)
  if #subjects == 0 then
    redis.call('ZREM', READY, box)
    return nil
  end
  local priority, due = LAST, math.huge
  for _, subject in ipairs(subjects) do
    due = math.min(due, subject.due)
  end
  due = math.max(due, tonumber(leased) or 0, from_steady(held), not_before or 0)
  for _, subject in ipairs(subjects) do
    if subject.due <= math.max(now, due) + 1000 then
      priority = math.min(priority, subject.priority)
    end
  end
  redis.call('ZADD', READY, rank(priority, due), box)
  return due
end

local function empty_box(box)
  for _, subject in ipairs(redis.call('ZRANGE', SUBJECTS .. box, 0, -1)) do
    redis.call('DEL', entries_key(box, subject))
  end
  redis.call('DEL', SUBJECTS .. box, GIVEN .. box, BOX .. box, POSTS .. box, SENT .. box, PAST .. box)
  redis.call('ZREM', READY, box)
  redis.call('ZREM', DUE, box)
end

local function note_message(box, message_id)
  if message_id > (tonumber(redis.call('HGET', BOX .. box, 'last')) or 0) then
    redis.call('HSET', BOX .. box, 'last', whole(message_id))
  end
end

-- A chat's flood budget, from its `budget` field. A group's is the times of its last calls, newest
-- first. A private chat's is the time at which its burst will be whole again.
local function read_budget(stored)
  local stamps = {}
  for stamp in string.gmatch(stored or '', '%d+') do
    -- One that lies far ahead is from before the clock was set back.
    if tonumber(stamp) <= now + (PRIVATE_BURST + 1) * 1000 then
      stamps[#stamps + 1] = stamp
    end
  end
  return stamps
end

-- When the chat can take a call, and still have `spare` calls left.
local function affordable_at(box, stamps, spare)
  if is_group(box) then
    return (stamps[GROUP_A_MINUTE - spare] or -60000) + 60000
  end
  return (stamps[1] or 0) - math.max(0, PRIVATE_BURST - 1 - spare) * 1000
end
