#!lua
-- Store a room, unless it would be one too many. Returns whether it did.
local rooms = KEYS[1]
local name, room, most = unpack(ARGV)
if redis.call('HEXISTS', rooms, name) == 0 and redis.call('HLEN', rooms) >= tonumber(most) then
  return 0
end
redis.call('HSET', rooms, name, room)
return 1
