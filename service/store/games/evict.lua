#!lua flags=allow-oom
-- Drop every key of a game that the database now holds. A recorded end is final, whatever Redis has.
--include connection/may_write
local log, snapshot, packed, retries, analysis, failures, games_due, results_due, archive_due, just_archived,
  recording_times, absent = unpack(KEYS)
local game_id, now, remembered_ms = unpack(ARGV)
redis.call('HLEN', recording_times)
for _, set in ipairs({ games_due, results_due, archive_due, just_archived }) do
  redis.call('ZCARD', set)
end
redis.call('UNLINK', log, snapshot, packed, retries, analysis, failures, absent)
redis.call('HDEL', recording_times, game_id)
for _, due in ipairs({ games_due, results_due, archive_due }) do
  redis.call('ZREM', due, game_id)
end
if remembered_ms ~= '0' then
  redis.call('ZREMRANGEBYSCORE', just_archived, '-inf', string.format('%.0f', now - remembered_ms))
  redis.call('ZADD', just_archived, now, game_id)
  redis.call('PEXPIRE', just_archived, remembered_ms)
end
