-- The leases of open pages. ARGV: what to do, for how many milliseconds, and the pages.
-- They go by the machine's own time, so that a playground which skips ahead closes no page.
local real = now - (skew or 0)
local verb, ms = ARGV[1], tonumber(ARGV[2])

if verb == 'take' then
  return redis.call('ZADD', PAGES, whole(real + ms), ARGV[3])
end

in_memory_only()
for i = 3, #ARGV do
  redis.call('ZADD', PAGES, 'XX', whole(real + ms), ARGV[i])
end
-- Returns the pages whose leases have run out, or are from before the clock was set back.
local lapsed = redis.call('ZRANGEBYSCORE', PAGES, '-inf', whole(real))
for _, page in ipairs(redis.call('ZRANGEBYSCORE', PAGES, whole(real + 60000), '+inf')) do
  lapsed[#lapsed + 1] = page
end
return lapsed
