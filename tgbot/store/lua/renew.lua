-- ARGV: holder, lease in milliseconds, boxes.
local leased = whole(now + ARGV[2])
for i = 3, #ARGV do
  if redis.call('HGET', BOX .. ARGV[i], 'holder') == ARGV[1] then
    redis.call('HSET', BOX .. ARGV[i], 'leased', leased)
    redis.call('ZADD', DUE, 'XX', leased, ARGV[i])
  end
end
