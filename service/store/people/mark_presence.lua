#!lua flags=allow-oom
-- Add a `player:process` to those present at a game, or with 0 seconds take it out, and say so.
local present, absent = unpack(KEYS)
local player, process, seconds, now, channel, message = unpack(ARGV)
local member = player .. ':' .. process
if seconds == '0' then
  redis.call('ZREM', present, member)
else
  redis.call('ZADD', present, 0, member)
  redis.call('EXPIRE', present, seconds)
end
if redis.call('HEXISTS', absent, player) == 1 then
  redis.call('HSET', absent, player, seconds == '0' and now or 0)
end
redis.pcall('PUBLISH', channel, message)
