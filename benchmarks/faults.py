"""The long fault run. Run `python -m benchmarks.faults`. Its exit status is 1 if it finds anything."""

import sys
import tempfile
import time
from collections import Counter

import click

from tests.end_to_end.faults.ledger import KINDS
from tests.end_to_end.faults.run import FAULTS, fault_run

POSITIVE = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.option("--faults", type=POSITIVE, default=100)
@click.option("--moves", type=POSITIVE, default=50_000, help="The least that are answered over HTTP.")
@click.option("--tables", type=POSITIVE, default=24)
@click.option("--seed", default=1)
@click.option("--postgresql/--sqlite", default=True, help="The kind of database.")
@click.option("--redis", type=click.Choice(FAULTS), default="private", help="Any other has two replicas.")
def main(**size):
    """Play games over HTTP through faults, and hold what the clients were told against the logs."""

    def report(struck, ledger):
        print(f"{ledger.moves:>7,} moves, after: {struck.fault}", file=sys.stderr, flush=True)

    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        outcome = fault_run(folder, workers=2, deals=3, report=report, **size)
    ledger, waits, findings = outcome.ledger, sorted(outcome.bot_waits()), outcome.ledger.findings()

    print(f"{len(outcome.struck)} faults in {time.monotonic() - start:.0f} s")
    show(outcome.counts)
    print(f"{len(ledger.games):,} games, {ledger.moves:,} moves answered, {len(waits):,} by bots")
    print(f"{len(ledger.retries):,} requests sent again")
    show(Counter(ledger.retries))
    print(f"{len(ledger.feed):,} results followed live\n{outcome.checked.strip()}")
    print(f"the feed's reader was told to begin again {len(ledger.earlier_feeds)} times")
    if outcome.pauses:
        print(f"the longest pause for a lost replica: {max(outcome.pauses):.1f} s")
    late = sum(wait > 10 for wait in waits)
    print(f"a bot's longest wait outside a fault: {max(waits, default=0):.1f} s; {late} waited over 10 s")
    print(f"tracebacks in the server's log: {outcome.output.count('Traceback')}")
    print(", ".join(f"{kind}: {sum(finding.kind == kind for finding in findings)}" for kind in KINDS))
    for finding in findings[:20]:
        print(f"  {finding.kind}: {finding.detail}")
    sys.exit(bool(findings))


def show(counts):
    for what, count in sorted(counts.items()):
        print(f"{count:>9,}  {what}")


if __name__ == "__main__":
    main()
