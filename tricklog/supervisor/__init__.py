"""Starting, restarting and stopping the processes of one machine: Redis, gunicorn and the workers.

Children import this package before gevent patches them, so it imports nothing itself.
"""
