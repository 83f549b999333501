#!lua
-- Keep whom a player avoids beside the table at which they are about to sit.
local lists = KEYS[1]
local player_id, avoided, kept_ms = unpack(ARGV)
redis.call('HSET', lists, player_id, avoided)
redis.call('PEXPIRE', lists, kept_ms)
