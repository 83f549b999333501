"""A worker is one process for each lane, so that slow work never holds up quick work.

`turns` sweeps, makes quick bots' and the clock's moves, records and archives ended games, and does the
features' jobs. It also keeps the processes of installed bots.
`search` moves for strong bots, and makes hints. `replays` audits and analyses logs.
"""

from typing import Literal, get_args

Lane = Literal["turns", "search", "replays"]
LANES: tuple[Lane, ...] = get_args(Lane)
NICENESS: dict[Lane, int] = {"turns": 0, "search": 5, "replays": 15}
SWITCH_SECONDS = 0.0005
"""How long a computing thread may keep Python from another. A quick job waits that at each round trip."""
