#!lua flags=allow-oom
-- Note deleted players of an identity, each after the time of deletion. The list lasts from the latest.
local former, most, kept_ms = KEYS[1], ARGV[1], ARGV[2]
redis.call('ZADD', former, unpack(ARGV, 3))
redis.call('ZREMRANGEBYRANK', former, 0, -1 - most)
local latest = redis.call('ZRANGE', former, -1, -1, 'WITHSCORES')[2]
redis.call('PEXPIREAT', former, string.format('%.0f', latest + kept_ms))
return 1
