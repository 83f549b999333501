#!lua
-- Set fields of a player's record, unless the player has just been deleted, or their name or metadata has changed.
--include players/indexing
local channel, name, metadata, entry = unpack(ARGV)
if redis.call('HGET', player, 'name') ~= name or (redis.call('HGET', player, 'metadata') or '') ~= metadata then
  return 0
end
redis.call('HSET', player, unpack(ARGV, 5))
index(entry)
if channel ~= '' then
  redis.pcall('PUBLISH', channel, '')
end
return 1
