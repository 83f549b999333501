#!lua flags=allow-oom
-- For each id, value and time: reschedule a webhook that is still in the outbox, or remove it if the value is empty.
local outbox, due = unpack(KEYS)
for i = 1, #ARGV, 3 do
  local id, value, due_at = unpack(ARGV, i, i + 2)
  if value == '' then
    redis.call('HDEL', outbox, id)
    redis.call('ZREM', due, id)
  elseif redis.call('HEXISTS', outbox, id) == 1 then
    redis.call('HSET', outbox, id, value)
    redis.call('ZADD', due, due_at, id)
  end
end
