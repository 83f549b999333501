#!lua flags=allow-oom
-- Put each `owner:id` in the first round to come in which its owner has nothing.
-- An owner with nothing else waiting goes at the front of that round.
local queue, rounds = unpack(KEYS)
local current = tonumber(redis.call('HGET', rounds, 'current') or 0)
for i = 2, #ARGV do
  if not redis.call('ZSCORE', queue, ARGV[i]) then
    local owner = string.match(ARGV[i], '^[^:]+')
    local last = tonumber(redis.call('HGET', rounds, owner))
    local round = math.ceil(math.max(last or 0, current)) + (last and 1 or 0.5)
    redis.call('HSET', rounds, owner, round)
    redis.call('ZADD', queue, round, ARGV[i])
  end
end
redis.call('EXPIRE', queue, ARGV[1])
redis.call('EXPIRE', rounds, ARGV[1])
return 1
