-- A player's entries in the directory, which change in the same step as their record. These are the first keys.
local player, by_time, by_name, bans = unpack(KEYS)
for i = 2, 4 do
  redis.call('ZCARD', KEYS[i])
end

local function name_first(entry)
  return string.sub(entry, 40) .. '\0' .. string.sub(entry, 1, 38)
end

local function unindex()
  local entry = redis.call('HGET', player, 'entry')
  if entry then
    redis.call('ZREM', by_time, entry)
    redis.call('ZREM', by_name, name_first(entry))
    redis.call('ZREM', bans, entry)
  end
end

-- Returns how many entries were lacking or wrong.
local function index(entry)
  if redis.call('HGET', player, 'entry') ~= entry then
    unindex()
    redis.call('HSET', player, 'entry', entry)
  end
  local banned_until = redis.call('HGET', player, 'banned_until') or '0'
  return redis.call('ZADD', by_time, 0, entry) + redis.call('ZADD', by_name, 0, name_first(entry))
    + (banned_until == '0' and redis.call('ZREM', bans, entry) or redis.call('ZADD', bans, 'CH', banned_until, entry))
end
