-- Push due wake-ups ahead by a lease, so that a lost job is simply made again.
-- ARGV: lease in milliseconds, how many at most. Returns name and due time, in turn.
in_memory_only()
redis.call('SET', TICKED, whole(now), 'EX', 10)
if not bot_is_up() then
  return {}
end
local due = redis.call('ZRANGEBYSCORE', WAKE, '-inf', whole(now), 'WITHSCORES', 'LIMIT', 0, ARGV[2])
for i = 1, #due, 2 do
  redis.call('ZADD', WAKE, whole(now + ARGV[1]), due[i])
end
return due
