#!lua
-- Store a replay, with a due entry if it is still to be done, unless its owner has too many pending.
--include connection/may_write
local replay, pending, due, retry = unpack(KEYS)
local id, now, seconds, most, record, record_seconds, status = unpack(ARGV, 1, 7)
redis.call('ZCARD', pending)
redis.call('ZCARD', due)
if redis.call('EXISTS', replay) == 1 then
  return 'stored' -- This very request, sent again.
end
if record ~= '' then
  local earlier = redis.call('GET', retry)
  if earlier then
    redis.call('EXPIRE', retry, record_seconds) -- A write, for WAIT to follow.
    return earlier
  end
end
redis.call('ZREMRANGEBYSCORE', pending, '-inf', string.format('%.0f', now - seconds * 1000))
if status == 'queued' and most ~= '0' and redis.call('ZCARD', pending) >= tonumber(most) then
  return 'full'
end
redis.call('HSET', replay, 'status', status, unpack(ARGV, 8))
redis.call('EXPIRE', replay, seconds)
if record ~= '' then
  redis.call('SET', retry, record, 'EX', record_seconds)
end
if status == 'queued' then
  redis.call('ZADD', pending, now, id)
  redis.call('EXPIRE', pending, seconds)
  redis.call('ZADD', due, now, id)
  redis.pcall('PUBLISH', due, '')
end
return 'stored'
