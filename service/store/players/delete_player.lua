#!lua flags=allow-oom
-- Remove a player, wake their streams, and put any webhook that tells of it in the outbox. Returns their external id.
--include connection/may_write
--include players/indexing
local deletions, outbox, outbox_due = unpack(KEYS, 5)
local channel, webhook_id, webhook, due_at = unpack(ARGV)
redis.call('HLEN', deletions)
if outbox then
  redis.call('HLEN', outbox)
  redis.call('ZCARD', outbox_due)
end
local existed = redis.call('EXISTS', player) == 1
local external = redis.call('HGET', player, 'external')
unindex()
redis.call('UNLINK', player)
if existed then
  redis.call('HINCRBY', deletions, 'players', 1)
end
if existed and webhook_id then
  redis.call('HSET', outbox, webhook_id, webhook)
  redis.call('ZADD', outbox_due, due_at, webhook_id)
  redis.pcall('PUBLISH', outbox_due, '')
end
redis.pcall('PUBLISH', channel, '')
return external
