"""Logs with deals, seats and bids as people write them."""

import pytest

from domain.dealing.hand_notation import read_deal, read_hand, write_deal
from domain.logs import UnreadableLog, read_log
from domain.parsing import milliseconds
from tests.domain.logs.samples import RESULTS, audited, bare, document, first
from tests.domain.logs.written import DEAL, EAST, NORTH, NORTHS_CARDS, SOUTH, WEST, written_log


def deals(verdict):
    assert verdict.error is None
    return [recorded.event for recorded in verdict.events if recorded.event.type == "deal_started"]


@pytest.mark.parametrize(
    "text",
    [
        NORTH,
        " 3qa.58k.247j.6910\n",
        "A Q 3 . K 8 5 . J 7 4 2 . 10 9 6",
        " ".join(NORTHS_CARDS),
        ",".join(NORTHS_CARDS).lower() + ",",
        "A♠, Q♠, 3♠; K♥ 8♥ 5♥\tDJ D7 D4 D2\r\n10c\u00a09c 6c",
        "♠AQ3 ♥K85 ♦J742 ♣1096",
        "S: A Q 3, H: K 8 5, D: J 7 4 2, C: 10 9 6",
        "c69Td247Jh58Ks3QA",
    ],
)
def test_a_hand_is_the_same_however_it_is_written(text):
    assert sorted(read_hand(text)) == sorted(NORTHS_CARDS)


@pytest.mark.parametrize(
    "hands",
    [
        DEAL,
        f"E:{EAST} {SOUTH} {WEST} {NORTH}",
        f" south: {SOUTH}\r\n  -{WEST}, {NORTH}\t{EAST} ".lower(),
        f'[Deal "W:{WEST} {NORTH} {EAST} {SOUTH}"]',
        f'[Deal "{DEAL}"] ; Board 1: a [tricky] one',
        f'[Deal "{DEAL}"] {{North: "3NT"; made\nwith ease}}\r\n',
        f'% PBN 2.1\n{{Board 1}}\n[Deal "{DEAL}"];\n{{}}',
        f"{DEAL} {{North: 3NT}}",
        DEAL.removeprefix("N:").replace("T", "10").replace("..", ".-."),
        [NORTHS_CARDS, EAST, "4S 2S TH 9H 7H AD KD QD TD 9D AC KC QC", "♠— ♥6432 ♦8653 ♣J8754"],
    ],
)
def test_a_deal_goes_clockwise_from_the_seat_named(hands):
    (deal,) = deals(audited(written_log(hands)))
    assert (deal.dealer, list(deal.hands[0]), write_deal(deal.hands)) == (3, NORTHS_CARDS, DEAL)


@pytest.mark.parametrize("variant", ["spades", "hearts"])
@pytest.mark.parametrize(
    ("hands", "words"),
    [
        (DEAL.replace("42.T97", "Q2.T97"), "dealt more than once: QS (seat 0 and seat 2); missing: 4S"),
        (DEAL.replace("AQ3.", "AQQ."), "dealt more than once: QS (seat 0); missing: 3S"),
        (DEAL.replace("..", "."), "Seat 1 (East): A PBN hand has 4 suits (spades.hearts.diamonds.clubs)"),
        ([NORTH, EAST, SOUTH, WEST[1:]], "Seat 3: A PBN hand has 4 suits"),
        (f"N:{NORTH} {EAST} {SOUTH}", "A PBN deal has 4 hands with a space between them, but this has 3."),
        ([NORTH, EAST, SOUTH], "Expected 4 hands, one for each seat, not 3."),
        (f"W:{WEST} - {EAST} {SOUTH}", 'Seat 0 (North): "-" stands for an unknown hand'),
        (DEAL.replace("T97", "Txx"), 'Seat 2 (South): "x" in the hearts "Txx" is not a rank'),
        (DEAL.replace("N:", "X:"), 'A PBN deal begins with N:, E:, S: or W:, not "X:".'),
        ([NORTH, "AS 1H", SOUTH, WEST], 'Seat 1: "1H" is not a card.'),
        (f'[Board "1"] [Deal "{DEAL}"]', 'Expected one whole [Deal "…"] tag'),
        ("AS KS", "Expected a list of hands, or a PBN deal"),
        (DEAL + " " * 1000, "Expected at most 1,000 characters"),
    ],
    ids=range(13),
)
def test_a_bad_deal_is_refused_with_its_place(variant, hands, words):
    error = audited(written_log(hands, variant=variant)).error
    assert (error.seq, error.code) == (2, "invalid_event")
    assert error.detail.startswith(('In "hands": ', "The cards are misdealt. "))
    assert words in error.detail


def in_shorthand(value, name=None):
    if name in ("seat", "dealer", "to") and value is not None:
        return ("N", "e", "South", "W")[value]
    if name in ("bid", "bids") and value == 0:
        return "Nil"
    if name == "cards":
        return " ".join(value)
    if name == "hands":
        has_jokers = any("BJ" in hand for hand in value)
        return [", ".join(hand) for hand in value] if has_jokers else write_deal(value)
    if isinstance(value, dict) and name != "options":
        return {key: in_shorthand(item, key) for key, item in value.items()}
    return [in_shorthand(item, name) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("variant", ["spades", "hearts"])
def test_a_whole_game_in_shorthand_is_the_same_game(variant):
    verdict = audited(in_shorthand(document(variant)))
    assert verdict == audited(document(variant))
    assert (verdict.valid, verdict.shuffle_verified) == (True, True)


def test_a_table_of_three_has_pbn_hands_but_no_compass():
    events = bare(document("black_maria")["events"])
    plain = audited(events)
    assert len(events[1]["hands"]) != 4
    events[1]["hands"] = write_deal(events[1]["hands"])
    assert list(map(sorted, read_deal(events[1]["hands"]))) == list(map(sorted, deals(plain)[0].hands))
    assert audited(events) == plain
    events[2]["seat"] = "N"
    assert '"N" is a seat of four.' in audited(events).error.detail


def test_one_deal_of_hearts_needs_no_dealer_and_may_pass_across():
    passes = [
        {"type": "cards_passed", "seat": seat, "to": to, "cards": cards}
        for seat, to, cards in zip("NESW", "SWNE", ("AQ3...", "KS 3C 2C", "..AKQ.", "JC,8C,7C"), strict=True)
    ]
    lead = {"type": "card_played", "seat": "W", "card": "2C"}
    written = written_log(DEAL, *passes, lead, variant="hearts", dealer=None, pass_direction="across")
    assert audited(written).result()["version"] == 9
    assert audited(written).valid
    written[0]["options"] = {}
    assert 'The option "pass_direction" says where' in audited(written).error.detail


@pytest.mark.parametrize("told_by", ["the seed", "a later deal"])
def test_a_first_dealer_who_is_left_out_is_worked_out(told_by):
    whole = document("hearts")
    dealers = [deal.dealer for deal in deals(audited(whole))]
    assert dealers[0] != 0
    for skip in range(len(dealers) if told_by == "the seed" else 2):
        del first(whole, "deal_started", skip)["dealer"]
    if told_by == "a later deal":
        del first(whole, "game_finished")["seed"]
    verdict = audited(whole)
    assert [deal.dealer for deal in deals(verdict)] == dealers
    assert verdict.result()["scores"] == RESULTS["hearts"]["scores"]
    assert verdict.shuffle_verified is (told_by == "the seed" or None)


@pytest.mark.parametrize("variant", ["spades", "black_maria"])
def test_a_game_whose_dealer_decides_the_lead_must_name_one(variant):
    assert audited(written_log(DEAL, variant=variant, dealer=None)).error.detail.startswith(
        '"dealer" is missing'
    )


@pytest.mark.parametrize(
    "opening",
    ["", "% EXPORT\r\n%\r\n", "; Club night\n", "{Club night,\nboard 1}\n", '{"Friday"} ', '[Site ""]\n'],
)
def test_a_pbn_file_is_called_one_whatever_it_opens_with(opening):
    with pytest.raises(UnreadableLog, match="This is PBN"):
        read_log(f'{opening}[Deal "{DEAL}"]\n'.encode())


@pytest.mark.parametrize(
    ("at", "meant"),
    [
        *[(f"{day} 19:30:00", "2026-03-04T19:30Z") for day in ("2026/03/04", "2026.3.4", "2026-03-04")],
        *[(at, None) for at in ("03/04/2026 19:30", "Tuesday", "2026/13/01", "1969-01-01", 1772652600, [])],
    ],
)
def test_a_time_is_read_if_it_is_certain_and_never_makes_a_log_invalid(at, meant):
    def audited_with(time):
        log = document("spades")
        log["events"][8]["at"] = time
        return audited(log)

    assert audited_with(at).valid and audited_with(at) == audited_with(meant)
    assert audited_with(at).events[8].at == (milliseconds(meant) if meant else 0)
