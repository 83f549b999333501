#!lua
-- Make a player with a first token. With an external id, the player who already has it is returned instead.
--include connection/may_write
--include players/indexing
local external = KEYS[5]
local id, entry = unpack(ARGV)
if external then
  local existing = redis.call('GET', external)
  if existing then
    return existing
  end
  redis.call('SET', external, id)
end
redis.call('HSET', player, unpack(ARGV, 3))
index(entry)
return id
