-- One step through all documents of some kinds. ARGV: the cursor, how many keys to look at, and the
-- kinds. Returns the next cursor, and the kind, key and row of each document that was found.
local wanted, found = {}, {}
for i = 3, #ARGV do
  wanted[ARGV[i]] = true
end
local cursor, names = unpack(redis.call('SCAN', ARGV[1], 'MATCH', DOC .. '*', 'COUNT', ARGV[2]))
for _, key in ipairs(names) do
  local kind = string.match(key, '^[^:]*', #DOC + 1)
  if wanted[kind] and redis.call('TYPE', key).ok == 'hash' then
    found[#found + 1] = {kind, key, redis.call('HMGET', key, 'v', 'f', 'd')}
  end
end
return {cursor, found}
