#!lua
-- Take the closed tables off a pool's list, and name a new one last, unless a rival has just named one.
-- Returns the list.
local tables = KEYS[1]
local newest_seen, fresh, now, kept_ms = unpack(ARGV, 1, 4)
local newest = redis.call('ZRANGE', tables, -1, -1, 'WITHSCORES')
for i = 5, #ARGV do
  redis.call('ZREM', tables, ARGV[i])
end
if not newest[1] or newest[1] == newest_seen then
  local at = math.max(tonumber(now), (newest[2] or 0) + 1)
  redis.call('ZADD', tables, string.format('%.0f', at), fresh)
  redis.call('PEXPIRE', tables, kept_ms)
end
return redis.call('ZRANGE', tables, 0, -1, 'WITHSCORES')
