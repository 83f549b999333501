#!lua flags=allow-oom
-- Move the feed's remembered position on, unless it has gone back since the caller read it.
local position = KEYS[1]
local seen_epoch, seen_number, epoch, number = unpack(ARGV)
local found = redis.call('HMGET', position, 'epoch', 'number')
local found_epoch, found_number = found[1] or '', tonumber(found[2] or 0)
if found_epoch == seen_epoch and found_number >= tonumber(seen_number)
  and (found_epoch ~= epoch or found_number < tonumber(number)) then
  redis.call('HSET', position, 'epoch', epoch, 'number', number)
end
