import pytest

from domain.competition.results import result_of
from domain.creation import Setup
from domain.dealing.shuffle import shuffled
from domain.events import Line, TrumpChosen
from domain.moves import Call, Discard, Play
from domain.visibility import shown_event, view
from tests.support.stacked import choice, finish_deal, play, refusal, rules_of, types
from tests.support.tables import Table

MIXED = ("AD KD AS 9C TC", "JD TS QS QC KC", "9H AC JC 9S KS", "JH AH QD TD JS")
BY_SUIT = ("JH JD AH KH QH", "9C TC JC QC KC", "9D TD QD KD AD", "9S TS JS QS KS")
ROUND = "pass pass pass pass"


def dealt(hands=MIXED, turned="TH", scores=None, **options):
    """Seat 3 deals, so seat 0 calls first."""
    setup = Setup(dealer=3, deals=(tuple(tuple(h.split()) for h in hands),), turned=(turned,), scores=scores)
    return Table("euchre", options=options, setup=setup)


def call(table, calls, discard=None):
    for word in calls.split():
        table.move(table.game.to_move[0], Call(word))
    if discard:
        table.move(3, Discard((discard,)))
    return table


def seen_by(table, seat):
    return view(table.game, "game", f"p{seat}", {})


def test_five_cards_each_are_dealt_from_24_and_the_next_is_turned_but_is_not_yet_trumps():
    game = Table("euchre").game
    pack, deal = shuffled([rank + suit for rank in "9TJQKA" for suit in "CDHS"], "seed", 1), game.deal
    assert [set(deal.hands[(deal.dealer + 1 + n) % 4]) for n in range(4)] == [
        set(pack[n:20:4]) for n in range(4)
    ]
    assert (deal.turned, deal.trump, game.to_move) == (pack[20], None, ((deal.dealer + 1) % 4,))
    assert game.rules.side_of == (0, 1, 0, 1)


def test_the_first_round_offers_only_the_turned_suit_and_the_second_only_the_others():
    assert (
        choice(dealt()).calls
        == choice(call(dealt(), "pass pass pass")).calls
        == ("pass", "hearts", "hearts_alone")
    )
    assert refusal(dealt().move, 0, Call("clubs")).rule == "call_not_allowed"
    table = call(dealt(), ROUND)
    others = "pass clubs clubs_alone diamonds diamonds_alone spades spades_alone"
    assert (table.game.to_move, choice(table).calls) == ((0,), tuple(others.split()))
    assert "the turned suit, hearts, may not be named" in refusal(table.move, 0, Call("hearts")).detail


def test_the_dealer_takes_the_turned_card_and_discards_one_of_the_other_five():
    table = call(dealt(), "pass hearts")
    assert table.log[-1].event == TrumpChosen(1, "H", taken_by=3)
    assert (table.game.to_move, choice(table).count, set(choice(table).cards)) == (
        (3,),
        1,
        set(MIXED[3].split()),
    )
    wrong = {"TH": "card_not_discardable", "AS": "card_not_in_hand", "QD TD": "wrong_discard_count"}
    assert {cards: refusal(table.move, 3, Discard(tuple(cards.split()))).rule for cards in wrong} == wrong
    assert refusal(table.move, 3, Play("QD")).rule == "wrong_phase"
    table.move(3, Discard(("QD",)))
    assert (table.game.to_move, seen_by(table, 3)["hand"]) == ((0,), ["TD", "TH", "AH", "JH", "JS"])
    assert set(choice(table).cards) == set(MIXED[0].split())


def test_only_the_dealer_sees_the_discard():
    table = call(dealt(), "hearts", "QD")
    told = [shown_event(table.log[-1], seat, table.game.rules).get("cards") for seat in (None, 0, 1, 2, 3)]
    assert told == [None, None, None, None, ["QD"]]
    assert [seen_by(table, seat)["discarded"] for seat in range(4)] == [[], [], [], ["QD"]]


def test_in_the_second_round_the_turned_card_stays_out():
    table = call(dealt(), f"{ROUND} pass spades")
    assert table.log[-1].event == TrumpChosen(1, "S")
    assert (choice(table).type, set(table.game.deal.hands[3])) == ("play", set(MIXED[3].split()))


def test_the_dealer_may_not_pass_a_second_time():
    table = call(dealt(), f"{ROUND} pass pass pass")
    assert "stuck, and may not pass twice" in refusal(table.move, 3, Call("pass")).detail


@pytest.mark.parametrize(("deals", "then"), [(2, "deal_started"), (1, "game_finished")])
def test_unless_the_dealer_is_stuck_eight_passes_score_nothing_and_count_as_a_deal(deals, then):
    table = call(dealt(stick_the_dealer=False, deals=deals), f"{ROUND} {ROUND}")
    assert types(recorded.event for recorded in table.log[-2:]) == ["deal_scored", then]
    assert (table.game.scores, table.game.last_deal.scored.lines) == ((0, 0), ())
    assert table.game.winners == (0, 1) if deals == 1 else table.game.deal.dealer == 0


def test_the_dealers_partner_may_have_to_go_alone_but_only_in_the_turned_suit():
    offered = [choice(call(dealt(partner_must_go_alone=True), "pass " * n)).calls for n in range(6)]
    assert offered[1] == ("pass", "hearts_alone")
    assert all("hearts" in offered[n] for n in (0, 2, 3)) and "clubs" in offered[5]


@pytest.mark.parametrize(
    ("calls", "discard", "playing"),
    [
        ("hearts_alone", "QD", (0, 1, 3)),
        ("pass hearts_alone", None, (0, 1, 2)),
        ("pass pass hearts_alone", "QD", (1, 2, 3)),
        ("pass pass pass hearts_alone", "QD", (0, 2, 3)),
    ],
)
def test_a_lone_makers_partner_sits_out_and_a_dealer_who_does_takes_nothing(calls, discard, playing):
    table = call(dealt(deals=1), calls, discard)
    (out,) = {0, 1, 2, 3} - set(playing)
    shown = seen_by(table, None)
    assert (shown["maker"], [seat["seat"] for seat in shown["seats"] if seat["sitting_out"]]) == (
        out ^ 2,
        [out],
    )
    assert "sitting out" in refusal(table.move, out, Play(table.game.deal.hands[out][0])).detail
    assert finish_deal(table).tricks[out] == 0
    deal = table.game.deal
    assert (deal.tricks[0].seats, len(deal.tricks)) == (playing, 5)
    assert set(deal.hands[out]) == set(MIXED[out].split())


@pytest.mark.parametrize(("trump", "other"), ["HD", "DH", "CS", "SC"])
def test_the_order_of_trumps(trump, other):
    rules = rules_of("euchre").under(trump)
    trumps = [card for card in reversed(rules.pack) if rules.suit_of[card] == trump]
    assert trumps == ["J" + trump, "J" + other, *(rank + trump for rank in "AKQT9")]


def test_the_other_jack_is_not_of_its_printed_suit_and_trumps_it():
    table = play(call(dealt(), "hearts", "JS"), "AD")
    assert set(choice(table).cards) == set(MIXED[1].split())
    assert play(table, "JD 9S TD").game.last_trick.winner == 1


def test_the_other_jack_when_led_calls_for_trumps():
    table = play(
        call(dealt(("JD KD AS 9C TC", "9H AD QS QC KC", "TS AC JC 9S KS", MIXED[3])), "hearts", "JS"), "JD"
    )
    assert choice(table).cards == ("9H",)
    assert (
        refusal(table.move, 1, Play("AD")).detail
        == "You must follow suit: hearts were led. JD counts as one of the hearts."
    )


def test_the_other_jack_beats_the_ace_of_trumps():
    hands = ("AS KD AD 9C TC", "JC TS QS QC KC", "KS AC JD 9S JS", "9H JH AH QD TD")
    assert play(call(dealt(hands), f"{ROUND} spades"), "AS JC KS 9H").game.last_trick.winner == 1


# Seat 0 holds the best trumps, and for each trick that it is to lose a club, which seat 1 wins.
@pytest.mark.parametrize(
    ("taken", "calls", "line"),
    [
        (5, "hearts", Line(0, None, "march", 2)),
        (5, "hearts_alone", Line(0, None, "march_alone", 4)),
        (4, "hearts", Line(0, None, "made", 1)),
        (4, "hearts_alone", Line(0, None, "made", 1)),
        (3, "hearts", Line(0, None, "made", 1)),
        (2, "hearts", Line(1, None, "euchred", 2)),
        (2, "hearts_alone", Line(1, None, "euchred", 2)),
        (5, "pass hearts", Line(0, None, "euchred", 2)),
    ],
)
def test_the_score(taken, calls, line):
    leads = ["JH", "JD", "AH", "KH", "QH"][:taken] + ["9C", "TC", "JC"][: 5 - taken]
    hands = (" ".join(leads), "AS 9H QC KC AC", *BY_SUIT[2:])
    table = call(dealt(hands, deals=1), calls, "9S")
    while not table.game.ended:
        cards = choice(table).cards
        # The others get rid of their trumps first, and keep their clubs.
        order = leads if table.game.to_move == (0,) else sorted(cards, key=lambda card: "HSDC".index(card[1]))
        play(table, next(card for card in order if card in cards))
    scored = table.game.last_deal.scored
    assert (scored.tricks[0], scored.lines, scored.points[line.side]) == (taken, (line,), line.points)
    result = result_of(table.game, [recorded.event for recorded in table.log])
    counts = result.seats[table.game.deal.maker].counts
    made, marched = line.reason != "euchred", line.reason.startswith("march")
    assert (counts["contracts_bid"], counts["contracts_made"], counts["marches"]) == (1, made, marched)
    assert [seat.counts["opponents_euchred"] for seat in result.seats] == [
        not made and n % 2 == line.side for n in range(4)
    ]


@pytest.mark.parametrize(
    ("score", "options", "winners"),
    [(8, {}, (0,)), (7, {}, ()), (0, {"target": 2}, (0,)), (8, {"target": 11}, ())],
)
def test_the_first_side_to_the_target_wins(score, options, winners):
    table = call(dealt(BY_SUIT, scores=(score, 0), **options), "hearts", "9S")
    assert (finish_deal(table).scores, table.game.winners) == ((score + 2, 0), winners)


@pytest.mark.parametrize("target", [0, 101])
def test_the_target_is_from_1_to_100(target):
    assert "from 1 to 100" in refusal(dealt, target=target).detail
