#!lua flags=allow-oom
-- Delete an ended game. Its time is noted, so that a backup can tell those that are as old from ones that were lost.
local deletions, log, snapshot, packed, analysis = unpack(KEYS)
if tonumber(ARGV[1]) > tonumber(redis.call('HGET', deletions, 'games_until') or 0) then
  redis.call('HSET', deletions, 'games_until', ARGV[1])
end
redis.call('UNLINK', log, snapshot, packed, analysis)
