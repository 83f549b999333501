#!lua flags=allow-oom
-- Since when a player has been absent from a game, or 0 while they are present. From the first call on,
-- mark_presence keeps it up to date. An absence whose beginning nobody noted, as after a crash, begins now.
local absent = KEYS[1]
local player, is_present, now, seconds = unpack(ARGV)
local since = redis.call('HGET', absent, player)
if is_present == '1' then
  since = '0'
elseif not since or since == '0' then
  since = now
end
redis.call('HSET', absent, player, since)
redis.call('EXPIRE', absent, seconds)
return since
