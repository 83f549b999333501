"""An entry of each type of event, byte for byte as format 1 stored it, and what it means.

Entries like these are in operators' stores, so they must read for ever. Add to this list; never edit it.
"""

from domain import events as ev

AT = 1_769_850_300_000
_SEATS = (
    ev.Occupant("human", "p0"),
    ev.Occupant("bot", level="strong"),
    ev.Occupant("open", reserved_for="p2"),
)
_HANDS = (("2C", "AS"), ("TD", "BJ"), ())
_LINES = (ev.Line(0, None, "contract_made", 40), ev.Line(1, 1, "nil_missed", -100))

PINNED = [
    (
        ev.GameCreated(
            variant="spades",
            options={"target": 300, "blind_nil": True, "bidding": "whiz"},
            seats=_SEATS,
            scores=(-20, 337),
            bags=(7, 0),
            rules=1,
            creator_id="p0",
            visibility="public",
            turn_seconds=60,
            start_in_seconds=20,
            bot_delay_ms=500,
            practice=True,
            quick_match=False,
            preset_deals=2,
            seed_sha256="ab12",
            forked_from=ev.ForkPoint("g1", 14),
            rematch_of="g2",
            seed="♠ seed",
            invite="come",
            dealer=0,
            presets=(_HANDS, _HANDS),
            repeats=("first", "second"),
        ),
        "dc0018cf0000019c134c6660ac67616d655f63726561746564a673706164657383a6746172676574cd012ca9626c696e"
        "645f6e696cc3a762696464696e67a47768697a9384a46b696e64a568756d616ea9706c617965725f6964a27030a56c65"
        "76656cc0ac72657365727665645f666f72c084a46b696e64a3626f74a9706c617965725f6964c0a56c6576656ca67374"
        "726f6e67ac72657365727665645f666f72c084a46b696e64a46f70656ea9706c617965725f6964c0a56c6576656cc0ac"
        "72657365727665645f666f72a2703292eccd015192070001a27030a67075626c69633c14cd01f4c3c202a46162313282"
        "a767616d655f6964a26731a261740ea26732a8e299a02073656564a4636f6d6500929392a23243a2415392a25444a242"
        "4a909392a23243a2415392a25444a2424a9092a56669727374a67365636f6e64",
    ),
    (
        ev.SeatTaken(seat=2, kind="bot", player_id=None, level="normal"),
        "96cf0000019c134c6660aa736561745f74616b656e02a3626f74c0a66e6f726d616c",
    ),
    (
        ev.SeatLeft(seat=1, kind="human", player_id="p1", level=None),
        "96cf0000019c134c6660a9736561745f6c65667401a568756d616ea27031c0",
    ),
    (ev.SeatAway(seat=3, reason="timeout"), "94cf0000019c134c6660a9736561745f6177617903a774696d656f7574"),
    (ev.SeatReturned(seat=3), "93cf0000019c134c6660ad736561745f72657475726e656403"),
    (ev.GameStarted(), "92cf0000019c134c6660ac67616d655f73746172746564"),
    (
        ev.DealStarted(deal=4, dealer=2, hands=_HANDS, pass_offset=1, unseen=(0, 2)),
        "97cf0000019c134c6660ac6465616c5f7374617274656404029392a23243a2415392a25444a2424a9001920002",
    ),
    (ev.HandSeen(seat=2, hand=("QS", "KH")), "94cf0000019c134c6660a968616e645f7365656e0292a25153a24b48"),
    (
        ev.BidMade(seat=1, bid=0, blind=True, by="player"),
        "96cf0000019c134c6660a86269645f6d6164650100c3a6706c61796572",
    ),
    (
        ev.CardsPassed(seat=0, to=2, cards=("QS", "AH"), by="clock"),
        "96cf0000019c134c6660ac63617264735f706173736564000292a25153a24148a5636c6f636b",
    ),
    (
        ev.PassesExchanged(received=_HANDS),
        "93cf0000019c134c6660b07061737365735f65786368616e6765649392a23243a2415392a25444a2424a90",
    ),
    (
        ev.CardPlayed(seat=3, card="AS", by="bot"),
        "95cf0000019c134c6660ab636172645f706c6179656403a24153a3626f74",
    ),
    (ev.TrickWon(seat=3, trick=13), "94cf0000019c134c6660a9747269636b5f776f6e030d"),
    (
        ev.DealScored(
            deal=4,
            bids=(4, 0),
            tricks=(12, 1),
            points=(48, -100),
            scores=(28, 237),
            bags=(5, 0),
            lines=_LINES,
        ),
        "99cf0000019c134c6660ab6465616c5f73636f72656404920400920c019230d09c921ccced9205009284a47369646500"
        "a473656174c0a6726561736f6ead636f6e74726163745f6d616465a6706f696e74732884a47369646501a47365617401"
        "a6726561736f6eaa6e696c5f6d6973736564a6706f696e7473d09c",
    ),
    (
        ev.GameFinished(winners=(1,), scores=(28, 2**40), seed="seed"),
        "95cf0000019c134c6660ad67616d655f66696e69736865649101921ccf0000010000000000a473656564",
    ),
    (
        ev.GameAbandoned(reason="idle", seed=None),
        "94cf0000019c134c6660ae67616d655f6162616e646f6e6564a469646c65c0",
    ),
    (
        ev.GameCreated(
            "hearts",
            {},
            (),
            (0,),
            (),
            idle_seconds=300,
            rated=True,
            aids=True,
            challenge_id="c1",
            bot_seed="bots",
            metadata={"stake": "50"},
        ),
        "dc001ecf0000019c134c6660ac67616d655f63726561746564a6686561727473809091009001c0a77072697661746500"
        "0000c2c200c0c0c0c0c0c09090cd012cc3c3a26331a4626f747381a57374616b65a23530",
    ),
    (
        ev.SeatLeft(1, "human", "p1", None, reason="removed"),
        "97cf0000019c134c6660a9736561745f6c65667401a568756d616ea27031c0a772656d6f766564",
    ),
    (ev.SeatKept(seat=2, reserved_for="p2"), "94cf0000019c134c6660a9736561745f6b65707402a27032"),
    (ev.SeatDeclined(seat=2, player_id="p2"), "94cf0000019c134c6660ad736561745f6465636c696e656402a27032"),
    (
        ev.GameFinished((1,), (28, 0), None, reason="decision"),
        "96cf0000019c134c6660ad67616d655f66696e69736865649101921c00c0a86465636973696f6e",
    ),
    (
        ev.CallMade(seat=1, call="hearts_alone", by="player"),
        "95cf0000019c134c6660a963616c6c5f6d61646501ac6865617274735f616c6f6e65a6706c61796572",
    ),
    (
        ev.TrumpChosen(seat=1, trump="H", sitting_out=(3,), taken_by=0),
        "96cf0000019c134c6660ac7472756d705f63686f73656e01a148910300",
    ),
    (ev.TrumpChosen(seat=None, trump=None), "94cf0000019c134c6660ac7472756d705f63686f73656ec0c0"),
    (
        ev.CardsDiscarded(seat=0, cards=("9C", "TD"), by="clock"),
        "95cf0000019c134c6660af63617264735f6469736361726465640092a23943a25444a5636c6f636b",
    ),
    (
        ev.GameCreated(
            "whist",
            {},
            (),
            (0,),
            (),
            preset_turned=("2C",),
            origin=ev.Origin("tournament_id", "t1"),
            fill_level="easy",
            all_deals=True,
            sealed=True,
        ),
        "dc0023cf0000019c134c6660ac67616d655f63726561746564a57768697374809091009001c0a7707269766174650000"
        "00c2c200c0c0c0c0c0c09090ce00278d00c2c2c0c08091a2324382a56669656c64ad746f75726e616d656e745f6964a2"
        "6964a27431a465617379c3c3",
    ),
    (
        ev.GameCreated("whist", {}, (), (0,), (), origin=ev.Origin("room", "gold")),
        "dc0020cf0000019c134c6660ac67616d655f63726561746564a57768697374809091009001c0a7707269766174650000"
        "00c2c200c0c0c0c0c0c09090ce00278d00c2c2c0c0809082a56669656c64a4726f6f6da26964a4676f6c64",
    ),
]
