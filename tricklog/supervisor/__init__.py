"""Starting, restarting and stopping the processes of one machine: Redis, gunicorn and the workers.

Unlike supervisord or honcho, it both restarts a child that dies and clears up its children when it is itself
killed. It also holds the listening socket, so that nobody is refused while gunicorn restarts.

Children import this package before gevent patches them, so it imports nothing itself.
"""
