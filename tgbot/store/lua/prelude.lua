local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + (redis.call('GET', SKEW) or 0)

-- Lua would write a large number with an exponent.
local function whole(number)
  return string.format('%.0f', number)
end

local function bot_is_up()
  return now - (redis.call('GET', HEARTBEAT) or 0) <= 3000
end

-- Key expiry only collects garbage: a box outlasts the slowest move, or the longest pause, by far.
local BOX_KEPT_S = 60 * 86400

local function forget_sent(box, slot)
  local message = string.match(redis.call('HGET', SENT .. box, slot) or '', '^[^|]+|%d+|')
  redis.call('HDEL', SENT .. box, slot)
  if message and string.sub(box, 1, 1) == 'u' and string.sub(slot, 1, 1) ~= '#' then
    redis.call('LPUSH', PAST .. box, message .. slot)
    redis.call('LTRIM', PAST .. box, 0, 7)
    redis.call('EXPIRE', PAST .. box, 7 * 86400)
  end
end

local function empty_box(box)
  redis.call('DEL', POSTS .. box, SENT .. box, PAST .. box, BOX .. box)
  redis.call('ZREM', DUE, box)
end
