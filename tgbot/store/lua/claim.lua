-- Lease boxes that are due. ARGV: holder, lease in milliseconds, how many at most.
-- Returns the boxes, and the milliseconds until the next is due (-1: none is waiting).
local boxes = redis.call('ZRANGEBYSCORE', DUE, '-inf', whole(now), 'LIMIT', 0, ARGV[3])
local leased = whole(now + ARGV[2])
for _, box in ipairs(boxes) do
  redis.call('HSET', BOX .. box, 'holder', ARGV[1], 'leased', leased)
  redis.call('ZADD', DUE, leased, box)
end
local first = redis.call('ZRANGE', DUE, 0, 0, 'WITHSCORES')
return {boxes, first[2] and math.max(0, first[2] - now) or -1}
