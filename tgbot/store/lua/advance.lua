-- ARGV: milliseconds; 1 if the bot counts as up for the time skipped.
if ARGV[2] == '1' and tonumber(ARGV[1]) > 0 and bot_is_up() then
  redis.call('SET', HEARTBEAT, whole(heartbeat + ARGV[1]))
end
redis.call('INCRBY', SKEW, ARGV[1])
