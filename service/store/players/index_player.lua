#!lua
-- Put a player in the directory, unless they have just been renamed or deleted.
--include players/indexing
local name, entry = unpack(ARGV)
return redis.call('HGET', player, 'name') == name and index(entry) or 0
