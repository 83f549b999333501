import threading

import pytest

from service.store.connection.pool import Pool


@pytest.fixture
def trips(monkeypatch):
    """The names of the commands in each round trip that the test causes. The clock's are left out."""
    made, send = [], Pool.send

    def counted(pool, commands):
        names = [command[0] for command in commands]
        if names != ["TIME"] and not threading.current_thread().daemon:  # Those do a process's own upkeep.
            made.append(names)
        return send(pool, commands)

    monkeypatch.setattr(Pool, "send", counted)
    return made
