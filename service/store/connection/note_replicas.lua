#!lua flags=allow-oom
-- Note how many replicas confirm this primary's writes.
-- Returns how many it is known to have, when fewer last began to confirm, and how long ago that was.
local replicas = KEYS[1]
local known, confirming, forgotten_ms = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local noted = redis.call('HMGET', replicas, 'known', 'confirming', 'fell_at')
local fell_at = math.min(tonumber(noted[3]) or now, now)
known = math.max(tonumber(noted[1]) or known, confirming) -- The caller's is for a Redis that lost its data.
if confirming < (tonumber(noted[2]) or known) then
  fell_at = now
elseif now - fell_at > forgotten_ms then
  known = confirming
end
if known ~= tonumber(noted[1]) or confirming ~= tonumber(noted[2]) or fell_at ~= tonumber(noted[3]) then
  redis.call('HSET', replicas, 'known', known, 'confirming', confirming, 'fell_at', string.format('%.0f', fell_at))
end
return { known, fell_at, now - fell_at }
