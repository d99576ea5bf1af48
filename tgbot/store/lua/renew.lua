-- Extend the leases of calls that are still under way. ARGV: holder, milliseconds, boxes.
in_memory_only()
for i = 3, #ARGV do
  if redis.call('HGET', BOX .. ARGV[i], 'holder') == ARGV[1] then
    redis.call('HSET', BOX .. ARGV[i], 'leased', whole(now + ARGV[2]))
    schedule(ARGV[i])
  end
end
