#!lua flags=allow-oom
-- Record a replay's progress or its end. One that has ended or expired stays so, and is no longer due.
local replay, due, pending = unpack(KEYS)
local id, channel = unpack(ARGV, 1, 2)
local function under_way()
  local status = redis.call('HGET', replay, 'status')
  return status == 'queued' or status == 'running'
end
if under_way() and #ARGV > 2 then
  redis.call('HSET', replay, unpack(ARGV, 3))
end
if not under_way() then
  for _, field in ipairs(redis.call('HKEYS', replay)) do
    if field == 'upload' or string.sub(field, 1, 6) == 'slice:' then
      redis.call('HDEL', replay, field)
    end
  end
  redis.call('ZREM', due, id)
  if pending then
    redis.call('ZREM', pending, id)
  end
  redis.pcall('PUBLISH', channel, '')
end
return under_way() and 1 or 0
