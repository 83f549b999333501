#!lua flags=allow-oom
-- Put off a webhook that is still in the outbox, or remove it if the value is empty.
local outbox, due = unpack(KEYS)
local id, value, due_at = unpack(ARGV)
if value == '' then
  redis.call('HDEL', outbox, id)
  redis.call('ZREM', due, id)
elseif redis.call('HEXISTS', outbox, id) == 1 then
  redis.call('HSET', outbox, id, value)
  redis.call('ZADD', due, due_at, id)
end
