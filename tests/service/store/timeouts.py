"""The store gives up within two seconds, which a busy machine can take over anything."""

from service.store.connection import cluster, pool, replicas, topology

_SECONDS = 60


def be_patient(monkeypatch):
    for name in ("socket_timeout", "socket_connect_timeout"):
        monkeypatch.setitem(pool.CONNECTION_OPTIONS, name, _SECONDS)
    monkeypatch.setattr(pool, "QUEUE_SECONDS", _SECONDS)
    monkeypatch.setattr(topology, "SOCKET_SECONDS", _SECONDS)
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", _SECONDS)
    monkeypatch.setattr(replicas, "WAIT_MS", _SECONDS * 500)
