#!lua
-- Add to a player's blocks, unless they have the most already or have just been deleted. Returns 0 if they are full.
local blocks, player = unpack(KEYS)
local blocked_id, now, most = unpack(ARGV)
if not redis.call('ZSCORE', blocks, blocked_id) and redis.call('ZCARD', blocks) >= tonumber(most) then
  return 0
end
if redis.call('EXISTS', player) == 1 then
  redis.call('ZADD', blocks, 'NX', now, blocked_id)
end
return 1
