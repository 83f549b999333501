#!lua
-- Set fields of a player's record, unless the player has just been deleted or their metadata has changed.
local channel, metadata = ARGV[1], ARGV[2]
if redis.call('EXISTS', KEYS[1]) == 0 or (redis.call('HGET', KEYS[1], 'metadata') or '') ~= metadata then
  return 0
end
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
if channel ~= '' then
  redis.pcall('PUBLISH', channel, '')
end
return 1
