#!lua flags=allow-oom
-- A write that means nothing, for WAIT to follow.
redis.call('HSET', KEYS[1], 'probe', '')
