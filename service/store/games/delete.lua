#!lua flags=allow-oom
-- Delete an ended game. It is counted, so that a backup can tell it from one that was lost.
local deletions, log, snapshot, packed, analysis = unpack(KEYS)
if redis.call('UNLINK', log, snapshot, packed, analysis) > 0 then
  redis.call('INCR', deletions)
end
