"""What each release wrote and answered, in `tests/fixtures/releases/COMMIT`. Never change one: add another.

The release's own code wrote each file:

- `data-folder.tar.xz` is the data folder of its `tricklog serve`, and `backup.gz` is its backup of that.
- `contents.json` has the players' tokens, the games' ids, and the requests that carried an idempotency key.
- `answers.json.xz` has what it answered each player, and a caller with no token, on the routes that read.
- `openapi.yaml` is its specification.

They do not age. The games were played with the clock set to June 2025, so the unfinished ones are overdue
already: they stay as they are until a worker runs. The idempotency keys were edited to expire in 2200.

A release with a database has `history.sqlite` in its data folder, and two more files:

- `postgresql.sql.xz` is a plain `pg_dump` of a database in which the same games were played, with the same
  ids and at the same times, so the same answers hold. It has `INSERT`s, and none of psql's own commands.
- `postgresql-redis.rdb.xz` is the snapshot of the Redis that belongs to that database.

Its `contents.json` also has the feed's epoch, the unsent webhooks, the ids of the players, the challenges and
a replay, and `now`, at which the clock stood when it answered. The answers from the feed leave out the epoch.
The replay and a ban last until 2200 too. Redis's other short-lived keys were deleted, and so was its record
of uptime, which goes by the real clock.

The callers include "operator". An answer or a retry that is marked `dated` holds only with the clock set to
`now`, since leaderboards lapse, challenges close and tokens expire. The others hold at any later time.
"""

import json
import lzma
import tarfile

import psycopg

from tests.support.api import OPERATOR_KEY, Client
from tests.support.paths import FIXTURES


class Release:
    def __init__(self, folder):
        self.name, self._folder = folder.name, folder
        self.backup, self.specification = folder / "backup.gz", folder / "openapi.yaml"
        contents = json.loads((folder / "contents.json").read_bytes())
        self.tokens, self.games, self.retries = contents["tokens"], contents["games"], contents["retries"]
        self.now, self.epoch = contents.get("now"), contents.get("epoch")
        self.challenges, self.replay = contents.get("challenges"), contents.get("replay")
        self.webhooks = contents.get("webhooks")
        self.has_database = (folder / "postgresql.sql.xz").exists()

    def unpack_data_folder(self, into):
        """Makes `into`/tricklog-data."""
        with tarfile.open(self._folder / "data-folder.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # New in Python 3.11.4.
            archive.extractall(into)

    def load_postgresql(self, database_url, redis_folder):
        """Fills an empty database, and the folder of a Redis that has yet to start."""
        with psycopg.connect(database_url) as connection:
            connection.execute(self._read("postgresql.sql.xz"))
        (redis_folder / "dump.rdb").write_bytes(self._read("postgresql-redis.rdb.xz"))

    def _read(self, name):
        return lzma.decompress((self._folder / name).read_bytes())

    def answers(self):
        """Each has a `caller`, a `path`, a `status` and a `body`."""
        return json.loads(self._read("answers.json.xz"))

    def caller(self, api, name):
        return Client(api.http, OPERATOR_KEY if name == "operator" else self.tokens.get(name))


RELEASES = [Release(folder) for folder in sorted((FIXTURES / "releases").iterdir()) if folder.is_dir()]
WITH_DATABASE = [release for release in RELEASES if release.has_database]
BEFORE_DATABASE = [release for release in RELEASES if not release.has_database]


def recorded_part(now, then):
    """`now` without the fields that `then` lacks, since a later release may add some.

    >>> recorded_part({"seats": [{"kind": "bot", "new": 1}, {"kind": "open"}]}, {"seats": [{"kind": "bot"}]})
    {'seats': [{'kind': 'bot'}, {'kind': 'open'}]}
    """
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: recorded_part(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list):
        return [*map(recorded_part, now, then), *now[len(then) :]]
    return now
