"""The use cases, the Redis store under them and the HTTP API over them."""
