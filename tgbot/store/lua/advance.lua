-- ARGV: milliseconds; 1 if the bot counts as up for the time skipped.
if ARGV[2] == '1' and bot_is_up() then
  redis.call('INCRBY', HEARTBEAT, ARGV[1])
end
redis.call('INCRBY', SKEW, ARGV[1])
