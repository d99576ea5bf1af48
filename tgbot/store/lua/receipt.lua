-- Record what became of a parcel, and give up its lease. ARGV[1] is a `_Return` of outbox.py.
-- Returns the milliseconds until the box is due again (-1: it is empty, or in other hands).
local r = cmsgpack.unpack(ARGV[1])
local box, subject, receipt = r.box, r.subject, r.receipt
local state, key = BOX .. box, entries_key(box, subject)

local chat, turn, holder, budget, last =
  unpack(redis.call('HMGET', state, 'chat', 'turn', 'holder', 'budget', 'last'))
-- With another turn this receipt is a repeat, or the box was emptied and must stay so. A restart of
-- Redis forgets the holder, and then the receipt still counts.
if not chat or (turn or '') ~= r.turn or (holder and holder ~= r.holder) then
  return -1
end

-- An entry that was filed again during the call has a new order, and stays.
local changed = false
local stored = redis.call('HGETALL', key)
for i = 1, #stored, 2 do
  if cmsgpack.unpack(stored[i + 1]).order > r.newest then
    changed = true
  elseif r.used[stored[i]] then
    redis.call('HDEL', key, stored[i])
  end
end
-- What was filed during the call may yet be drawn against the record.
if receipt.forget and not changed then
  redis.call('HDEL', GIVEN .. box, subject)
elseif receipt.given == '' then
  redis.call('HDEL', GIVEN .. box, subject)
elseif receipt.given then
  redis.call('HSET', GIVEN .. box, subject, receipt.given)
  redis.call('EXPIRE', GIVEN .. box, BOX_KEPT_S)
end
-- Ids start anew with another bot, so a lower one counts too unless somebody wrote during the call.
if receipt.message_id and (tonumber(last) or 0) == r.last then
  redis.call('HSET', state, 'last', whole(receipt.message_id))
elseif receipt.message_id then
  note_message(box, receipt.message_id)
end

local stamps = read_budget(budget)
if r.limited and receipt.verdict == 'unused' then
  redis.call('LREM', BUDGET, 1, whole(r.claimed_ms))
  if is_group(box) then
    table.remove(stamps, 1)
  elseif stamps[1] then
    stamps[1] = whole(stamps[1] - 1000)
  end
  redis.call('HSET', state, 'budget', table.concat(stamps, ','))
end
if receipt.verdict == 'flood' then
  redis.call('HSET', state, 'held', steady(now + receipt.hold_ms))
elseif receipt.verdict == 'failed' then
  local fails = redis.call('HINCRBY', state, 'fails', 1)
  redis.call('HSET', state, 'held', steady(now + math.min(60000, 250 * 2 ^ math.min(fails, 10))))
elseif receipt.verdict == 'moved' then
  redis.call('HSET', state, 'chat', whole(receipt.new_chat_id))
end
redis.call('HSET', state, 'turn', r.next_turn)
if receipt.verdict == 'sent' or receipt.verdict == 'dropped' then
  redis.call('HDEL', state, 'holder', 'leased', 'fails')
else
  redis.call('HDEL', state, 'holder', 'leased')
end

if not receipt.rest and redis.call('EXISTS', key) == 0 then
  redis.call('ZREM', SUBJECTS .. box, subject)
elseif receipt.rest and not changed then
  local _, since = unrank(tonumber(redis.call('ZSCORE', SUBJECTS .. box, subject) or now))
  local rest = receipt.rest
  local due = math.max(rest.due_ms, r.limited and affordable_at(box, stamps, rest.spare) or 0)
  due = math.max(due, now + rest.wait_ms)
  redis.call('ZADD', SUBJECTS .. box, rank(rest.priority, due > now and due or since), subject)
end

local due = schedule(box)
-- Somebody who was erased may have come back, and have more waiting.
if receipt.erase and not due then
  empty_box(box)
end
return due and math.max(0, due - now) or -1
