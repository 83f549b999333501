"""The one place where the parts are put together. Imports are late, so each process loads only its own."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from service.app.services import Services
from service.features import FEATURES
from service.history.database import Database
from service.history.history import History
from service.json_logging import start_logging
from service.settings import Settings
from service.store.connection.connect import queue_client, store_client
from service.store.errors import Unavailable
from service.store.games.archive import NO_ARCHIVE
from service.store.store import Store
from tricklog.installed_bots import load_installed_bots
from tricklog.installed_games import load_installed_games
from workers.runtime.lanes import NICENESS, SWITCH_SECONDS, Lane

if TYPE_CHECKING:
    from flask import Flask

    from workers.runtime.context import JobContext


def services_for(settings: Settings, patient: bool = False) -> Services:
    """A command that goes through everything is `patient` with the database."""
    projections = [projection for feature in FEATURES for projection in feature.projections]
    history = History(Database(url, patient), projections) if (url := settings.database_url) else None
    jobs = [job.name for feature in FEATURES for job in feature.jobs]
    store = Store(store_client(settings), history.archive if history else NO_ARCHIVE, jobs)
    return Services(store, settings, FEATURES, history)


def job_context_for(settings: Settings) -> "JobContext":
    from workers.jobs.kinds import job_context

    return job_context(services_for(settings), queue_client(settings))


def web_app() -> "Flask":
    """The WSGI application, configured from the environment."""
    installed = load_installed_games()
    load_installed_bots()
    from service.api.app import create_app

    settings = Settings.from_env(os.environ)
    start_logging("web", settings)
    services = services_for(settings)
    app = create_app(services)
    if installed:  # The file lists only the built-in games and their options.
        from service.api.specification import specification

        app.extensions["specification"] = specification()
    with suppress(Unavailable):  # The first sign-in notes it then.
        services.sign_in.first_issuer()
    services.store.uptime.keep_serving(services.store.pubsub.wake_all)
    return app


def run_lane(lane: Lane) -> None:
    """Be one lane of a worker, configured from the environment, until SIGTERM or SIGINT."""
    # A log is thousands of small lists, which are freed as soon as it is dealt with. By default they would
    # set off several collections each, and a fifth of the recorder's time would go on those.
    gc.set_threshold(20_000)
    load_installed_games()
    load_installed_bots()
    from workers.runtime.worker import work

    settings = Settings.from_env(os.environ)
    start_logging(lane, settings)
    os.nice(NICENESS[lane])
    sys.setswitchinterval(SWITCH_SECONDS)
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread: the main one may hold the event's lock when the signal comes.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    context = job_context_for(settings)
    with suppress(Unavailable):  # The next heartbeat of a sweeper or a web process does it then.
        context.services.store.revision.raise_to_ours()
    work(lane, context, stop)
    gc.freeze()  # Or the interpreter's last collections would go through all that was imported.
