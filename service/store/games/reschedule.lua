#!lua flags=allow-oom
-- Set when a game is next due, unless it has moved on: a slow worker must not erase a newer turn.
-- A game with no stream is packed or gone, and cannot move on. An empty time removes the entry.
--include games/head
local log, due = unpack(KEYS)
local game_id, commit, due_at, announce = unpack(ARGV)
if (head_of(log) or commit) ~= commit then
  return
end
if due_at == '' then
  redis.call('ZREM', due, game_id)
else
  redis.call('ZADD', due, due_at, game_id)
  if announce == '1' then
    redis.pcall('PUBLISH', due, '')
  end
end
