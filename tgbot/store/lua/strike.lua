-- Back off a wake-up that failed, up to an hour. ARGV: its name.
local strikes = redis.call('HINCRBY', STRIKES, ARGV[1], 1)
local wait = math.min(3600000, 2500 * 2 ^ math.min(strikes, 12))
redis.call('ZADD', WAKE, 'XX', whole(now + wait), ARGV[1])
