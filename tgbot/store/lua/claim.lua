-- Lease the most urgent boxes that are due, and pay for one call to each from the flood budgets.
-- ARGV: holder, lease in milliseconds, how many at most, 1 if the budgets apply.
-- Returns the time and its era, the milliseconds until it is worth asking again (-1: nothing waits),
-- 1 if over half of all calls are in use, and the fields of each `Parcel`.
in_memory_only()
local holder, lease_ms, most, limited = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4] == '1'
local ALL_A_SECOND = 30
-- While anybody plays live, what is less urgent than an answer leaves this many calls unused.
-- Otherwise it would spend the whole second's budget at once, and a clue would wait for the next.
local KEPT_FOR_LIVE, LIVE_FOR_MS = 14, 30000
-- However busy the bot is, this often a call goes to whichever box has waited longest.
local LONGEST_EVERY_MS = 250
local MOST_SPARE = 6

local parcels, next_ms = {}, math.huge
local live_ms, longest_ms = unpack(redis.call('HMGET', TURNS, 'live', 'longest'))

local function all_chats_affordable_at(priority)
  if not limited then
    return 0
  end
  local live = priority > ANSWER and math.abs(now - (live_ms or 0)) < LIVE_FOR_MS
  local allowed = ALL_A_SECOND - (live and KEPT_FOR_LIVE or 0)
  return (redis.call('LINDEX', BUDGET, allowed - 1) or 0) + 1000
end

-- Returns how many calls the chat could take after this one.
local function charge(box, stamps, priority)
  local spare = 0
  while spare < MOST_SPARE and affordable_at(box, stamps, spare + 1) <= now do
    spare = spare + 1
  end
  redis.call('LPUSH', BUDGET, whole(now))
  redis.call('LTRIM', BUDGET, 0, 2 * ALL_A_SECOND)
  local budget = whole(math.max(now, tonumber(stamps[1]) or 0) + 1000)
  if is_group(box) then
    table.insert(stamps, 1, whole(now))
    budget = table.concat(stamps, ',', 1, math.min(#stamps, GROUP_A_MINUTE + 1))
  end
  redis.call('HSET', BOX .. box, 'budget', budget)
  if priority == LIVE then
    live_ms = now
    redis.call('HSET', TURNS, 'live', whole(now))
  end
  return spare
end

-- In a group, anybody can ask for replies without end, so there they go after the games' posts.
local function most_urgent(box, subjects)
  local best, best_priority
  for _, subject in ipairs(subjects) do
    local priority = is_group(box) and subject.name == REPLIES and LAST + 1 or subject.priority
    if subject.due <= now and (not best or priority < best_priority) then
      best, best_priority = subject, priority
    end
  end
  return best
end

local function take(box, priority)
  local chat, last, turn, old_holder, budget, kept_for, kept_until = unpack(redis.call(
    'HMGET', BOX .. box, 'chat', 'last', 'turn', 'holder', 'budget', 'kept_for', 'kept_until'))
  if not chat then
    empty_box(box)
    return
  end
  local subject = most_urgent(box, subjects_of(box, kept_for, kept_until))
  local stamps = read_budget(budget)
  local affordable = limited and affordable_at(box, stamps, 0) or 0
  if not subject or affordable > now then
    next_ms = math.min(next_ms, schedule(box, math.max(now + 1, affordable)) or math.huge)
    return
  end
  local spare = limited and charge(box, stamps, priority) or MOST_SPARE
  redis.call('HSET', BOX .. box, 'holder', holder, 'leased', whole(now + lease_ms))
  redis.call('ZADD', READY, rank(math.min(priority, LAST - 1), now + lease_ms), box)
  parcels[#parcels + 1] = {
    box, chat, subject.name, subject.priority, turn or '', last or 0, spare,
    old_holder and 1 or 0,
    redis.call('EXISTS', POSTS .. box, SENT .. box, PAST .. box),
    redis.call('HGETALL', entries_key(box, subject.name)),
    redis.call('HGET', GIVEN .. box, subject.name) or '',
    subject.name == REPLIES and {} or redis.call('HMGET', DOC .. 'match:' .. subject.name, 'v', 'f', 'd'),
  }
end

local function first(priority, count)
  return redis.call(
    'ZRANGEBYSCORE', READY, rank(priority, 0), '(' .. rank(priority + 1, 0), 'WITHSCORES', 'LIMIT', 0, count)
end

-- Boxes in which the release before left posts are claimed like any other, and then taken over.
for _, box in ipairs(redis.call('ZRANGE', DUE, 0, 99)) do
  redis.call('ZREM', DUE, box)
  hasten(box, REPLIES, ANSWER + 1, now)
  schedule(box)
end

if limited and most > 0 and math.abs(now - (longest_ms or 0)) >= LONGEST_EVERY_MS then
  local box, priority, since = nil, nil, now - 2000
  for each = ANSWER, LAST do
    local head = first(each, 1)
    if head[1] and head[2] - each * SPAN < since then
      box, priority, since = head[1], each, head[2] - each * SPAN
    end
  end
  if box and all_chats_affordable_at(LIVE) <= now then
    redis.call('HSET', TURNS, 'longest', whole(now))
    take(box, priority)
  end
end

for priority = LIVE, LAST do
  local count = most - #parcels + 1
  local ranked = first(priority, count)
  for i = 1, #ranked, 2 do
    local due = math.max(ranked[i + 1] - priority * SPAN, all_chats_affordable_at(priority))
    if due > now or #parcels >= most then
      next_ms = math.min(next_ms, due)
      break
    end
    take(ranked[i], priority)
    if i + 1 == 2 * count then
      next_ms = now
    end
  end
  -- Some of this priority are due and were not looked at, so none of a lower one may go.
  if next_ms <= now then
    break
  end
end
local wait_ms = next_ms == math.huge and -1 or math.max(0, next_ms - now)
local busy = limited and (redis.call('LINDEX', BUDGET, ALL_A_SECOND / 2) or 0) + 1000 > now
return {now, era(), wait_ms, busy and 1 or 0, parcels}
