-- The fields of `Health`, in order. Posts are counted in the first thousand boxes.
local posts, oldest = 0, now
for _, box in ipairs(redis.call('ZRANGE', DUE, 0, 999)) do
  for _, post in ipairs(redis.call('HVALS', POSTS .. box)) do
    posts = posts + 1
    oldest = math.min(oldest, tonumber(string.match(post, '^%d+|%d+|(%d+)')))
  end
end
local overdue = redis.call('ZCOUNT', WAKE, '-inf', whole(now - 1000))
return {bot_is_up() and 1 or 0, posts, now - oldest, overdue, redis.call('HGETALL', LATENESS)}
