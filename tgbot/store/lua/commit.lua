-- Everything that one update or wake-up changes. Redis does not undo a script that fails, so all
-- checks come before the first write.
-- ARGV[1] is MessagePack: dedupe key or '', its seconds, the new version, the format,
-- {name, version} of each document read, and the writes, each led by the name of its operation.
local seen, seen_s, version, format, reads, writes = unpack(cmsgpack.unpack(ARGV[1]))

if seen ~= '' and redis.call('EXISTS', SEEN .. seen) == 1 then
  return 'repeat'
end
for _, read in ipairs(reads) do
  if (redis.call('HGET', DOC .. read[1], 'v') or '') ~= read[2] then
    return 'conflict'
  end
end

local boxes = {}

-- A slot that is already waiting keeps its place in the queue.
local function queue(box, slot, mode, json)
  local revision = whole(redis.call('INCR', SEQUENCE))
  slot = slot == '' and '#' .. revision or slot
  local order, queued = string.match(redis.call('HGET', POSTS .. box, slot) or '', '^(%d+)|%d+|(%d+)')
  local header = {order or revision, revision, queued or whole(now), mode, json}
  redis.call('HSET', POSTS .. box, slot, table.concat(header, '|'))
  boxes[box] = true
end

local operations = {post = queue}

function operations.put(name, json, owner)
  redis.call('HSET', DOC .. name, 'v', version, 'f', format, 'd', json, 'o', owner)
end

function operations.delete(name)
  redis.call('DEL', DOC .. name, ASIDE .. name)
end

function operations.set_aside(name)
  redis.call('RENAME', DOC .. name, ASIDE .. name)
  redis.call('EXPIRE', ASIDE .. name, 30 * 86400)
end

function operations.wake(name, at)
  redis.call('HDEL', STRIKES, name)
  if at == '' then
    redis.call('ZREM', WAKE, name)
  else
    redis.call('ZADD', WAKE, at, name)
  end
end

function operations.address(box, chat)
  redis.call('HSET', BOX .. box, 'chat', chat)
  redis.call('EXPIRE', BOX .. box, BOX_KEPT_S)
end

-- The slot will never change again.
function operations.retire(box, slot, has_buttons)
  local mode, json = string.match(redis.call('HGET', POSTS .. box, slot) or '', '^[%d|]+(%a+)|(.*)')
  if json and mode ~= 'strip' then
    queue(box, slot, 'retired', json)
  elseif has_buttons and redis.call('HEXISTS', SENT .. box, slot) == 1 then
    queue(box, slot, 'strip', '')
  else
    forget_sent(box, slot)
  end
end

-- The slot's next post is a new message, and the old one is retired.
function operations.detach(box, slot, has_buttons)
  local record = redis.call('HGET', SENT .. box, slot)
  forget_sent(box, slot)
  if record and has_buttons then
    local old = '#' .. whole(redis.call('INCR', SEQUENCE))
    redis.call('HSET', SENT .. box, old, record)
    queue(box, old, 'strip', '')
  end
end

function operations.empty(box)
  empty_box(box)
  boxes[box] = nil
end

if seen ~= '' then
  redis.call('SET', SEEN .. seen, 1, 'EX', seen_s)
end
for _, write in ipairs(writes) do
  operations[write[1]](unpack(write, 2))
end

local kick = false
for box in pairs(boxes) do
  -- A courier that holds the lease looks again before it lets go.
  local state = redis.call('HMGET', BOX .. box, 'leased', 'held')
  local due = math.max(now, tonumber(state[1]) or 0, tonumber(state[2]) or 0)
  redis.call('ZADD', DUE, whole(due), box)
  kick = kick or due == now
end
if kick then
  redis.call('PUBLISH', KICK, '')
end
return 'done'
