#!lua
-- Add some events to a staged copy of a log, if they follow on. The append checks that the copy is whole.
--include connection/may_write
--include games/head
local log, staged = unpack(KEYS)
local base_commit, commit, format, after, seconds = unpack(ARGV, 1, 5)
after = tonumber(after)
if redis.call('EXISTS', staged) == 0 and head_of(log) == base_commit then
  redis.call('COPY', log, staged)
end
if redis.call('XLEN', staged) == after then
  for i = 6, #ARGV do
    redis.call('XADD', staged, (after + i - 5) .. '-0', 'v', format, 'c', commit, 'e', ARGV[i])
  end
end
redis.call('EXPIRE', staged, seconds)
