-- The fields of `Health`, in order. What waits on purpose, to merge with later changes, is left
-- out, and entries are counted in the first thousand boxes.
local posts, oldest = 0, now
for _, box in ipairs(redis.call('ZRANGEBYSCORE', READY, 0, rank(LAST, now), 'LIMIT', 0, 1000)) do
  for _, subject in ipairs(redis.call('ZRANGEBYSCORE', SUBJECTS .. box, 0, rank(LAST, now))) do
    local count = 0
    for _, stored in ipairs(redis.call('HVALS', entries_key(box, subject))) do
      local entry = cmsgpack.unpack(stored)
      oldest = math.min(oldest, entry.at_ms)
      count = count + (entry.lasting and 0 or 1)
    end
    -- However many marks a subject has, they ask for one drawing.
    posts = posts + math.max(1, count)
  end
end
posts = posts + redis.call('ZCARD', DUE)
local overdue = redis.call('ZCOUNT', WAKE, '-inf', whole(now - 1000))
return {bot_is_up() and 1 or 0, posts, now - oldest, overdue, redis.call('HGETALL', LATENESS)}
