#!lua flags=allow-oom
-- Bring one primary's record of downtime up to date, and return its `web`, `outages` and `set_back`. The note is:
--   web      a web process is serving
--   worker   a worker is running, which only looks at the clock
--   restore  nobody has been able to play the games that are here, however old they are
local uptime = KEYS[1]
local note, silent, kept = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local found = redis.call('HMGET', uptime, 'seen', 'web', 'outages', 'set_back')
local seen, web = tonumber(found[1] or now), tonumber(found[2] or '')
local outages, set_back = found[3] or '', found[4] or ''
local function whole(number)
  return string.format('%.0f', number)
end

if now < seen - 1000 then
  local step = seen - now
  set_back, web = whole(seen) .. ' ' .. whole(now), web and web - step
  outages = string.gsub(outages, '%d+', function(at)
    return whole(math.max(at - step, 0))
  end)
end

if note == 'restore' then
  outages, web = '0 ' .. whole(now) .. ' ', now
elseif note == 'web' then
  if web and now - web > silent then
    local longer, count = string.gsub(outages .. whole(web) .. ' ' .. whole(now) .. ' ', '%d+ %d+ ', '%0')
    outages = string.gsub(longer, '%d+ %d+ ', '', math.max(count - kept, 0))
  end
  web = now
end

web = web and whole(web) or ''
redis.call('HSET', uptime, 'seen', whole(now), 'web', web, 'outages', outages, 'set_back', set_back)
return { web, outages, set_back }
