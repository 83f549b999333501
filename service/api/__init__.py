"""The HTTP API. Flask stays in here, and routes only translate."""
