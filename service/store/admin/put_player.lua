#!lua
-- Store a player from a backup. One who is there may have revoked a token since, so the record stays.
--include players/indexing
if redis.call('EXISTS', player) == 0 then
  for i = 2, #ARGV, 2 do
    redis.call('HSET', player, ARGV[i], ARGV[i + 1])
  end
  index(ARGV[1])
end
