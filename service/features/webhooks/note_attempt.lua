#!lua flags=allow-oom
-- Follow the run of webhook attempts that have failed since the last success.
-- A success ends the run, and returns the milliseconds from its first failure to its last.
local run = KEYS[1]
local outcome, now, kept = unpack(ARGV)
if outcome == 'failed' then
  redis.call('HSETNX', run, 'first', now)
  redis.call('HSET', run, 'last', now)
  redis.call('PEXPIRE', run, kept)
  return 0
end
local first, last = unpack(redis.call('HMGET', run, 'first', 'last'))
if not first then
  return 0
end
redis.call('DEL', run)
return last - first
