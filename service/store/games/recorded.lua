#!lua flags=allow-oom
-- Set when a recorded game is to leave Redis, or forget one that has no result to record (an empty time).
-- A game that has ended since it was read stays due.
--include games/head
local log, results_due, archive_due = unpack(KEYS)
local game_id, commit, leave_at = unpack(ARGV)
if (head_of(log) or commit) ~= commit then
  return
end
if leave_at == '' then
  redis.call('ZREM', archive_due, game_id)
else
  redis.call('ZADD', archive_due, leave_at, game_id)
end
redis.call('ZREM', results_due, game_id) -- Last, so that it stays due if the other write fails.
