-- ARGV: the dedupe key or ''; the names of documents.
local answer = {
  now,
  bot_is_up() and 1 or 0,
  ARGV[1] ~= '' and redis.call('EXISTS', SEEN .. ARGV[1]) or 0,
  era(),
}
for i = 2, #ARGV do
  answer[#answer + 1] = redis.call('HMGET', DOC .. ARGV[i], 'v', 'f', 'd')
end
return answer
