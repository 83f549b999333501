#!lua flags=allow-oom
-- Take `needed` of a caller's allowance, or nothing; and up to a `block` while plenty is left.
-- Returns what was taken, what is left, and the milliseconds until the window ends.
--include connection/may_write
local count = KEYS[1]
local needed, block, most, window = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
if redis.call('PTTL', count) > tonumber(window) then
  redis.call('PEXPIRE', count, window) -- Redis's clock has been set back.
end
local left = most - tonumber(redis.call('GET', count) or 0)
local taken = 0
if left >= needed then
  -- Blocks shrink toward the end, so that one process does not sit on what another needs.
  taken = math.max(needed, math.min(block, math.floor(left / 64)))
  redis.call('INCRBY', count, string.format('%.0f', taken))
  if left == most then
    redis.call('PEXPIRE', count, window)
  end
end
return { taken, left - taken, redis.call('PTTL', count) }
