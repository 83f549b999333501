"""Everything that is kept in Redis, and how."""
