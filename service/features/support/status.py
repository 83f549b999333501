"""How the whole deployment is doing just now."""

from contextlib import suppress

from domain.visibility import Json
from service.app.services import Services
from service.features.support.reports import Reports
from service.store.connection.durability import durability
from service.store.errors import Unavailable


def status(services: Services) -> Json:
    store, database, open_reports = services.store, services.database_status(), None
    if database == "ok":
        with suppress(Unavailable):
            open_reports = services.of(Reports).count_open()
    report = store.metrics.report()
    return {
        "running_games": services.listings.count_running(),
        "players": store.directory.size(),
        "open_reports": open_reports,
        "workers": store.heartbeats.count(),
        "durable": durability(store.client).durable,
        "database": database,
        "queues": report.queue_depths,
        "overdue": report.overdue,
        "projection_lags": report.projection_lags,
        "unrecorded_games": report.unrecorded,
    }
