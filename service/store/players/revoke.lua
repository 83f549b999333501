#!lua flags=allow-oom
-- Remove one token, and wake the player's streams.
local channel, field = unpack(ARGV)
redis.call('HDEL', KEYS[1], field)
redis.pcall('PUBLISH', channel, '')
