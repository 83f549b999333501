#!lua
-- Append one command's events to a game, with all that must change in the same step.
-- A script is not rolled back, so every check comes before the first write.
--include connection/may_write
--include games/head
local log, snapshot, due, retry, retries, outbox, outbox_due, results_due, just_archived, running,
  staged = unpack(KEYS)
local game_id, version, base_commit, commit, format, state, checkpoint, due_at, channels,
  record, record_seconds, record_field, ended_at, has_database, entry, webhooks = unpack(ARGV, 1, 16)
version, webhooks = tonumber(version), tonumber(webhooks)
local first_event = 17 + 3 * webhooks
redis.call('HLEN', snapshot)
redis.call('ZCARD', due)
if outbox then
  redis.call('HLEN', outbox)
  redis.call('ZCARD', outbox_due)
  redis.call('ZCARD', results_due)
  redis.call('ZCARD', running)
end

if record ~= '' then
  local earlier = redis.call('GET', retry)
  if earlier then
    redis.call('EXPIRE', retry, record_seconds) -- A write, for WAIT to follow.
  elseif record_field ~= '' then
    earlier = redis.call('HGET', retries, record_field)
    if earlier then
      redis.call('HSET', retries, record_field, earlier)
    end
  end
  if earlier then
    return earlier == record and 'stored' or earlier
  end
end

if #ARGV >= first_event then
  if version == 0 and redis.call('ZSCORE', just_archived, game_id) then
    return 'conflict'
  end
  local head, head_id = head_of(log)
  if (head_id or '0-0') ~= version .. '-0' or (head or '') ~= base_commit then
    local following = (version + 1) .. '-0'
    local next_entry = redis.call('XRANGE', log, following, following)[1]
    if next_entry and next_entry[2][4] == commit then
      -- A write that changes nothing, for WAIT to follow. A cluster does not replicate PUBLISH.
      redis.call('HSET', snapshot, 'commit', redis.call('HGET', snapshot, 'commit') or '')
      return 'stored' -- This very append, sent again.
    end
    if redis.call('HGET', snapshot, 'commit') ~= (head or '') then
      redis.call('DEL', snapshot) -- It misled the caller.
    end
    return 'conflict'
  end

  if not staged then
    for i = first_event, #ARGV do
      redis.call('XADD', log, (version + 1 + i - first_event) .. '-0', 'v', format, 'c', commit, 'e', ARGV[i])
    end
  elseif redis.call('XLEN', staged) == tonumber(ARGV[first_event]) then -- Its length stands for its events.
    redis.call('RENAME', staged, log)
    redis.call('PERSIST', log)
  else
    return 'incomplete'
  end
  redis.call('HSET', snapshot, 'commit', commit, 'latest', state)
  if checkpoint == 'none' then
    redis.call('HDEL', snapshot, 'even_deal', 'odd_deal')
  elseif checkpoint ~= '' then
    redis.call('HSET', snapshot, checkpoint, state)
  end
  redis.call('ZADD', due, due_at, game_id)
  if ended_at ~= '' then
    redis.call('ZREM', running, entry)
  elseif version == 0 then
    redis.call('ZADD', running, 0, entry)
  end
  if ended_at ~= '' and has_database == '1' then
    redis.call('ZADD', results_due, ended_at, game_id)
  end
  for i = 17, first_event - 1, 3 do
    redis.call('HSET', outbox, ARGV[i], ARGV[i + 1])
    redis.call('ZADD', outbox_due, ARGV[i + 2], ARGV[i])
  end
  for channel, message in string.gmatch(channels, '([^%s=]+)=?(%S*)') do -- Each is `name` or `name=message`.
    redis.pcall('PUBLISH', channel, message == '' and commit or message)
  end
end

if record_field ~= '' and record:byte() < 32 then -- A compact record begins with its format as a byte.
  redis.call('HSET', retries, record_field, record)
elseif record ~= '' then
  redis.call('SET', retry, record, 'EX', record_seconds)
end
return 'stored'
