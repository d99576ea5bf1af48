local last = tonumber(redis.call('GET', HEARTBEAT))
if last and now - last > 15000 then
  redis.call('RPUSH', OUTAGES, whole(last) .. ':' .. whole(now))
  redis.call('LTRIM', OUTAGES, -1000, -1)
end
redis.call('SET', HEARTBEAT, whole(now))
