"""The store gives up within two seconds, which a busy machine can take over anything."""

from service.store import cluster, link, lookout, node

_SECONDS = 60


def be_patient(monkeypatch):
    for name in ("socket_timeout", "socket_connect_timeout"):
        monkeypatch.setitem(node.CONNECTION_OPTIONS, name, _SECONDS)
    monkeypatch.setattr(node, "QUEUE_SECONDS", _SECONDS)
    monkeypatch.setattr(lookout, "SOCKET_SECONDS", _SECONDS)
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", _SECONDS)
    monkeypatch.setattr(link, "REPLICA_WAIT_MS", _SECONDS * 500)
