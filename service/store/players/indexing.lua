-- A player's entries in the directory, which change in the same step as their record. These are the first keys.
local player, by_time, by_name, bans = unpack(KEYS)
local indexed = redis.call('HGET', player, 'entry')
for i = 2, 4 do
  redis.call('ZCARD', KEYS[i])
end

local function name_first(entry)
  return string.sub(entry, 40) .. '\0' .. string.sub(entry, 1, 38)
end

local function unindex()
  if indexed then
    redis.call('ZREM', by_time, indexed)
    redis.call('ZREM', by_name, name_first(indexed))
    redis.call('ZREM', bans, indexed)
  end
end

-- Returns how many entries were lacking or wrong.
local function index(entry)
  if indexed ~= entry then
    unindex()
    redis.call('HSET', player, 'entry', entry)
  end
  local banned_until = redis.call('HGET', player, 'banned_until') or '0'
  return redis.call('ZADD', by_time, 0, entry) + redis.call('ZADD', by_name, 0, name_first(entry))
    + (banned_until == '0' and redis.call('ZREM', bans, entry) or redis.call('ZADD', bans, 'CH', banned_until, entry))
end
