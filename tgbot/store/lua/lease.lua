-- ARGV: holder; milliseconds, 0 to give the lease up. Returns 1 if the holder had or got it.
in_memory_only()
local lease = redis.call('HMGET', POLLER, 'holder', 'until')
if lease[1] and lease[1] ~= ARGV[1] and tonumber(lease[2]) > now then
  return 0
end
redis.call('HSET', POLLER, 'holder', ARGV[1], 'until', whole(now + ARGV[2]))
return 1
