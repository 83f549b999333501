#!lua flags=allow-oom
-- Raise one copy of the store's revision. It is never lowered.
local revision = KEYS[1]
if tonumber(redis.call('GET', revision) or 0) < tonumber(ARGV[1]) then
  redis.call('SET', revision, ARGV[1])
end
