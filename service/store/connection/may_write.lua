-- Redis does not roll a script back. So one that must not stop half way begins with this check of the user's ACL,
-- and then reads the length of each key that it will write unread, which fails if that has the wrong type.
-- Each command has the number of arguments that newer servers insist on. fakeredis has no ACL.
for command, count in pairs(redis.acl_check_cmd and {
  EXISTS = 1, EXPIRE = 2, HDEL = 2, HINCRBY = 3, HSET = 3, PERSIST = 1, PEXPIRE = 2, RENAME = 2, SET = 2,
  UNLINK = 1, XADD = 4, ZADD = 3, ZREM = 2, ZREMRANGEBYSCORE = 3,
} or {}) do
  if not redis.acl_check_cmd(command, unpack({ KEYS[1], KEYS[1], KEYS[1], KEYS[1] }, 1, count)) then
    return redis.error_reply("NOPERM this user has no permissions to run the '" .. command:lower() .. "' command")
  end
end
