-- Take over a box of format 1. ARGV[1] is an `Adoption` of format1.py.
local adoption = cmsgpack.unpack(ARGV[1])
local box = adoption.box
if redis.call('EXISTS', BOX .. box) == 0 then
  return
end
for subject, given in pairs(adoption.given) do
  redis.call('HSETNX', GIVEN .. box, subject, given)
  redis.call('EXPIRE', GIVEN .. box, BOX_KEPT_S)
end
for i, post in ipairs(adoption.posts) do
  -- An older replica that is still running may have delivered or replaced it meanwhile.
  if redis.call('HGET', POSTS .. box, post.slot) == post.stored then
    redis.call('HDEL', POSTS .. box, post.slot)
    if post.body ~= '' then
      -- Below zero, so that it goes before all that has been filed since.
      local order = -redis.call('INCR', SEQUENCE) + 2 * i - 2 * #adoption.posts
      local entry = {order = order, at_ms = now, lasting = true, body = post.body}
      redis.call('HSET', entries_key(box, post.subject), post.prefix .. whole(order), cmsgpack.pack(entry))
      hasten(box, post.subject, ANSWER + 1, now - #adoption.posts + i)
    end
  end
end
redis.call('DEL', SENT .. box, PAST .. box)
redis.call('ZREM', DUE, box)
schedule(box)
