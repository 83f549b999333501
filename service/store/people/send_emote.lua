#!lua flags=allow-oom
-- Publish an emote, unless its idempotency key has been used or its sender has had their fill in the window
-- that ends now. Returns 0; or the earlier request's fingerprint; or the milliseconds until there is room.
local sent, retry = unpack(KEYS)
local channel, message, most, window, now, id, fingerprint, retry_seconds = unpack(ARGV)
local earlier = retry and redis.call('GET', retry)
if earlier then
  return earlier
end
if most ~= '0' then
  redis.call('ZREMRANGEBYSCORE', sent, '-inf', string.format('%.0f', now - window))
  if redis.call('ZCARD', sent) >= tonumber(most) then
    local oldest = redis.call('ZRANGE', sent, 0, 0, 'WITHSCORES')[2] or now
    return math.min(oldest + window - now, tonumber(window))
  end
  redis.call('ZADD', sent, now, id)
  redis.call('PEXPIRE', sent, window)
end
if retry then
  redis.call('SET', retry, fingerprint, 'EX', retry_seconds)
end
redis.pcall('PUBLISH', channel, message)
return 0
