-- Stands before every script: the one clock.
local time = redis.call('TIME')
local skew, heartbeat, setback = unpack(redis.call('MGET', SKEW, HEARTBEAT, SETBACK))
local now = time[1] * 1000 + math.floor(time[2] / 1000) + (skew or 0)

-- Lua would write a large number with an exponent.
local function whole(number)
  return string.format('%.0f', number)
end

-- A heartbeat in the future means that the clock was set back, and that no bot has noticed yet.
local function bot_is_up()
  return math.abs(now - (heartbeat or 0)) <= 3000
end

-- Changes when time is skipped, set back or lost, and when another bot takes over the data.
local function era()
  return {
    skew or '0',
    setback or '0',
    redis.call('LINDEX', OUTAGES, -1) or '0:0',
    redis.call('HGET', BOT, 'id') or '0',
  }
end

-- What the script writes from here on stays off the disk, and so costs no wait and no wear.
-- It is for leases and signs of life, which mean nothing after a restart of Redis.
local function in_memory_only()
  redis.set_repl(redis.REPL_NONE)
end
