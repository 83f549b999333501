import gzip
import json

import pytest
from click.testing import CliRunner

from tricklog.commands import arena, replay


def run(line, file):
    return CliRunner().invoke(arena.command, ["--processes", "1", *line.split(), "--json", "--save", file])


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("hearts --deals 4", 16),
        ("black_maria --deals 3", 9),
        ("spades --games 1 --option deals=2", 2),
        ("euchre --deals 2", 4),
        ("oh_hell --deals 1 --option hand_size=1", 4),
    ],
)
def test_each_saved_game_is_a_valid_log_that_names_its_levels(tmp_path, line, count):
    variant, more = line.split(" ", 1)
    report = json.loads(run(f"{variant} normal random {more}", file := tmp_path / "games.jsonl").stdout)
    lines, lead = file.read_text().splitlines(), 0
    assert len(lines) == count
    for text in lines:
        (one := tmp_path / "one.json").write_text(text)
        verdict = json.loads(CliRunner().invoke(replay.command, [str(one), "--json"]).stdout)
        log = json.loads(text)
        assert verdict["valid"], verdict
        assert verdict["scores"] == log["result"]["scores"]
        seats = log["result"]["seats"]
        assert [seat["level"] for seat in log["events"][0]["seats"]] == [seat["level"] for seat in seats]
        lead += next(seat["lead"] for seat in seats if seat["level"] == "normal")
    assert lead / report["deals_played"] == pytest.approx(report["margin"], abs=0.001)


@pytest.mark.slow
def test_the_file_is_the_same_on_any_number_of_cores_and_is_not_written_over(tmp_path):
    plain, zipped, line = tmp_path / "games.jsonl", tmp_path / "games.jsonl.gz", "whist easy random --deals 3"
    run(line, plain)
    run(f"{line} --processes 2", zipped)
    assert gzip.decompress(zipped.read_bytes()) == (before := plain.read_bytes())
    assert "already exists" in run(f"{line} --seed 2", plain).output
    assert "gave a move" in run("whist easy exec:exit --replace", plain).output
    assert plain.read_bytes() == before
    run(f"{line} --seed 2 --replace", plain)
    assert plain.read_bytes() != before
    assert sorted(tmp_path.iterdir()) == [plain, zipped]
    assert "No such file or directory" in run(line, tmp_path / "missing" / "games.jsonl").output
