#!lua flags=allow-oom
-- Forget a replay, and wake whoever is waiting for it.
local replay, due, pending = unpack(KEYS)
local id, channel = unpack(ARGV)
redis.call('UNLINK', replay)
redis.call('ZREM', due, id)
redis.call('ZREM', pending, id)
redis.pcall('PUBLISH', channel, '')
