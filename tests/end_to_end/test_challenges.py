"""docs/challenges.md against a real server, whose worker keeps the standings."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.end_to_end.clients.test_guides import blocks, follow
from tests.service.features.challenges.entrants import call_off, challenge_by, of
from tests.support.api import ok, over_http
from tests.support.paths import ROOT
from tests.support.serving import Server, environment, eventually

pytestmark = pytest.mark.slow


GUIDE = (ROOT / "docs" / "challenges.md").read_text(encoding="utf-8")
# A pack with jokers, a short one, one that is mostly not dealt, and one whose last card is turned.
PACKS = [("spades", {"jokers": "high"}), ("black_maria", {}), ("oh_hell", {"hand_size": 1}), ("whist", {})]


def test_the_guide_plays_a_challenge_and_checks_its_deals(tmp_path):
    with Server(tmp_path) as server, closing((nobody := over_http(server.url)).http):
        follow(GUIDE, server.url)
        ann = nobody.sign_up()
        played = []
        for variant, options in PACKS:
            made = challenge_by(ann, variant=variant, options=options, closes_in_seconds=4)
            played.append((made, [call_off(ann, made)["id"] for _ in range(2)]))
        eventually(lambda: ok(nobody.get(of(made)))["seed"], "the last close")

        def check(made, digest):
            command = [sys.executable, "-c", blocks(GUIDE, "python"), server.url, made["id"], digest]
            return subprocess.run(command, env=environment({"no_proxy": "*"}), capture_output=True, text=True)

        for made, games in played:
            lines = [f"Board {n} was dealt as promised in game {id_}." for n, id_ in enumerate(games, 1)]
            assert check(made, made["seed_sha256"]).stdout.splitlines() == lines
        assert "not the seed that was promised" in check(made, "0" * 64).stderr
