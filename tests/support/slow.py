"""Which tests are `slow`, and so left out of `./run test quick`. A test may also mark itself."""

from types import CodeType

SERVERS = {"Server", "Running", "TRICKLOG", "Cluster", "Sentinel", "TcpRedis", "PostgresServer"}
"""They start servers. A test is slow if its own code names one, or the code of one of its fixtures does."""

STORES = ("cluster", "sentinel", "fakeredis")
"""The store's contract tests are quick only on one real Redis."""

PLACES = (
    # These need a browser, Node or other programs.
    "tests/end_to_end/",
    "tests/service/page/",
    "tests/tricklog/test_installed.py",
    "tests/tricklog/test_nginx.py",
    "tests/tricklog/test_run_script.py",
    # These start processes, or wait for timeouts.
    "tests/service/api/test_health.py",
    "tests/tricklog/commands/test_refusing_to_start.py",
    "tests/tricklog/commands/test_serve.py",
    "tests/tricklog/supervisor/",
    "tests/tricklog/webserver/",
    "tests/workers/jobs/test_replays.py",
    "tests/workers/jobs/webhooks/",
    "tests/workers/runtime/",
    # These compile the bots' kernel.
    "tests/workers/analysis/",
    "tests/workers/arena/",
    "tests/workers/bots/",
    # These try many inputs, or large ones.
    "tests/domain/logs/test_reader_properties.py",
    "tests/domain/logs/test_tampering.py",
    "tests/service/admin/test_backup_properties.py",
    "tests/service/api/test_bad_input.py",
    "tests/service/api/test_specification.py",
    "tests/service/limits/test_stored_bytes.py",
    "tests/service/test_time_slicing.py",
    # These play many whole games, or gather crowds.
    "tests/domain/variants/test_openspiel.py",
    "tests/service/api/accounts/test_players.py",
    "tests/service/api/play/test_aids.py",
    "tests/service/api/play/test_listing.py",
    "tests/service/api/seating/test_match_requests.py",
    "tests/service/api/seating/test_matches.py",
    "tests/service/app/",
    "tests/service/challenges/",
    "tests/service/history/test_archive.py",
    "tests/service/history/test_leaderboards.py",
    "tests/service/history/test_rated_games.py",
    "tests/service/history/test_recording.py",
    "tests/service/history/test_turned_trumps.py",
    "tests/domain/test_random_play.py",
    "tests/service/admin/test_archive.py",
    "tests/service/admin/test_check.py",
    "tests/service/admin/test_restore.py",
    "tests/service/api/ended/test_replays.py",
    "tests/service/api/test_secrets.py",
    "tests/service/api/play/test_views.py",
)


def is_slow(test):
    if test.nodeid.startswith(PLACES):
        return True
    if hasattr(test, "callspec") and test.callspec.params.get("deployment") in STORES:
        return True
    if not hasattr(test, "function"):  # A doctest.
        return False
    # pytest has no public way from a test to its fixtures' functions.
    fixtures = [overrides[-1].func for overrides in test._fixtureinfo.name2fixturedefs.values()]
    return any(
        _names_a_server(getattr(function, "__code__", None)) for function in (test.function, *fixtures)
    )


def _names_a_server(code):
    return isinstance(code, CodeType) and (
        not SERVERS.isdisjoint(code.co_names) or any(map(_names_a_server, code.co_consts))
    )
