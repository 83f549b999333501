"""Who may call each operation of `openapi.yaml`. `test_who_may.py` holds the API to it.

`read`, `play`, `host` and `account` are tokens with only that scope, `full` has every scope, and `acting` is
the operator with `Tricklog-Player`. A route may refuse more, for what is asked or for the state of the game.
"""

PLAY, HOST, ACCOUNT = ({scope, "full", "acting"} for scope in ("play", "host", "account"))
PLAYERS = PLAY | HOST | ACCOUNT | {"read"}
OPERATOR = {"operator"}
STAFF = {"operator", "reader"}
ANY_TOKEN = PLAYERS | STAFF
ANYONE = ANY_TOKEN | {"nobody"}
OPEN = ANYONE | {"expired", "banned", "acting as banned"}
"""No token is looked at."""
OWN_ACCOUNT = ACCOUNT | {"acting as banned"}

WHO_MAY = {
    # Players
    "createPlayer": ANYONE - {"reader"},
    "findPlayers": STAFF,
    "getMe": PLAYERS,
    "renameMe": OWN_ACCOUNT,
    "deleteMe": OWN_ACCOUNT,
    "linkIdentity": OWN_ACCOUNT,
    "exportMe": OWN_ACCOUNT,
    "createToken": OWN_ACCOUNT,
    "listTokens": OWN_ACCOUNT,
    "revokeToken": OWN_ACCOUNT,
    "getPlayer": ANY_TOKEN,
    "updatePlayer": OPERATOR,
    # Games and seats
    "listVariants": OPEN,
    "createGame": HOST | OPERATOR,
    "listGames": ANY_TOKEN,
    "listLobby": ANYONE,
    "getGame": ANYONE,
    "callOffGame": HOST | OPERATOR,
    "makeMove": PLAY,
    "getHint": PLAY,
    "undoMove": PLAY,
    "quickMatch": HOST,
    "listRooms": ANYONE,
    "putRoom": OPERATOR,
    "deleteRoom": OPERATOR,
    "takeSeat": PLAY | OPERATOR,
    "leaveSeat": PLAY,
    "kickPlayer": HOST | OPERATOR,
    "endGame": OPERATOR,
    "rematch": HOST,
    "getRematch": PLAYERS,
    # Events and people
    "listEvents": ANYONE,
    "streamEvents": ANYONE,
    "streamMyGames": PLAYERS,
    "getPresence": ANYONE,
    "endPresence": PLAY,
    "listSeatedPlayers": ANY_TOKEN,
    "listEmotes": OPEN,
    "sendEmote": PLAY,
    # Logs and replays
    "getLog": ANYONE,
    "listGameFrames": ANYONE,
    "createReplay": HOST | STAFF,
    "createReplayOfFile": HOST | STAFF,
    "getReplay": ANY_TOKEN,
    "deleteReplay": HOST | STAFF,
    "listFrames": ANY_TOKEN,
    "forkGame": HOST,
    "forkReplay": HOST,
    # Results and ratings
    "getResult": ANYONE,
    "listResults": STAFF,
    "voidGame": OPERATOR,
    "listStatistics": ANY_TOKEN,
    "listRatings": ANY_TOKEN,
    "getLeaderboard": ANYONE,
    # Challenges
    "createChallenge": HOST | OPERATOR,
    "listChallenges": ANYONE,
    "getChallenge": ANYONE,
    "playChallenge": PLAY,
    "listStandings": ANYONE,
    "listBoardResults": ANYONE,
    # Tournaments
    "createTournament": HOST | OPERATOR,
    "listTournaments": ANYONE,
    "getTournament": ANYONE,
    "callOffTournament": HOST | OPERATOR,
    "enterTournament": PLAY,
    "listEntries": ANYONE,
    "changeEntry": PLAY,
    "leaveTournament": PLAY | OPERATOR,
    "startRound": HOST | OPERATOR,
    "getRound": ANYONE,
    "listTournamentStandings": ANYONE,
    "getTournamentQrCode": ANYONE,
    # Support
    "getStatus": STAFF,
    "getActivity": STAFF,
    "listCompanions": STAFF,
    "createReport": PLAY,
    "listReports": STAFF,
    "getReport": STAFF,
    "updateReport": OPERATOR,
    "listBlocks": PLAYERS,
    "blockPlayer": PLAY,
    "unblockPlayer": PLAY,
    # The server
    "getHealth": OPEN,
    "getReadiness": OPEN,
    "getMetrics": STAFF | {"acting"},
}

WHO_MAY_SEND = {"hello": ANYONE, "follow": ANYONE, "follow_home": PLAYERS, "move": PLAY}
"""The socket's messages. Whoever is welcomed may send the rest."""
