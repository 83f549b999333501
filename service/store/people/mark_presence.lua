#!lua flags=allow-oom
-- Add a `player:process` to those present at a game, or with 0 seconds take it out, and say so.
local present = KEYS[1]
local member, seconds, channel, message = unpack(ARGV)
if seconds == '0' then
  redis.call('ZREM', present, member)
else
  redis.call('ZADD', present, 0, member)
  redis.call('EXPIRE', present, seconds)
end
redis.pcall('PUBLISH', channel, message)
