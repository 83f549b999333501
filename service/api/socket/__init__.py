"""The WebSocket: one more way into the same use cases."""
