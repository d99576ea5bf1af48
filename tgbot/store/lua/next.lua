-- Record what became of a box's last post, then hand out its next and charge the flood budget.
-- With nothing to send now, give up the lease and return the milliseconds to wait (-1: empty).
local box, holder, limited, slot, revision, verdict, value, was_edit = unpack(ARGV)
local posts, sent, state = POSTS .. box, SENT .. box, BOX .. box

local GROUP_A_MINUTE, PRIVATE_BURST, ALL_A_SECOND = 18, 4, 30
local KEPT_FOR_NEW_MESSAGES, KEPT_FROM_FLEETING = 2, 6

-- Somebody who was erased may have come back, and have more posts waiting.
if verdict == 'erase' and redis.call('HLEN', posts) <= 1 then
  empty_box(box)
elseif verdict == 'sent' or verdict == 'dropped' or verdict == 'erase' then
  local waiting = string.match(redis.call('HGET', posts, slot) or '', '^%d+|(%d+)')
  if waiting == revision then
    redis.call('HDEL', posts, slot)
  end
  -- With nothing waiting, this receipt is a repeat, or the box was emptied and must stay so.
  -- A slot that was detached during its edit must not get its old message back.
  local detached = was_edit == '1' and redis.call('HEXISTS', sent, slot) == 0
  if waiting and value ~= '' and not detached then
    redis.call('HSET', sent, slot, value)
    redis.call('EXPIRE', sent, BOX_KEPT_S)
  elseif waiting then
    forget_sent(box, slot)
  end
  redis.call('HDEL', state, 'fails')
elseif verdict == 'gone' then
  redis.call('HDEL', sent, slot)
elseif redis.call('EXISTS', state) == 1 then
  if verdict == 'moved' then
    redis.call('HSET', state, 'chat', value)
  elseif verdict == 'flood' then
    redis.call('HSET', state, 'held', whole(now + (tonumber(value) or 0)))
  elseif verdict == 'failed' then
    local fails = redis.call('HINCRBY', state, 'fails', 1)
    redis.call('HSET', state, 'held', whole(now + math.min(60000, 250 * 2 ^ math.min(fails, 10))))
  end
end

local chat, leaseholder, held, budget =
  unpack(redis.call('HMGET', state, 'chat', 'holder', 'held', 'budget'))
if leaseholder and leaseholder ~= holder then
  return -1
end

local function release(due)
  redis.call('HDEL', state, 'holder', 'leased')
  if not due then
    redis.call('ZREM', DUE, box)
    return -1
  end
  redis.call('ZADD', DUE, whole(due), box)
  return due - now
end

-- A group's budget is the times of its last calls, newest first. A private chat's is the time
-- at which its burst will be whole again.
local is_group = string.sub(box, 1, 1) == 'g'
local stamps = {}
for stamp in string.gmatch(budget or '', '%d+') do
  stamps[#stamps + 1] = stamp
end

local function affordable_at(kept)
  if limited ~= '1' then
    return 0
  elseif is_group then
    return (stamps[GROUP_A_MINUTE - kept] or -60000) + 60000
  end
  return (stamps[1] or 0) - math.max(0, PRIVATE_BURST - 1 - kept) * 1000
end

local best
local waiting = redis.call('HGETALL', posts)
for i = 1, #waiting, 2 do
  local order, mode = string.match(waiting[i + 1], '^(%d+)|%d+|%d+|(%a+)')
  local record = redis.call('HGET', sent, waiting[i])
  -- A message in a group's former chat cannot be edited.
  if record and string.match(record, '^[^|]+') ~= chat then
    record = false
  end
  local is_edit = record and true or mode == 'strip'
  if is_edit and mode == 'fleeting' and affordable_at(KEPT_FROM_FLEETING) > now then
    redis.call('HDEL', posts, waiting[i])
  else
    local rank = tonumber(order) + (is_edit and 2 ^ 50 or 0)
    if not best or rank < best.rank then
      best = {rank = rank, slot = waiting[i], post = waiting[i + 1], record = record, edit = is_edit}
    end
  end
end
if not chat then
  redis.call('DEL', posts, state)
end
if not best or not chat then
  return release(nil)
elseif not leaseholder then
  return release(now)
end

local due = math.max(tonumber(held) or 0, affordable_at(best.edit and KEPT_FOR_NEW_MESSAGES or 0))
if limited == '1' then
  due = math.max(due, (redis.call('LINDEX', BUDGET, ALL_A_SECOND - 1) or 0) + 1000)
end
if due > now then
  return release(due)
end

if limited == '1' then
  redis.call('LPUSH', BUDGET, whole(now))
  redis.call('LTRIM', BUDGET, 0, ALL_A_SECOND - 1)
  if is_group then
    table.insert(stamps, 1, whole(now))
    budget = table.concat(stamps, ',', 1, math.min(#stamps, GROUP_A_MINUTE))
  else
    budget = whole(math.max(now, tonumber(stamps[1]) or 0) + 1000)
  end
  redis.call('HSET', state, 'budget', budget)
end
-- Until a receipt says otherwise, nobody knows what the message shows: the edit may land unseen.
if best.record then
  redis.call('HSET', sent, best.slot, string.match(best.record, '^[^|]+|%d+|'))
end
return {now, chat, best.slot, best.post, best.record or ''}
