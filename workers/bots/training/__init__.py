"""Teach the playouts' policy by self-play. Nothing here runs in a server."""
