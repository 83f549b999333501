#!lua flags=no-writes
-- How many of a partition's players signed up between each of these times and the next.
local counts = {}
for i = 2, #ARGV do
  counts[i - 1] = redis.call('ZLEXCOUNT', KEYS[1], '[' .. ARGV[i - 1], '(' .. ARGV[i])
end
return counts
