-- Show that a bot is up, and record what happened to time since one last did.
-- ARGV[1] is 1 to write the heartbeat to disk now.
local OUTAGE_MS, SETBACK_MS = 15000, 3000
-- Each write to disk costs several kilobytes. After a crash of Redis, an outage may be taken to
-- have begun this much earlier than it did, which only gives the players more time.
local SAVE_EVERY_MS = 60000

local function shift(key, ms)
  local scored = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  for i = 1, #scored, 2 do
    redis.call('ZADD', key, whole(scored[i + 1] - ms), scored[i])
  end
end

-- Everything that waits for a time is moved back with the clock. Each match does the same to its
-- own times when it is next opened.
local function set_back(ms)
  setback = redis.call('INCRBY', SETBACK, whole(ms))
  shift(WAKE, ms)
  for i, outage in ipairs(redis.call('LRANGE', OUTAGES, 0, -1)) do
    local from, to = string.match(outage, '(%d+):(%d+)')
    redis.call('LSET', OUTAGES, i - 1, whole(from - ms) .. ':' .. whole(to - ms))
  end
  redis.call('DEL', BUDGET, POLLER)
  for _, box in ipairs(redis.call('ZRANGE', READY, 0, -1)) do
    shift(SUBJECTS .. box, ms)
    redis.call('HDEL', BOX .. box, 'leased', 'budget')
    schedule(box)
  end
end

local gap = now - (heartbeat or now)
if gap > OUTAGE_MS then
  redis.call('RPUSH', OUTAGES, heartbeat .. ':' .. whole(now))
  redis.call('LTRIM', OUTAGES, -1000, -1)
elseif gap < -SETBACK_MS then
  set_back(-gap)
elseif ARGV[1] ~= '1' and math.abs(now - (redis.call('GET', HEARTBEAT_SAVED) or 0)) < SAVE_EVERY_MS then
  in_memory_only()
  redis.call('SET', HEARTBEAT, whole(now))
  return
end
redis.call('SET', HEARTBEAT, whole(now))
redis.call('SET', HEARTBEAT_SAVED, whole(now))
