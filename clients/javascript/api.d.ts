// Made from openapi.yaml by `npm run generate`.

export interface paths {
    "/v1/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As the operator, list players, newest first. With `external_id`, it is the one who has it, or none. */
        get: operations["findPlayers"];
        put?: never;
        /**
         * Make a player.
         * @description With `id_token`, or from the operator with `external_id`, it finds (200) or makes (201) that player, and gives a fresh token for them. A player who is found keeps their name.
         */
        post: operations["createPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the caller's own record. */
        get: operations["getMe"];
        put?: never;
        post?: never;
        /**
         * Delete the caller.
         * @description Every token is revoked, every seat is left, and the name is gone. The games' logs stay whole. A player's token needs the scope `account`.
         */
        delete: operations["deleteMe"];
        options?: never;
        head?: never;
        /**
         * Change the caller's name, in every game at once.
         * @description A player's token needs the scope `account`.
         */
        patch: operations["renameMe"];
        trace?: never;
    };
    "/v1/players/me/identity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Turn a guest into an account, which keeps their games.
         * @description From then on, signing in with that identity finds this player. Asking again changes nothing. A player's token needs the scope `account`.
         */
        post: operations["linkIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get all that is kept about the caller.
         * @description The operator's note, and others' reports, are in it only if the operator asks, acting as the player. A player's token needs the scope `account`.
         */
        get: operations["exportMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the caller's tokens, oldest first.
         * @description A player's token needs the scope `account`.
         */
        get: operations["listTokens"];
        put?: never;
        /**
         * Get one more token, for another device or a program. It never has more than the caller's own.
         * @description A player's token needs the scope `account`.
         */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke a token, and end its open streams.
         * @description A player's token needs the scope `account`.
         */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read any player's name and metadata. */
        get: operations["getPlayer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * As the operator, rename a player, set their metadata, keep a note on them, or ban them.
         * @description A banned player leaves every seat, their streams end, and their tokens and sign-ins get 403 `banned`.
         */
        patch: operations["updatePlayer"];
        trace?: never;
    };
    "/v1/variants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the games, with their rules in brief, player counts and options. They fit on one page. */
        get: operations["listVariants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the caller's games, newest first.
         * @description With `my_turn=true` and `wait`, one connection serves a program that plays many games. The operator and the reader get every running game, or with `player_id` that player's games.
         */
        get: operations["listGames"];
        put?: never;
        /**
         * Make a game. It starts when no seat is open.
         * @description The operator seats a whole table in one call. Such a game has no creator, and no rematch. A player's token needs the scope `host`.
         */
        post: operations["createGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lobby": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List public games, newest first. */
        get: operations["listLobby"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the caller's view of a game: as it is, as it was, or as soon as it changes. */
        get: operations["getGame"];
        put?: never;
        post?: never;
        /**
         * As its creator, call off a game that has not started or has no other human in it. The log stays.
         * @description The operator calls off a game that has no creator, which is the same as ending it with no winners. A player's token needs the scope `host`.
         */
        delete: operations["callOffGame"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/moves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a move, and get the view just after it. Bots move afterwards, in a worker.
         * @description A player's token needs the scope `play`.
         */
        post: operations["makeMove"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/seats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take an open seat, or give one to a bot.
         * @description A seated player may move to another seat while the game waits. After that, this ends their being away. The creator and the operator may seat a bot, and so may anyone seated from the view's `bots_at`. At a pool's table, a seat that is not kept for the caller also needs the scope `host`. A player's token needs the scope `play`.
         */
        post: operations["takeSeat"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/seats/{seat}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Leave one's own seat, or decline one that is kept.
         * @description Before the start it opens again. After it, a bot plays for the player until they return. A started game or a quick match that every human has left is abandoned. A player's token needs the scope `play`.
         */
        delete: operations["leaveSeat"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/kick": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a player out of a seat.
         * @description The operator removes anyone at any time, and the creator does so before the start. A player who is removed can take no seat in that game again. After the start, in a game with a creator and no clock, a seat that has kept the table waiting for 2 minutes may be handed to a bot, and its player may return. A player's token needs the scope `host`.
         */
        post: operations["kickPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * As the operator, end any game.
         * @description With `winners`, a started game is finished by `decision`. Without them, it is abandoned as `operator`.
         */
        post: operations["endGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/rematch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As one of a game's players, find out whether a rematch is waiting or playing, without sitting down. */
        get: operations["getRematch"];
        put?: never;
        /**
         * Take one's old seat in an ended game's rematch.
         * @description The first to ask becomes its creator. The others find it in their lists, with their seats kept for them. Asking again renews the offer to those who declined it. A rematch that has ended makes way for a new one. A player's token needs the scope `host`.
         */
        post: operations["rematch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/hint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask what the `strong` bot would do with only what the caller knows. The game must have `aids`.
         * @description A player's token needs the scope `play`.
         */
        post: operations["getHint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Go back to just before the caller's last move, in a new game. The game must have `aids`.
         * @description The new game has the same settings and the same deals to come. The old one is abandoned as `taken_back`. A player's token needs the scope `play`.
         */
        post: operations["undoMove"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the events as the caller may see them. `type=deal_scored` gives the score sheet. */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow the events as Server-Sent Events.
         * @description Each message's `data` is one `Event`, and its `id` is opaque. A comment comes every 15 s. The stream closes after the last event of an ended game, and a reconnect then gets 204. With `notices`, that happens 10 minutes after the end, and a message with `event: notice` has a `Notice` and no `id`.
         */
        get: operations["streamEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow the caller's games as Server-Sent Events, for a home screen.
         * @description Each message's `data` is one `HomeMessage`. First comes a `game` for each waiting or running game and each kept seat, and then `ready`. A `game` follows whenever one appears, its status or who sits in it changes, or the turn comes to or leaves the caller; and `gone` when one is no longer theirs. A comment comes every 15 s. There is no cursor: a reconnect starts again.
         */
        get: operations["streamMyGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say who is there.
         * @description A human is present while they follow this game, and for a short while after.
         */
        get: operations["getPresence"];
        put?: never;
        post?: never;
        /**
         * Say that the app has gone to the background.
         * @description The caller is absent at once, even if a stream or long poll that this token opened has not closed yet. The next one makes them present again. A player's token needs the scope `play`.
         */
        delete: operations["endPresence"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the players whom the view names at its seats, with their metadata and ratings. */
        get: operations["listSeatedPlayers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/emotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List all that can be said at a table. */
        get: operations["listEmotes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/emotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * As a seated player, say something to those who follow the game with `notices=true`.
         * @description It is not kept, and its `Idempotency-Key` is remembered for 10 minutes. More than 5 in 10 s are refused. A player's token needs the scope `play`.
         */
        post: operations["sendEmote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export a game, with all hands.
         * @description For a game that is still going, it stops short of the deal in play and has no seed. So does the log of a board that the caller has not played out, until its challenge closes. A table of a duplicate round is 403 `forbidden` until the round's last table has ended.
         */
        get: operations["getLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/frames": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the table after each event of a game's log, with all hands open.
         * @description It needs no replay. For a game that is still going, it stops short of the deal in play. Like the log, it is 403 `forbidden` during the game's duplicate round.
         */
        get: operations["listGameFrames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have a worker play every move of a game or a log again through the rules.
         * @description The analysis of a stored game that has ended is kept, and a later request for it is `done` at once. A table of a duplicate round is 403 `forbidden` until the round's last table has ended. A player's token needs the scope `host`.
         */
        post: operations["createReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have a worker replay a log file, which is sent just as it was saved.
         * @description The body is whatever `tricklog replay` reads, of up to 8 MB: a `tricklog/1` document, a bare list of events or JSON Lines, in UTF-8, UTF-16 or UTF-32. A player's token needs the scope `host`.
         */
        post: operations["createReplayOfFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays/{replay_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a replay's progress or verdict. Only its requester sees it, and it is kept for 7 days. */
        get: operations["getReplay"];
        put?: never;
        post?: never;
        /**
         * Stop a replay, and forget it.
         * @description A player's token needs the scope `host`.
         */
        delete: operations["deleteReplay"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays/{replay_id}/frames": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the table after each event of a finished replay, with all hands open. */
        get: operations["listFrames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/forks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Play on from a point in a game's log, in a new private practice game.
         * @description A table of a duplicate round is 403 `forbidden` until the round's last table has ended. A player's token needs the scope `host`.
         */
        post: operations["forkGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays/{replay_id}/forks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Play on from a frame of a finished replay, such as that of an uploaded log.
         * @description A player's token needs the scope `host`.
         */
        post: operations["forkReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/result": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what an ended game came to, for each seat. */
        get: operations["getResult"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * As the operator, list every ended game's result, numbered 1, 2, 3 with no gap.
         * @description Save the last `number` that you have dealt with, and the `epoch`. Send them as `after` and `epoch`. If either no longer fits the feed, the answer is `history_changed`.
         */
        get: operations["listResults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/void": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * As the operator, take an ended game out of all that is worked out from results.
         * @description The feed gets one more entry, with `voided` true. Asking again changes nothing.
         */
        post: operations["voidGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Join whoever else is asking for this game.
         * @description The table is public, with a 60 s clock. Bots take the open seats after 20 s, or 60 s after a seat was kept for a partner. Two players never meet if either avoids or blocks the other. Asking again while waiting gives the same table, where the seat opposite is kept for a partner only if it is free. In a rated match, players who signed up with `bot` meet only each other. A `room` has its own clock and wait, and for one the scope `play` is enough. Otherwise, a player's token needs the scope `host`.
         */
        post: operations["quickMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rooms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the rooms by name, with how many players wait in each. They fit on one page. */
        get: operations["listRooms"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rooms/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * As the operator, make or change a room, which is a quick match on the operator's terms.
         * @description A name is up to 40 lower-case letters, digits and hyphens. Tables that are already open keep their terms.
         */
        put: operations["putRoom"];
        post?: never;
        /** As the operator, remove a room. Its games go on. */
        delete: operations["deleteRoom"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player_id}/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a player's rating and totals in each variant that they have played. The id may be `me`. */
        get: operations["listStatistics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player_id}/ratings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a player's rating after each of their rated games in one variant, newest first. */
        get: operations["listRatings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/leaderboards/{variant}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a variant's players, highest rating first, with the caller's own row.
         * @description It lists people, or with `bots=true` programs. It leaves out the provisional, the banned, the deleted, and those with no rated game in 30 days. With `period`, it ranks by the rated games won in a day, a week or a month, and leaves out only the banned and the deleted.
         */
        get: operations["getLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List today's daily challenge of each variant, and then those that the caller made or played. */
        get: operations["listChallenges"];
        put?: never;
        /**
         * Make a challenge. Whoever is given its id may play it.
         * @description A board is one deal: in Oh Hell, of `hand_size` cards each. In Spades, `bag_limit` is 1 and `bag_penalty` 10 unless they are set. A player's token needs the scope `host`.
         */
        post: operations["createChallenge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges/{challenge_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a challenge, with how far the caller has come in it. */
        get: operations["getChallenge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges/{challenge_id}/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Begin or go on with the caller's first board that has not ended.
         * @description Each board is played once, however it ends. With none left, or after the close, this is `challenge_over`. A player's token needs the scope `play`.
         */
        post: operations["playChallenge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges/{challenge_id}/standings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the players who have ended a board, best first.
         * @description The standings may be a few seconds old while the challenge is open, and are exact once it has closed.
         */
        get: operations["listStandings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/challenges/{challenge_id}/boards/{board}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List how everyone did on one board, best first. Boards are numbered from 1.
         * @description It is `forbidden` until the caller has played the board out, or the challenge has closed.
         */
        get: operations["listBoardResults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/qr-code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the link at which players enter in this server's page, and its QR code. */
        get: operations["getTournamentQrCode"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the public tournaments and those that the caller organises or has entered, newest first.
         * @description Either key lists them all.
         */
        get: operations["listTournaments"];
        put?: never;
        /**
         * Make a tournament, in which its organiser need not play. Whoever is given its id may enter it.
         * @description A player's token needs the scope `host`.
         */
        post: operations["createTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a tournament, with the caller's entry and present table. */
        get: operations["getTournament"];
        put?: never;
        post?: never;
        /**
         * Call a tournament off, as its organiser. A round in play is abandoned, and does not count.
         * @description A player's token needs the scope `host`.
         */
        delete: operations["callOffTournament"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List those who would be seated in the next round, in the order in which they entered. */
        get: operations["listEntries"];
        put?: never;
        /**
         * Enter, to be seated from the next round on.
         * @description A player's token needs the scope `play`.
         */
        post: operations["enterTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/entries/{player_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Name another partner, or none, before the caller's first round. The player may be `me`.
         * @description A player's token needs the scope `play`.
         */
        put: operations["changeEntry"];
        post?: never;
        /**
         * Withdraw, or as the organiser remove a player. The player may be `me`.
         * @description One who withdraws keeps their place in the standings, and may enter again. One who is removed does neither, and loses their seat at once. A player's token needs the scope `play`.
         */
        delete: operations["leaveTournament"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/rounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start the next round, as the organiser.
         * @description It is `round_not_over` while tables are playing, unless `force` is set. In the last round, `force` only ends them, which finishes the tournament, and the answer is 200. A player's token needs the scope `host`.
         */
        post: operations["startRound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/rounds/{round}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a round, and list its tables. Rounds are numbered from 1. */
        get: operations["getRound"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tournaments/{tournament_id}/standings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the players, best first. A round counts once its last table has ended. */
        get: operations["listTournamentStandings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As the operator, read how many games are running, and whether the workers keep up. */
        get: operations["getStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As the operator, list each day's numbers, oldest first and on one page. */
        get: operations["getActivity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player_id}/companions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * As the operator, list the 50 with whom a player has sat most in their last 200 games.
         * @description Games that were voided, or that had no outcome, are left out.
         */
        get: operations["listCompanions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As the operator, list players' reports, newest first. */
        get: operations["listReports"];
        put?: never;
        /**
         * Report another seat of one's game to the operator. Its player is not told.
         * @description Each is reported once: asking again gives the first report, with 200. A player's token needs the scope `play`.
         */
        post: operations["createReport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/{report_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** As the operator, read a report. */
        get: operations["getReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** As the operator, close a report or open it again. */
        patch: operations["updateReport"];
        trace?: never;
    };
    "/v1/players/me/blocks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List whom the caller blocks, newest first and on one page. */
        get: operations["listBlocks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/blocks/{player_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Block a player, who is not told. One may block 100.
         * @description The two never meet in a casual quick match or an open room, and the other cannot keep a seat for the caller. A block does not hold in rated play, in a room that only the operator enters, or in a tournament. A player's token needs the scope `play`.
         */
        put: operations["blockPlayer"];
        post?: never;
        /**
         * Stop blocking a player. Asking again changes nothing.
         * @description A player's token needs the scope `play`.
         */
        delete: operations["unblockPlayer"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check that the process is up. */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check that the store answers, whether it is safe, and how many workers are alive. */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the server's figures, in Prometheus's text format.
         * @description This needs the operator's key or the reader's. With neither set, it needs a direct call from a private network.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Fault: {
            /** @description A JSON Pointer to a field of the body, or a slash and the name of a parameter or header. */
            pointer: string;
            /** @description What would be accepted. */
            detail: string;
        };
        /** @description An error, as RFC 9457 describes. With a 4xx, the request changed nothing. */
        Problem: {
            type: string;
            title: string;
            status: number;
            /** @description What a program should go by. */
            code: string;
            /** @description What a person can be shown. */
            detail: string;
            /** @description With `illegal_move`: the first rule that is broken. */
            rule?: string;
            /**
             * Format: date-time
             * @description With `banned`.
             */
            banned_until?: string;
            /** @description With `banned`: what the operator gave, if anything. */
            ban_reason?: string | null;
            /** @description With `invalid_request`. */
            errors?: components["schemas"]["Fault"][];
        };
        NewPlayer: {
            /**
             * @description 1 to 40 characters of any script. Spaces around it are dropped.
             * @example Ann
             */
            name: string;
            /** @description True for a third-party program. */
            bot?: boolean;
            /** @description For the operator only: the player's id in its own system. */
            external_id?: string;
            /** @description An OpenID Connect ID token. Its `iss` and `sub` together name the player. */
            id_token?: string;
            /**
             * @description Some of `read`, `play`, `host`, `account`, with spaces between. Unless set, all that the caller has. Any token reads.
             * @example read play
             */
            scope?: string;
            /** @description How long the token works. It never outlasts the caller's own, or a day if it is for an ID token and the operator has set no other time. */
            expires_in_seconds?: number;
        };
        SignedUp: {
            id: string;
            name: string;
            /** @description A third-party program. */
            bot: boolean;
            /** @description Send it as `Authorization: Bearer <token>`. It is shown only this once. */
            token: string;
            token_id: string;
            /** @description What the token may do: names with spaces between. */
            scope: string;
            /**
             * Format: date-time
             * @description When the token stops working, or null for never.
             */
            expires_at: string | null;
        };
        PlayerDetails: {
            id: string;
            name: string;
            /** @description A third-party program. */
            bot: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /**
             * Format: date-time
             * @description While a ban lasts, and only for the operator and the reader.
             */
            banned_until: string | null;
            /** @description Likewise. */
            ban_reason: string | null;
            /** @description Only for the operator and the reader. */
            note: string | null;
            /**
             * Format: date-time
             * @description Likewise. Null if it is not known.
             */
            created_at: string | null;
        };
        PlayerDetailsPage: {
            items: components["schemas"]["PlayerDetails"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Player: {
            id: string;
            name: string;
            /** @description A third-party program. */
            bot: boolean;
        };
        PlayerChange: {
            /**
             * @description 1 to 40 characters of any script. Spaces around it are dropped.
             * @example Ann
             */
            name?: string;
        };
        /** @description Either `id_token` or `external_id`. */
        NewIdentity: {
            /** @description An OpenID Connect ID token. Its `iss` and `sub` together name the player. */
            id_token?: string;
            /** @description For the operator only: the player's id in its own system. */
            external_id?: string;
        };
        Token: {
            id: string;
            /** Format: date-time */
            created_at: string;
            /** @description It is the one that made this request. */
            current: boolean;
            /** @description What the token may do: names with spaces between. */
            scope: string;
            /**
             * Format: date-time
             * @description When the token stops working, or null for never.
             */
            expires_at: string | null;
        };
        /** @description House rules. `GET /v1/variants` gives each variant's own, with their ranges and defaults. */
        Options: {
            /** @description In spades: The best side wins once it has this score. If the best are level, play goes on. In black_maria, dirty_lady, hearts: The game ends after the deal in which someone reaches this score. 0 for none. In whist, euchre: The first side to reach this score wins. */
            target?: number;
            /** @description In spades, black_maria, dirty_lady, hearts, oh_hell, whist, euchre: The game ends after this many deals at the latest. The best score wins; a tie is shared. */
            deals?: number;
            /** @description In spades: A side at or below this score ends the game, unless the best are level. 0 for none. */
            floor?: number;
            /** @description In spades: A nil is a bid to take no trick. It scores this many points if kept, and costs as many if not. */
            nil_points?: number;
            /** @description In spades: A bag is a trick that a side takes beyond what it bid. Bags add up from deal to deal, and this many cost the bag penalty. 0 turns the penalty off. */
            bag_limit?: number;
            /** @description In spades: What a side loses each time its bags, or surplus tricks, reach the bag limit. */
            bag_penalty?: number;
            /** @description In spades: The tricks of a failed nil count toward the partner's bid, instead of all being bags. */
            nil_tricks_help?: boolean;
            /** @description In spades: A spade may not be led before one has been played, unless the leader has nothing else. In black_maria, dirty_lady, hearts: A heart may not be led before one has been played, unless the leader has nothing else. */
            must_break?: boolean;
            /** @description In spades: A player whose side is far enough behind may bid nil (no tricks) before seeing the hand, for twice the nil points either way. */
            blind_nil?: boolean;
            /** @description In spades: How far behind the best other side a side must be to be offered blind nil. 0 offers it always, to a side that is ahead too. */
            blind_nil_deficit?: number;
            /** @description In spades: Two partners' bids must add up to at least this, so the second to bid may have to bid more. 0 for no such rule; 4 is known as board. */
            min_team_bid?: number;
            /** @description In spades: Free allows any bid. In Whiz you bid nil or the number of spades that you hold, and in Mirror always that number. In Suicide, exactly one of each pair of partners bids nil. One of `free`, `whiz`, `mirror`, `suicide`. */
            bidding?: string;
            /** @description In spades: A side that bids 10 or more tricks, and takes them, scores 200 for it. */
            ten_for_200?: boolean;
            /** @description In spades: With High, the big and little jokers replace 2♣ and 2♦, and rank above A♠. With Deuces, they replace 2♣ and 2♥, and the top trumps are big joker, little joker, 2♦, 2♠, A♠. One of `none`, `high`, `deuces`. */
            jokers?: string;
            /** @description In spades: Opposite seats play as one side. If off, each plays alone. */
            partners?: boolean;
            /** @description In spades: After the bids, a player who bid nil passes this many cards to the partner, who sees them and passes as many back. 0 for no exchange. */
            nil_exchange?: number;
            /** @description In spades: Whether any nil gets the exchange, or only a blind one. One of `any`, `blind`. */
            nil_exchange_for?: string;
            /** @description In black_maria, dirty_lady, hearts: Before play, everyone gives this many cards to another player, face down. */
            pass_count?: number;
            /** @description In black_maria, dirty_lady, hearts: Who gets the cards that you pass. Across needs an even number of players. Rotate goes left, right, across and none in turn, with no across for an odd number. One of `left`, `right`, `none`, `rotate`, `across`. */
            pass_direction?: string;
            /** @description In black_maria, dirty_lady, hearts: When one player takes every penalty card. Off scores the cards as usual. Subtract takes their total off that player's score, and Add gives it to everyone else. Best adds, but subtracts if adding would end the game without that player among the winners. One of `off`, `subtract`, `add`, `best`. */
            moon?: string;
            /** @description In black_maria, dirty_lady, hearts: Hearts may be led once Q♠ has been played, as they may once a heart has. */
            queen_breaks?: boolean;
            /** @description In black_maria, dirty_lady, hearts: If off, only a player with nothing else may discard a penalty card on the first trick. */
            first_trick_points?: boolean;
            /** @description In black_maria, dirty_lady, hearts: J♦ scores -10 for whoever takes it. */
            jack_of_diamonds?: boolean;
            /** @description In black_maria, dirty_lady, hearts: A score that lands exactly on the ending score is halved, rounding down, and so does not end the game. It needs an ending score. */
            exact_target?: boolean;
            /** @description In oh_hell: How many cards each player has in the largest deal. If no card is left over to turn, the dealer's last is turned. */
            hand_size?: number;
            /** @description In oh_hell: The hands change by one card each deal. Down goes from the largest to one card, and Up from one card to the largest. The other two go there and back again. One of `down_up`, `down`, `up`, `up_down`. */
            sequence?: string;
            /** @description In oh_hell: The dealer, who bids last, may not make the bids add up to the number of tricks. */
            hook?: boolean;
            /** @description In oh_hell: The extra points for taking just as many tricks as you bid. */
            exact_bonus?: number;
            /** @description In oh_hell: If off, a player who takes more or fewer tricks than the bid scores nothing. */
            missed_scores_tricks?: boolean;
            /** @description In euchre: The dealer may not pass a second time. If off, a deal in which everyone passes twice scores nothing, and the next player deals. */
            stick_the_dealer?: boolean;
            /** @description In euchre: The dealer's partner may name the turned suit only alone. */
            partner_must_go_alone?: boolean;
        };
        SeatResult: {
            seat: number;
            /** @description Which of `scores` is this seat's. */
            side: number;
            /** @description Null for a bot, or a seat that was never taken. */
            player_id: string | null;
            /** @description A bot's level. */
            level: string | null;
            /** @description `won`, `lost`, `forfeited` or `none`. */
            outcome: string;
            /** @description With `forfeited`: `away` at the end, `called_off` by this player, `idle` while it waited for them, or `missed_moves`, which a bot or the clock made. */
            forfeit_reason: string | null;
            /**
             * Format: double
             * @description Its side's score less the mean of the other sides', with the sign turned where the lowest wins.
             */
            lead: number;
            /** @description By name. `GET /v1/variants` lists each variant's `counts`. */
            counts: {
                [key: string]: number;
            };
            /** @description Null unless the game is rated. */
            rating_before: number | null;
            /** @description Null unless the game is rated. */
            rating_after: number | null;
        };
        FirstSeat: {
            seat: number;
            /** @description `human` (any player with a token), `bot` or `open`. */
            kind: string;
            player_id: string | null;
            /** @description A bot's level. */
            level: string | null;
            /** @description The player for whom this open seat is kept. */
            reserved_for: string | null;
        };
        ForkPoint: {
            game_id: string | null;
            at: number;
        };
        Line: {
            side: number;
            /** @description Null where the points belong to a partnership. */
            seat: number | null;
            /** @description One of the variant's `reasons`, which has its title. */
            reason: string;
            points: number;
        };
        Seat: {
            seat: number;
            /** @description Which of `scores` is this seat's. */
            side: number;
            /** @description `human` (any player with a token), `bot` or `open`. */
            kind: string;
            player_id: string | null;
            /** @description Null for a bot, an open seat or a deleted player. */
            name: string | null;
            /** @description True for the service's bots and for declared programs. */
            bot: boolean;
            /** @description A bot's level. */
            level: string | null;
            /** @description `left`, `timeout`, `deleted`, `removed` or `kicked`. */
            away: string | null;
            /** @description The player for whom this open seat is kept. */
            reserved_for: string | null;
            /** @description That player's name. */
            reserved_name: string | null;
            cards_left: number;
            /** @description In Spades, 0 is nil. */
            bid: number | null;
            /** @description The bid was blind nil. */
            blind: boolean;
            /** @description It takes no part in the rest of this deal. */
            sitting_out: boolean;
            /** @description Won in this deal. */
            tricks: number;
            /** @description Penalty points taken in this deal; null outside the Hearts family. */
            penalty: number | null;
        };
        Call: {
            /** @description What to send. */
            call: string;
            /** @description What to show. */
            title: string;
            seat: number;
        };
        LegalCall: {
            /** @description What to send. */
            call: string;
            /** @description What to show. */
            title: string;
        };
        Legal: {
            /** @description The move to send: `bid`, `blind`, `call`, `discard`, `pass` or `play`. */
            type: string;
            /** @description Those that may be chosen. */
            cards: string[];
            bids: number[];
            /** @description How many cards to choose. */
            count: number | null;
            calls: components["schemas"]["LegalCall"][];
            /** @description What the rules tell the player about this choice, if anything. */
            note: string | null;
        };
        Play: {
            seat: number;
            card: string;
        };
        Trick: {
            winner: number;
            plays: components["schemas"]["Play"][];
        };
        /** @description A `deal_scored` event. */
        ScoredDeal: {
            seq: number;
            type: string;
            /** Format: date-time */
            at: string | null;
            deal: number;
            /** @description By seat. */
            bids: number[];
            /** @description By seat. */
            tricks: number[];
            /** @description By side. */
            points: number[];
            /** @description By side, after the deal. */
            scores: number[];
            /** @description By side, after the deal. */
            bags: number[];
            /** @description They add up to `points`. */
            lines: components["schemas"]["Line"][];
        };
        /** @description The table as the caller may see it. A client needs no rules of its own. */
        View: {
            /** @description Null only in the frames of a log that names no game. */
            id: string | null;
            /** @description The `seq` of the last event. */
            version: number;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description `waiting`, `playing`, `finished` or `abandoned`. */
            status: string;
            /** @description `decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`, `idle`, `operator` or `taken_back`. */
            reason: string | null;
            /** @description The operator has taken its result back. False in frames, and in a view of the past. */
            voided: boolean;
            /** @description It has a `setup` or `aids`, or is a fork. */
            practice: boolean;
            /** @description It came from `POST /v1/matches`. */
            quick_match: boolean;
            rated: boolean;
            /** @description Hints and undo are allowed. */
            aids: boolean;
            /** @description The challenge of which this is a board. */
            challenge_id: string | null;
            /** @description The name of the room whose table this is. */
            room: string | null;
            /** @description The tournament whose table this is. */
            tournament_id: string | null;
            /** @description Only the operator enters a player at this room's table, even in a kept seat. */
            operator_entry: boolean;
            /** @description It lasts for all of its `deals`, whatever the score. */
            all_deals: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** @description `private` or `public`. */
            visibility: string;
            /** @description Null for a quick match, and for a game that the operator made. */
            creator_id: string | null;
            /** @description Only the creator can make a game `called_off`. */
            creator_name: string | null;
            /**
             * Format: date-time
             * @description Null only in the frames of a log without times.
             */
            created_at: string | null;
            /** Format: date-time */
            updated_at: string | null;
            /**
             * Format: date-time
             * @description When the last move was made or the cards dealt. Null before the start.
             */
            moved_at: string | null;
            /** @description 0 for no clock. */
            turn_seconds: number;
            /** @description It is abandoned after this long with no event, while nothing else is due. */
            idle_seconds: number;
            /**
             * Format: date-time
             * @description When the clock runs out, or when a waiting game will start.
             */
            deadline: string | null;
            /** @description The caller's seat. */
            you: number | null;
            /** @description Several seats while they pass or discard. */
            to_move: number[];
            /** @description By side. */
            scores: number[];
            /** @description The winning sides. */
            winners: number[];
            /** @description The id of the game of which this is the rematch. */
            rematch_of: string | null;
            seats: components["schemas"]["Seat"][];
            /** @description `calling`, `discarding`, `bidding`, `passing` or `playing`. */
            phase: string | null;
            /** @description From 1. */
            deal: number | null;
            dealer: number | null;
            /** @description How many cards each seat was dealt in this deal. */
            hand_size: number | null;
            /** @description `C`, `D`, `H` or `S`. Null in a deal with no trumps, and until they are called. */
            trump: string | null;
            /** @description The card that was turned face up to choose or propose trumps. */
            turned: string | null;
            /** @description Those of this deal so far. */
            calls: components["schemas"]["Call"][];
            /** @description The seat that chose trumps in this deal. */
            maker: number | null;
            /** @description The seat that took the turned card into its hand. */
            taken_by: number | null;
            /** @description By the deal's own suits and ranks. Empty for a spectator, and while a blind choice is ahead. */
            hand: string[];
            /** @description The seat that the caller passes to in this deal. */
            pass_to: number | null;
            passed: string[];
            /** @description Empty until they are picked up. */
            received: string[];
            /** @description The caller's own, in this deal. */
            discarded: string[];
            /** @description Null unless the caller is to move. */
            legal: components["schemas"]["Legal"] | (never | null);
            trick: components["schemas"]["Play"][];
            /** @description It outlives the end of a deal. */
            last_trick: components["schemas"]["Trick"] | (never | null);
            /** @description In Spades a spade, or in the Hearts family a heart, has been played in this deal. */
            broken: boolean;
            /** @description Each side's bids so far; empty in a game with no bids. */
            contracts: number[];
            /** @description By side; empty outside Spades. */
            bags: number[];
            last_deal: components["schemas"]["ScoredDeal"] | (never | null);
            lowest_wins: boolean;
            /** @description The cards above the ace of trumps, high to low. */
            top_trumps: string[];
            /** @description A sentence naming the rule that leaves some bids out of `legal`, if any. */
            bid_rule: string | null;
            /** @description The most deals that this game can have. */
            deals: number;
            /** @description By seat, those taken in this deal. Empty in a game that has none. */
            penalty_cards: (string[] & components["schemas"]["PenaltyCardsItem"])[];
            /**
             * Format: date-time
             * @description From when anyone seated may seat a bot. Null if only the creator may. At a private table its guests are given a time while the creator is absent, so it can change with no event.
             */
            bots_at: string | null;
            /**
             * Format: date-time
             * @description From when a seat that is awaited may be kicked. Null if no player may kick.
             */
            kickable_at: string | null;
            /** @description The caller was removed from this game, and can take no seat in it. */
            removed: boolean;
            /** @description Shown to a private game's creator and seated players, and to those of a rematch. */
            invite: string | null;
            /** @description The digest of the seed's text. Null for a supplied seed. */
            seed_sha256: string | null;
            /** @description Shown once the game has ended, unless it was supplied. */
            seed: string | null;
        };
        /** @description An event has `seq`, `type`, `at` and the fields of its own type. Ignore types that you do not know. */
        Event: {
            /** @description 1, 2, 3 and so on with no gap, the same for every reader. */
            seq: number;
            /** @description `game_created`, `seat_taken`, `seat_left`, `seat_kept`, `seat_declined`, `seat_away`, `seat_returned`, `game_started`, `deal_started`, `card_played`, `bid_made`, `cards_passed`, `call_made`, `cards_discarded`, `hand_seen`, `trump_chosen`, `passes_exchanged`, `trick_won`, `deal_scored`, `game_finished`, `game_abandoned`. */
            type: string;
            /**
             * Format: date-time
             * @description Null only in the frames of a log without times.
             */
            at: string | null;
            variant?: string;
            /** @description The revision of the rules. */
            rules?: number;
            options?: components["schemas"]["Options"];
            seats?: components["schemas"]["FirstSeat"][];
            creator_id?: string | null;
            visibility?: string;
            turn_seconds?: number;
            start_in_seconds?: number;
            bot_delay_ms?: number;
            practice?: boolean;
            /** @description How many deals were set beforehand. */
            preset_deals?: number;
            seed_sha256?: string | null;
            forked_from?: components["schemas"]["ForkPoint"] | (never | null);
            rematch_of?: string | null;
            /** @description Left out at its default, as are the next seven. */
            idle_seconds?: number;
            rated?: boolean;
            aids?: boolean;
            challenge_id?: string;
            room?: string;
            tournament_id?: string;
            all_deals?: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata?: {
                [key: string]: string;
            };
            seat?: number;
            /** @description `human` (any player with a token), `bot` or `open`. */
            kind?: string;
            player_id?: string | null;
            /** @description A bot's level. */
            level?: string | null;
            /** @description The player for whom this open seat is kept. */
            reserved_for?: string;
            /** @description Of `seat_away`: `left`, `timeout`, `deleted`, `removed` or `kicked`. Of `game_abandoned`: `called_off`, `everyone_left`, `idle`, `operator` or `taken_back`. Only where they apply, `removed` of `seat_left` and `decision` of `game_finished`. */
            reason?: string;
            deal?: number;
            dealer?: number;
            /** @description `C`, `D`, `H` or `S`. Null in a deal with no trumps, and until they are called. */
            trump?: string | null;
            /** @description The card that was turned face up to choose or propose trumps. */
            turned?: string | null;
            /** @description Every hand, by seat. Only in a log or its frames. */
            hands?: (string[] & components["schemas"]["Hand"])[];
            /** @description The caller's own. */
            hand?: string[];
            bid?: number;
            blind?: boolean;
            call?: string;
            /** @description The call, as it is shown. */
            title?: string;
            /** @description The seats that take no part in the rest of the deal. */
            sitting_out?: number[];
            /** @description The seat that takes the turned card into its hand, if any does. */
            taken_by?: number;
            /** @description The seat that the cards are passed to. */
            to?: number;
            /** @description Those that the caller passed, received or discarded; in a log, anyone's. */
            cards?: string[];
            card?: string;
            /** @description `player`, `bot` (also for an away player) or `clock`. */
            by?: string;
            /** @description From 1. */
            trick?: number;
            /** @description By seat. */
            bids?: number[];
            /** @description By seat. */
            tricks?: number[];
            /** @description By side. */
            points?: number[];
            /** @description By side. */
            scores?: number[];
            /** @description By side. */
            bags?: number[];
            lines?: components["schemas"]["Line"][];
            winners?: number[];
            seed?: string | null;
            view?: components["schemas"]["View"];
        };
        Log: {
            /** @description `tricklog/1`. */
            format: string;
            game_id: string;
            /** @description By player id. */
            names: {
                [key: string]: string;
            };
            events: components["schemas"]["Event"][];
        };
        Result: {
            game_id: string;
            /** @description Its place in the feed. Null until it has been recorded, or with no database. */
            number: number | null;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description `finished` or `abandoned`. */
            status: string;
            /** @description `decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`, `idle`, `operator` or `taken_back`. */
            reason: string | null;
            practice: boolean;
            /** @description It came from `POST /v1/matches`. It, `started_at` and `forfeit_reason` are null if not known. */
            quick_match: boolean | null;
            rated: boolean;
            challenge_id: string | null;
            room: string | null;
            tournament_id: string | null;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** @description This entry takes back the game's earlier one. */
            voided: boolean;
            /** Format: date-time */
            created_at: string;
            /**
             * Format: date-time
             * @description Null if it never started.
             */
            started_at: string | null;
            /** Format: date-time */
            ended_at: string;
            /** @description How many were scored. */
            deals: number;
            /** @description By side. */
            scores: number[];
            /** @description The winning sides. A seat's `outcome` says whether its player shares the win. */
            winners: number[];
            seats: components["schemas"]["SeatResult"][];
            /** @description Only in the feed with `log=true`. Null if the game is deleted, or not installed. */
            log?: components["schemas"]["Log"] | (never | null);
        };
        Entry: {
            player_id: string;
            name: string;
            /** @description `entered`, `withdrawn` or `removed`. */
            status: string;
            /** @description Whom they have named. */
            partner_id: string | null;
            partner_name: string | null;
            /** @description That player is entered and has named them too, so the two play together. */
            mutual: boolean;
            /** @description They have been seated in a round, so their partner cannot change. */
            has_played: boolean;
        };
        TournamentGame: {
            round: number;
            game_id: string;
        };
        Tournament: {
            /** @description Whoever has it may read and enter the tournament. */
            id: string;
            title: string;
            /** @description Null for the operator. */
            organiser_id: string | null;
            organiser_name: string | null;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description Its game is played with partners. */
            partners: boolean;
            rounds: number;
            /** @description In each round. */
            deals: number;
            duplicate: boolean;
            turn_seconds: number;
            /** @description Of the bots that fill tables. */
            level: string;
            /** @description `private` or `public`. */
            visibility: string;
            /** Format: date-time */
            starts_at: string | null;
            pause_seconds: number | null;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** Format: date-time */
            created_at: string;
            /** @description `waiting`, `playing`, `finished` or `abandoned`. */
            status: string;
            /** @description The latest round to have started, or 0. */
            round: number;
            /** @description How many rounds the standings count. */
            rounds_scored: number;
            /** @description Tables are still playing that round. */
            in_play: boolean;
            /**
             * Format: date-time
             * @description When the server will start the next round, if it will.
             */
            next_round_at: string | null;
            /** @description Why there are too few players for the next round, if there are. */
            too_few: string | null;
            /** @description How many have entered, less those who have left or are banned. */
            players: number;
            /** @description The caller's, if they have one. */
            entry: components["schemas"]["Entry"] | (never | null);
            /** @description The caller's table, while its round is in play. The game may have ended. */
            game_id: string | null;
            /** @description The caller's table in each round that has given them one. */
            games: components["schemas"]["TournamentGame"][];
        };
        Block: {
            player_id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
        };
        OwnReport: {
            id: string;
            game_id: string;
            seat: number;
            /** @description `cheating`, `stalling`, `name` or `other`. */
            reason: string;
            /** @description With `name`: the player's, as it was then. */
            reported_name: string | null;
            /** Format: date-time */
            created_at: string;
        };
        PlayerExport: {
            player: components["schemas"]["PlayerDetails"];
            tokens: components["schemas"]["Token"][];
            /** @description Each ended game in which the player had a seat. */
            results: components["schemas"]["Result"][];
            /** @description Those that they organise or have entered. */
            tournaments?: components["schemas"]["Tournament"][];
            /** @description Whom they block. */
            blocks?: components["schemas"]["Block"][];
            /** @description Those that they have made. */
            reports?: components["schemas"]["OwnReport"][];
            /** @description Only if the operator asks: the reports about them. */
            reported?: components["schemas"]["OwnReport"][];
        };
        NewToken: {
            /**
             * @description Some of `read`, `play`, `host`, `account`, with spaces between. Unless set, all that the caller has. Any token reads.
             * @example read play
             */
            scope?: string;
            /** @description How long the token works. It never outlasts the caller's own, or a day if it is for an ID token and the operator has set no other time. */
            expires_in_seconds?: number;
        };
        IssuedToken: {
            id: string;
            /** Format: date-time */
            created_at: string;
            /** @description It is the one that made this request. */
            current: boolean;
            /** @description What the token may do: names with spaces between. */
            scope: string;
            /**
             * Format: date-time
             * @description When the token stops working, or null for never.
             */
            expires_at: string | null;
            /** @description Send it as `Authorization: Bearer <token>`. It is shown only this once. */
            token: string;
            /** @description The same as `id`, as signing up names it. */
            token_id: string;
        };
        TokenPage: {
            items: components["schemas"]["Token"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        PlayerUpdate: {
            /**
             * @description 1 to 40 characters of any script. Spaces around it are dropped.
             * @example Ann
             */
            name?: string;
            /** @description Keys to set. One that is set to `""` is removed, and the others stay. Up to 16 strings, with keys of 40 characters and values of 500. */
            metadata?: {
                [key: string]: string;
            };
            /**
             * Format: date-time
             * @description Ban the player until then. A past time lifts a ban.
             */
            banned_until?: string;
            /** @description Up to 200 characters, which the player is told while this ban lasts. `""` removes it. */
            ban_reason?: string;
            /** @description Up to 2000 characters, which only the operator and the reader can read. `""` removes it. */
            note?: string;
        };
        Reason: {
            /** @description As a line of a score has it. */
            reason: string;
            /** @description What to call it on a score sheet. */
            title: string;
            /** @description How its points are worked out. For an option's `{name}`, put its value in the game; for a boolean option's, put its `description` if it is on, and otherwise nothing. */
            explanation: string | null;
        };
        /**
         * @description While this option is in `when` (if empty: off its default), `option` must be in `values`.
         *
         *     Those two have no one type, so each is also given as three lists that do.
         */
        Need: {
            when: unknown[];
            option: string;
            values: unknown[];
            when_booleans: boolean[];
            when_integers: number[];
            when_strings: string[];
            values_booleans: boolean[];
            values_integers: number[];
            values_strings: string[];
        };
        Option: {
            name: string;
            /** @description A short name for a set-up screen. */
            label: string;
            description: string;
            /** @description `boolean`, `integer` or `string`. */
            type: string;
            /** @description For the usual number of players. */
            default: unknown;
            /** @description `default`, if that is its type. */
            default_boolean: boolean | null;
            /** @description `default`, if that is its type. */
            default_integer: number | null;
            /** @description `default`, if that is its type. */
            default_string: string | null;
            /** @description Where the default depends on the number of players, by that number. */
            default_by_players: {
                [key: string]: number;
            } | null;
            minimum: number | null;
            /** @description The highest at any number of players. */
            maximum: number | null;
            /** @description Where the maximum depends on the number of players, by that number. */
            maximum_by_players: {
                [key: string]: number;
            } | null;
            /** @description The values of a `string`. */
            choices: string[];
            /** @description The values that other options must have. A condition on the number of players, or on a range of values, is told only in `description`. */
            needs: components["schemas"]["Need"][];
        };
        Variant: {
            name: string;
            title: string;
            description: string;
            /** @description Short paragraphs of plain text for a newcomer, under the default options. */
            how_to_play: string[];
            /** @description The same, on what scores and who wins. */
            scoring: string[];
            /** @description Other names that are accepted. */
            aliases: string[];
            /** @description The possible numbers of players. */
            players: number[];
            usual_players: number;
            lowest_wins: boolean;
            /** @description Whether it is played in partnerships, unless an option `partners` says otherwise. */
            partners: boolean;
            /** @description Its reasons for points. */
            reasons: components["schemas"]["Reason"][];
            /** @description The names of what a result counts for each seat. */
            counts: string[];
            /** @description The levels of bot that play it: the built-in ones, and then any installed ones. */
            levels: string[];
            options: components["schemas"]["Option"][];
        };
        VariantPage: {
            items: components["schemas"]["Variant"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        SeatPlan: {
            /**
             * @description Who sits here. `human` is the operator's. One of `me`, `bot`, `open`, `human`.
             * @example me
             */
            kind: string;
            /**
             * @description A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`, `random`, `strong`.
             * @example easy
             */
            level?: string;
            /** @description With `human`: the player whom the operator seats. */
            player_id?: string;
            /** @description With `open`: the one player who may take the seat. They need no invite. */
            reserved_for?: string;
        };
        /** @description Anything set here marks the game as practice. */
        Setup: {
            /** @description The seed of the shuffle. Neither it nor its digest is ever served. */
            seed?: string;
            /** @description With it, a bot makes the same move whenever its seat knows the same things. It is never served. */
            bot_seed?: string;
            /** @description The first dealer's seat. */
            dealer?: number;
            /** @description The hands by seat, for each of the first deals. */
            deals?: unknown[] & components["schemas"]["Deals"];
            /** @description The turned card of each of `deals`. Needed if one is turned. */
            turned?: string[];
            /** @description The starting score of each side. */
            scores?: number[];
            /** @description The starting bags of each side. */
            bags?: number[];
        };
        NewGame: {
            /**
             * @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
             * @example spades
             */
            variant: string;
            /** @description Clockwise from seat 0. Unless set, the caller takes seat 0 against `normal` bots. */
            seats?: components["schemas"]["SeatPlan"][];
            options?: components["schemas"]["Options"];
            /**
             * @description Who may watch; `private` unless set. One of `private`, `public`.
             * @example private
             */
            visibility?: string;
            /** @description The time for a move: 0 for none, or 2 and up. Unless set, 0 if private and 60 if public. */
            turn_seconds?: number;
            /** @description After this long, bots take the seats that are still open. 0 for never. */
            start_in_seconds?: number;
            /** @description The least time before each move for a bot or an away player. */
            bot_delay_ms?: number;
            /** @description It is abandoned after this long with no event, while no clock, start or bot is due. At least 300, but for the operator. The most, unless set. */
            idle_seconds?: number;
            /** @description For the operator only. Whoever can see the game can read it. Up to 16 strings, with keys of 40 characters and values of 500. */
            metadata?: {
                [key: string]: string;
            };
            setup?: components["schemas"]["Setup"];
            /** @description It changes its players' ratings. A player's own game must be against bots, with the default options and the usual number of seats, and its `idle_seconds` is 3,600 or less. No rated game has `setup`, `aids`, or a `random` or installed bot. */
            rated?: boolean;
            /** @description Allow hints and undo, in a game of the caller against bots. It marks the game as practice. */
            aids?: boolean;
        };
        Summary: {
            /** @description Null only in the frames of a log that names no game. */
            id: string | null;
            /** @description The `seq` of the last event. */
            version: number;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description `waiting`, `playing`, `finished` or `abandoned`. */
            status: string;
            /** @description `decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`, `idle`, `operator` or `taken_back`. */
            reason: string | null;
            /** @description The operator has taken its result back. False in frames, and in a view of the past. */
            voided: boolean;
            /** @description It has a `setup` or `aids`, or is a fork. */
            practice: boolean;
            /** @description It came from `POST /v1/matches`. */
            quick_match: boolean;
            rated: boolean;
            /** @description Hints and undo are allowed. */
            aids: boolean;
            /** @description The challenge of which this is a board. */
            challenge_id: string | null;
            /** @description The name of the room whose table this is. */
            room: string | null;
            /** @description The tournament whose table this is. */
            tournament_id: string | null;
            /** @description Only the operator enters a player at this room's table, even in a kept seat. */
            operator_entry: boolean;
            /** @description It lasts for all of its `deals`, whatever the score. */
            all_deals: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** @description `private` or `public`. */
            visibility: string;
            /** @description Null for a quick match, and for a game that the operator made. */
            creator_id: string | null;
            /** @description Only the creator can make a game `called_off`. */
            creator_name: string | null;
            /**
             * Format: date-time
             * @description Null only in the frames of a log without times.
             */
            created_at: string | null;
            /** Format: date-time */
            updated_at: string | null;
            /**
             * Format: date-time
             * @description When the last move was made or the cards dealt. Null before the start.
             */
            moved_at: string | null;
            /** @description 0 for no clock. */
            turn_seconds: number;
            /** @description It is abandoned after this long with no event, while nothing else is due. */
            idle_seconds: number;
            /**
             * Format: date-time
             * @description When the clock runs out, or when a waiting game will start.
             */
            deadline: string | null;
            /** @description The caller's seat. */
            you: number | null;
            /** @description Several seats while they pass or discard. */
            to_move: number[];
            /** @description By side. */
            scores: number[];
            /** @description The winning sides. */
            winners: number[];
            /** @description The id of the game of which this is the rematch. */
            rematch_of: string | null;
            seats: components["schemas"]["Seat"][];
        };
        SummaryPage: {
            items: components["schemas"]["Summary"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        /** @description `type`, and the one field that goes with it. */
        Move: {
            /**
             * @description The view's `legal.type`. One of `bid`, `play`, `pass`, `blind`, `call`, `discard`.
             * @example bid
             */
            type: string;
            /** @description With `bid`: the number of tricks. In Spades, 0 is nil. */
            bid?: number;
            /**
             * @description With `play`: the card, in any accepted spelling.
             * @example QS
             */
            card?: string;
            /** @description With `pass` or `discard`: the cards. */
            cards?: string[];
            /** @description With `call`: one of the view's `legal.calls`. */
            call?: string;
            /** @description With `blind`: true bids nil unseen, false looks at the hand. */
            blind?: boolean;
            /** @description The version that the player was looking at. A move made on an outdated table is refused. */
            seen_version?: number;
        };
        SeatRequest: {
            /** @description The seat wanted; any open one unless set. */
            seat?: number;
            /** @description The invite of a private game, for a caller who is not yet part of it. */
            invite?: string;
            /**
             * @description Who is to sit there, `me` unless set. A bot is the creator's or the operator's to seat. One of `me`, `bot`.
             * @example me
             */
            kind?: string;
            /**
             * @description A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`, `random`, `strong`.
             * @example easy
             */
            level?: string;
        };
        Kick: {
            /** @description The seat whose player is to go. */
            seat: number;
        };
        Ending: {
            /** @description The winning sides. With none, the game is abandoned. */
            winners?: number[];
        };
        RematchOffer: {
            /** @description Null unless a rematch is waiting or playing. */
            rematch: components["schemas"]["Summary"] | (never | null);
        };
        Alternative: {
            move: components["schemas"]["Move"];
            /** @description A rough measure of the points of lead that it gives up against the hint. Never negative. */
            loss: number;
        };
        Hint: {
            /** @description The version of the game that it is for. It can be sent as `seen_version`. */
            version: number;
            /** @description Ready to send as a move. */
            move: components["schemas"]["Move"];
            /** @description One sentence in English that explains the move, from what the caller knows. */
            why: string;
            /** @description Up to three of the next best moves, the best first. */
            alternatives: components["schemas"]["Alternative"][];
        };
        EventPage: {
            items: components["schemas"]["Event"][];
            /** @description The `after` for the next page. */
            next: number | null;
            /** @description The game's latest. */
            version: number;
            /** @description How far this page has read. As `last_event_id`, it notices any change of history. */
            event_id: string;
        };
        Presence: {
            /** @description The seats whose players follow this game, or just did. */
            seats: number[];
        };
        SeatedPlayer: {
            seat: number;
            player_id: string;
            name: string;
            /** @description A third-party program. */
            bot: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** @description In this variant. Null if they have none, and while the database is down. */
            rating: number | null;
        };
        SeatedPlayerPage: {
            items: components["schemas"]["SeatedPlayer"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Emote: {
            /** @description What is sent. */
            name: string;
            /** @description What it means, in English. */
            text: string;
        };
        EmotePage: {
            items: components["schemas"]["Emote"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        NewEmote: {
            /**
             * @description What to say. One of `hello`, `good_luck`, `well_played`, `thanks`, `youre_welcome`, `sorry`, `no_problem`, `be_right_back`, `im_back`, `take_your_time`, `good_game`, `goodbye`.
             * @example hello
             */
            emote: string;
        };
        Frame: {
            seq: number;
            event: components["schemas"]["Event"];
            view: components["schemas"]["View"];
            /** @description Every hand, by seat. */
            hands: (string[] & components["schemas"]["Hand"])[];
        };
        FramePage: {
            items: components["schemas"]["Frame"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        /** @description Either `game_id` or `log`. */
        NewReplay: {
            /** @description A game on this server. */
            game_id?: string;
            /** @description A `tricklog/1` log from anywhere, of up to 8 MB. */
            log?: {
                [key: string]: unknown;
            };
            /** @description Also judge each decision. */
            analyse?: boolean;
        };
        ReplayError: {
            /** @description The first wrong event, or its position if it has no `seq`. Null if the replay failed. */
            seq: number | null;
            /** @description A rule, `not_your_turn`, `game_over`, `mismatch`, `invalid_event` or `replay_failed`. */
            code: string;
            detail: string;
        };
        Judgement: {
            seq: number;
            seat: number;
            move: components["schemas"]["Move"];
            best: components["schemas"]["Move"];
            /** @description The points that the move gave up on average, by what that seat could know. */
            loss: number;
            /** @description In English, and said to that seat: the reason for `best`, and for a mistake what is wrong with `move`. An analysis that was stored without reasons has none. */
            why?: string;
        };
        /** @description The fields from `valid` on are filled in when it is done. */
        Replay: {
            id: string;
            /** @description `queued`, `running`, `done` or `failed`. */
            status: string;
            /** @description From 0 to 1. */
            progress: number;
            valid: boolean | null;
            error: components["schemas"]["ReplayError"] | (never | null);
            /** @description Null without a seed. It does not affect `valid`. */
            shuffle_verified: boolean | null;
            /** @description How many events the completed log has. */
            version: number | null;
            scores: number[];
            bags: number[];
            winners: number[];
            analysis: components["schemas"]["Judgement"][];
        };
        NewFork: {
            /** @description The new game stands at the end of the move that holds this event. */
            at: number;
            /** @description Clockwise from seat 0. Unless set, the caller takes seat 0 against `normal` bots. */
            seats?: components["schemas"]["SeatPlan"][];
            /** @description Allow hints and undo, in a game of the caller against bots. It marks the game as practice. */
            aids?: boolean;
        };
        ResultPage: {
            items: components["schemas"]["Result"][];
            /** @description The `after` for the next page. Null when there are no more yet. */
            next: number | null;
            /** @description It changes when a restore or a failover may have given numbers to other games. */
            epoch: string;
        };
        /** @description Callers meet only in the same `room`, or with the same `variant`, full options, pool and `rated`. */
        NewMatch: {
            /**
             * @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
             * @example spades
             */
            variant?: string;
            options?: components["schemas"]["Options"];
            /** @description Any text, such as a club or a region. */
            pool?: string;
            /** @description Play for rating. It needs the default options, and no `pool`, `partner_id` or `avoid`. */
            rated?: boolean;
            /** @description In a partnership game: keep the seat opposite for this player. */
            partner_id?: string;
            /** @description The ids of players not to meet. Nobody is shown it. */
            avoid?: string[];
            /** @description A room's name, in place of `variant`, `options`, `pool` and `rated`. */
            room?: string;
        };
        Room: {
            name: string;
            title: string;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description The size of a table. */
            players: number;
            /** @description 0 for no clock. */
            turn_seconds: number;
            /** @description When bots fill a table. 0 for never. */
            start_in_seconds: number;
            /** @description Of those bots. */
            level: string;
            rated: boolean;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata: {
                [key: string]: string;
            };
            /** @description `open` or `operator`. With `operator`, a player enters only through the operator's key and `Tricklog-Player`. */
            entry: string;
            /** @description How many players sit at its tables that have not started. */
            waiting: number;
        };
        RoomPage: {
            items: components["schemas"]["Room"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        /** @description A field that is left out goes back to its default. */
        RoomTerms: {
            /** @description What players are shown, in up to 80 characters. The room's name, unless set. */
            title?: string;
            /**
             * @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
             * @example spades
             */
            variant: string;
            options?: components["schemas"]["Options"];
            /** @description The size of a table. The game's usual number, unless set. */
            players?: number;
            /** @description The time for a move: 0 for none, or 2 and up. Unless set, 60. */
            turn_seconds?: number;
            /** @description After this long, bots take the seats that are still open. 0 for never. Unless set, 20. */
            start_in_seconds?: number;
            /**
             * @description A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`, `random`, `strong`.
             * @example easy
             */
            level?: string;
            /** @description Its games change ratings, whatever the options. Its bots are not `random` or installed. */
            rated?: boolean;
            /** @description Each game gets it, and anyone can read it. Up to 16 strings, with keys of 40 characters and values of 500. */
            metadata?: {
                [key: string]: string;
            };
            /**
             * @description With `operator`, a player enters only through the operator's key and `Tricklog-Player`. Unless set, `open`. One of `open`, `operator`.
             * @example open
             */
            entry?: string;
        };
        /** @description Practice games, boards, duplicate tables, voided games and the outcome `none` do not count. */
        Statistics: {
            variant: string;
            /** @description Null before the first rated game. */
            rating: number | null;
            /** @description True before the tenth rated game. */
            provisional: boolean;
            rated_games: number;
            /** @description Those won, lost or forfeited, whether rated or not. */
            games: number;
            won: number;
            forfeited: number;
            deals: number;
            /** @description The sums of the results' `counts`. */
            counts: {
                [key: string]: number;
            };
        };
        StatisticsPage: {
            items: components["schemas"]["Statistics"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Rating: {
            /**
             * Format: date-time
             * @description When the game ended.
             */
            at: string;
            /** @description After that game. */
            rating: number;
        };
        RatingPage: {
            items: components["schemas"]["Rating"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Rank: {
            /** @description From 1. Equal ratings share one, or in a period equal wins. */
            rank: number;
            player_id: string;
            name: string;
            /** @description A third-party program. */
            bot: boolean;
            /** @description The present one, also in a past period. */
            rating: number;
            /** @description Of all time. */
            rated_games: number;
            /** @description With `period`: the rated games won in it. */
            won?: number;
            /** @description With `period`: the rated games won, lost or forfeited in it. */
            games?: number;
        };
        Period: {
            /** @description A date, such as 2026-01-31. */
            first_day: string;
            last_day: string;
            /** @description The IANA name of the zone that the days are in. */
            time_zone: string;
            /** Format: date-time */
            starts_at: string;
            /**
             * Format: date-time
             * @description A game that ends at this time is in the next period.
             */
            ends_at: string;
        };
        Leaderboard: {
            items: components["schemas"]["Rank"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
            /** @description The caller's own row, on whichever page it lies. Null if they have none. */
            you: components["schemas"]["Rank"] | (never | null);
            /** @description With `period`: which one this is. */
            period?: components["schemas"]["Period"];
        };
        NewChallenge: {
            /**
             * @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
             * @example spades
             */
            variant: string;
            options?: components["schemas"]["Options"];
            /** @description How many deals each player plays; 4 unless set. */
            boards?: number;
            /**
             * @description The bots' level, `normal` unless set. One of `random`, `easy`, `normal`, `strong`.
             * @example random
             */
            level?: string;
            /** @description How long it can be played; 3 days unless set. */
            closes_in_seconds?: number;
        };
        Challenge: {
            /** @description Whoever has it may read and play the challenge. */
            id: string;
            variant: string;
            options: components["schemas"]["Options"];
            /** @description How many deals each player plays. */
            boards: number;
            /** @description The bots' level. */
            level: string;
            daily: boolean;
            /**
             * Format: date-time
             * @description A board that ends at this time or later scores 0.
             */
            closes_at: string;
            /** @description How many have begun it, less any who have been deleted. */
            players: number;
            seed_sha256: string;
            /** @description Null until it has closed. Board n is deal 1 of the seed `{seed}:{n}`. */
            seed: string | null;
            /** @description How many of the caller's boards have ended. Null unless a player asks. */
            boards_played: number | null;
            /** @description The caller's games of those boards, from board 1 on. */
            game_ids: string[];
        };
        ChallengePage: {
            items: components["schemas"]["Challenge"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Standing: {
            /** @description From 1. Players with the same `percent` share one. */
            rank: number;
            player_id: string;
            name: string;
            /** @description The mean over all the challenge's boards. One that is not played yet is 0. */
            percent: number;
            boards_played: number;
        };
        StandingPage: {
            items: components["schemas"]["Standing"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
            /** @description The caller's own row, if they have one. */
            you: components["schemas"]["Standing"] | (never | null);
        };
        BoardResult: {
            player_id: string;
            name: string;
            /** @description The caller may read, replay and fork it. */
            game_id: string;
            /**
             * Format: double
             * @description The player's `lead` in the game's result.
             */
            lead: number;
            /** @description The share of the other players who did worse, with a tie as half. */
            percent: number;
            /** @description False if it was forfeited, broken off or finished too late. It then scores 0. */
            counted: boolean;
        };
        BoardResultPage: {
            items: components["schemas"]["BoardResult"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
            /** @description The caller's own row, if they have one. */
            you: components["schemas"]["BoardResult"] | (never | null);
        };
        QrCode: {
            /** @description The tournament's screen in the page. */
            link: string;
            /** @description The code's squares with their margin, from the top: `1` is dark and `0` is light. */
            rows: string[];
        };
        NewTournament: {
            /**
             * @description 1 to 80 characters.
             * @example Friday night
             */
            title: string;
            /**
             * @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
             * @example spades
             */
            variant: string;
            options?: components["schemas"]["Options"];
            /** @description How many rounds it has. */
            rounds: number;
            /** @description How many a round has, whatever the score; 4 unless set. */
            deals?: number;
            /** @description Give every table of a round the same cards. */
            duplicate?: boolean;
            /** @description The time for a move; 30 unless set. */
            turn_seconds?: number;
            /**
             * @description Of the bots that fill tables, `normal` unless set. One of `random`, `easy`, `normal`, `strong`.
             * @example random
             */
            level?: string;
            /**
             * @description A `public` one is listed for everybody; `private` unless set. One of `private`, `public`.
             * @example private
             */
            visibility?: string;
            /**
             * Format: date-time
             * @description The server starts the first round then.
             */
            starts_at?: string;
            /** @description The server starts each later round this long after the last. */
            pause_seconds?: number;
            /** @description For the operator only. Each of its games gets it too. Up to 16 strings, with keys of 40 characters and values of 500. */
            metadata?: {
                [key: string]: string;
            };
        };
        TournamentPage: {
            items: components["schemas"]["Tournament"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        NewEntry: {
            /** @description In a game with partners: two who name each other play together. */
            partner_id?: string;
        };
        EntryPage: {
            items: components["schemas"]["Entry"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        NewRound: {
            /** @description End the tables that are still playing at their last whole deal. */
            force?: boolean;
            /** @description The round that you mean to start. If it has started, nothing changes. */
            round?: number;
        };
        Round: {
            round: number;
            /** Format: date-time */
            started_at: string;
            /** @description How many it has. */
            tables: number;
            tables_playing: number;
            /** @description It is a duplicate round in play. The tables of others are then closed to the caller, and all that tells of their play is empty here, such as `scores`, `to_move` and a seat's `bid` and `tricks`. */
            sealed: boolean;
            /** @description Of a duplicate round's seed. */
            seed_sha256: string | null;
            /** @description That of every table's deals, once a duplicate round has ended. */
            seed: string | null;
            /** @description Its tables, from the top of the standings down. */
            items: components["schemas"]["Summary"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
            /** @description The caller's own table, if they have one. */
            you: components["schemas"]["Summary"] | (never | null);
        };
        TournamentStanding: {
            /** @description From 1. Players with the same `percent` and `lead` share one. */
            rank: number;
            player_id: string;
            name: string;
            /** @description The mean over the rounds that have ended. A forfeit or a missed round is 0. */
            percent: number;
            /**
             * Format: double
             * @description The total of their `lead` in those rounds. A forfeit adds its round's worst.
             */
            lead: number;
        };
        TournamentStandingPage: {
            items: components["schemas"]["TournamentStanding"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
            /** @description The caller's own row, if they have one. */
            you: components["schemas"]["TournamentStanding"] | (never | null);
            /** @description How many rounds they count. */
            rounds_scored: number;
        };
        Status: {
            /** @description Whose key asked: `operator` or `reader`. */
            key: string;
            /** @description Waiting or playing. */
            running_games: number;
            players: number;
            /** @description Null unless the database is `ok`. */
            open_reports: number | null;
            /** @description How many are alive. */
            workers: number;
            /** @description An answered move survives a crash or a failover of Redis. */
            durable: boolean;
            /** @description `ok`, `down` or `off`. */
            database: string;
            /** @description The jobs that wait for a worker, by queue. */
            queues: {
                [key: string]: number;
            };
            /** @description The work that is due and waits for its turn, by kind. */
            overdue: {
                [key: string]: number;
            };
            /** @description The results that each projection has yet to take in. */
            projection_lags: {
                [key: string]: number;
            };
            /** @description Ended games that cannot be recorded. */
            unrecorded_games: number;
        };
        /** @description A game counts on the day on which it ended, unless it never started or has been voided. */
        Day: {
            /** @description In UTC, such as `2026-01-31`. */
            date: string;
            /** @description Those who signed up that day, and have not been deleted. */
            new_players: number;
            /** @description How many different players had a seat in its games. */
            players: number;
            games: number;
            /** @description Only the variants that were played. */
            games_by_variant: {
                [key: string]: number;
            };
            /** @description Of seats. */
            forfeits: number;
            /** @description From the opening of a quick match's or a room's table until its start. */
            median_wait_seconds: number | null;
        };
        DayPage: {
            items: components["schemas"]["Day"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Companion: {
            player_id: string;
            /** @description Null for a deleted player. */
            name: string | null;
            /** @description How many of the games they both sat in. */
            games: number;
            /** @description How many of those the player who was asked about won. */
            wins: number;
            /** @description In how many they were on one side. */
            as_partners: number;
            wins_as_partners: number;
        };
        CompanionPage: {
            /** @description How many games were looked at: 200 at most. */
            games: number;
            items: components["schemas"]["Companion"][];
            /** @description Always null. */
            next: string | null;
        };
        NewReport: {
            /** @description A game in which the caller has a seat. */
            game_id: string;
            /** @description Another player's, or a bot's. */
            seat: number;
            /**
             * @description What is wrong. One of `cheating`, `stalling`, `name`, `other`.
             * @example cheating
             */
            reason: string;
        };
        Report: {
            id: string;
            game_id: string;
            seat: number;
            /** @description `cheating`, `stalling`, `name` or `other`. */
            reason: string;
            /** @description With `name`: the player's, as it was then. */
            reported_name: string | null;
            /** Format: date-time */
            created_at: string;
            /** @description Who was in the seat. Null for a bot. */
            player_id: string | null;
            /** @description As it is now. */
            player_name: string | null;
            reporter_id: string;
            reporter_name: string | null;
            /** @description `open` or `closed`. */
            status: string;
            /** Format: date-time */
            closed_at: string | null;
        };
        ReportPage: {
            items: components["schemas"]["Report"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        ReportChange: {
            /**
             * @description A closed report can be opened again. One of `closed`, `open`.
             * @example closed
             */
            status: string;
        };
        BlockPage: {
            items: components["schemas"]["Block"][];
            /** @description The `cursor` for the next page. */
            next: string | null;
        };
        Health: {
            /** @description `ok`. */
            status: string;
        };
        Readiness: {
            /** @description `ok`. */
            store: string;
            /** @description An answered move survives a crash or a failover of Redis. */
            durable: boolean;
            /** @description How many are alive. */
            workers: number;
            /** @description `ok`, `down` or `off`, which means that there is none. One that cannot be written to is down. The server is ready in all three cases. */
            database: string;
        };
        /** @description Each `game.`, `turn.` and `seat.` message has `game_id`, `version`, `deadline` and `metadata`. */
        WebhookData: {
            /** @description Whom it concerns. */
            player_ids: string[];
            game_id?: string;
            /** @description The game's, when it happened or the turn began. */
            version?: number;
            /**
             * Format: date-time
             * @description When the clock runs out, or when a waiting game will start.
             */
            deadline?: string | null;
            /** @description What the operator has noted. Whoever can see the thing can read it. */
            metadata?: {
                [key: string]: string;
            };
            room?: string | null;
            tournament_id?: string | null;
            /** @description With `round.started` and `tournament.ended`. */
            round?: number;
            /** @description With those two, the tournament's: `playing`, `finished` or `abandoned`. */
            status?: string;
            /** @description With `turn.waiting`, `seat.offered`, `seat.left` and `player.reported`. */
            seat?: number;
            /** @description With `seat.left`: as a seat's `away`. With `player.reported`: the report's. */
            reason?: string;
            /** @description With `seat.offered`: the game of which this is the rematch. */
            rematch_of?: string | null;
            /** @description With `game.ended`. Its `number` and ratings are null. So is it, if the game is no longer stored. */
            result?: components["schemas"]["Result"] | (never | null);
            /** @description With `player.deleted` and `player.reported`. Null for a bot. */
            player_id?: string | null;
            /** @description With `player.reported`. */
            report_id?: string;
            /** @description With `player.reported`. */
            reporter_id?: string;
        };
        /** @description What is POSTed to the operator's backend. Ignore types that you do not know. */
        Webhook: {
            type: string;
            /**
             * Format: date-time
             * @description When it happened.
             */
            timestamp: string;
            data: components["schemas"]["WebhookData"];
        };
        /** @description The `data` of a message with `event: notice`, on a game's stream. */
        Notice: {
            /** @description `presence`, `emote` or `rematch`. */
            type: string;
            /** @description With `presence`: the seats whose players are present. */
            seats?: number[];
            /** @description With `emote` and `rematch`: whose it is. */
            seat?: number;
            /** @description With `emote`: its name. */
            emote?: string;
            /** @description With `rematch`: the new game. */
            game_id?: string;
        };
        /** @description The `data` of a message on a player's own stream. */
        HomeMessage: {
            /** @description `game`, `ready` or `gone`. */
            type: string;
            /** @description With `game`: the game as it now stands. */
            game?: components["schemas"]["Summary"];
            /** @description With `gone`: the game that is no longer the caller's. */
            game_id?: string;
        };
        /** @description What a client sends on `/v1/socket`: `type`, and the fields that go with it. */
        SocketRequest: {
            /**
             * @description What is asked. One of `hello`, `follow`, `unfollow`, `follow_home`, `unfollow_home`, `move`, `ping`.
             * @example hello
             */
            type: string;
            /** @description The answer has the same. A whole number will do too. */
            id?: string;
            /** @description With `hello`. It may be left out where anonymous reading is on. */
            token?: string;
            /** @description With `hello` and the operator's key: the player to act as. */
            player_id?: string;
            /** @description With `follow`, `unfollow` and `move`. */
            game_id?: string;
            /** @description The invite of a private game, for a caller who is not yet part of it. */
            invite?: string;
            /** @description With `follow`: the `event_id` to go on from. */
            last_event_id?: string;
            /** @description With `move`: the route's `Idempotency-Key`, in ASCII. */
            key?: string;
            move?: components["schemas"]["Move"];
        };
        /** @description What the server sends on `/v1/socket`. Ignore types that you do not know. */
        SocketMessage: {
            /** @description `welcome`, `answer`, `event`, `view`, `notice`, `home`, `unfollowed` or `ping`. */
            type: string;
            /** @description With `welcome`. Null for a caller who is no player. */
            player_id?: string | null;
            /**
             * Format: date-time
             * @description With `welcome`: the server's time, by which deadlines fall.
             */
            now?: string;
            /** @description With `answer`: the request's, as it was sent. Null if it had none. */
            id?: string | null;
            /** @description With `answer`: what HTTP's would be. */
            status?: number;
            /** @description With a refusal, and an `unfollowed` that has a cause. */
            problem?: components["schemas"]["Problem"];
            /** @description With 429 and 503: the seconds to wait. */
            retry_after?: number;
            /** @description With the answer to `follow`: the table at `event_id`. */
            view?: components["schemas"]["View"];
            /** @description With the answer to `move`: the game's, just after it. */
            version?: number;
            /** @description With the answer to `move`: an earlier request with its key made it. */
            replayed?: boolean;
            /** @description With `event`, `view`, `notice` and `unfollowed`. */
            game_id?: string;
            /** @description With `event` and the answer to `follow`. Resume with the last. */
            event_id?: string;
            event?: components["schemas"]["Event"];
            /** @description With `event` and `view`: the fields of the `View` that have changed. */
            changes?: Record<string, never>;
            notice?: components["schemas"]["Notice"];
            /** @description With `home`. */
            message?: components["schemas"]["HomeMessage"];
        };
        PenaltyCardsItem: string[];
        Hand: string[];
        Deal: components["schemas"]["Hand"][];
        Deals: components["schemas"]["Deal"][];
    };
    responses: {
        /** @description `code` is `malformed_request`. */
        Problem400: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `unauthenticated`. */
        Problem401: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `forbidden` or `banned` or `not_seated`. */
        Problem403: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `not_found`. */
        Problem404: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `not_your_turn` or `stale_move` or `game_not_started` or `game_over` or `game_not_over` or `seat_unavailable` or `too_many_games` or `too_many_tokens` or `too_many_rooms` or `too_many_blocks` or `identity_in_use` or `history_changed` or `replay_not_done` or `no_database` or `too_soon` or `nothing_to_undo` or `challenge_over` or `tournament_over` or `tournament_full` or `already_entered` or `too_few_entrants` or `round_not_over`. */
        Problem409: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `too_large`. */
        Problem413: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `invalid_request` or `illegal_move` or `idempotency_key_reused`. */
        Problem422: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `rate_limited`. */
        Problem429: {
            headers: {
                /** @description The seconds to wait before trying again. */
                "Retry-After"?: string;
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `code` is `unavailable`. */
        Problem503: {
            headers: {
                /** @description The seconds to wait before trying again. */
                "Retry-After"?: string;
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    findPlayers: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description For the operator only: the player's id in its own system. */
                external_id?: string;
                /** @description Only those whose name begins so, in any case. */
                name?: string;
                /** @description Only those who are banned now. */
                banned?: boolean;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerDetailsPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Ann"
                 *     }
                 */
                "application/json": components["schemas"]["NewPlayer"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedUp"];
                };
            };
            /** @description Made. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedUp"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Player"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    deleteMe: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    renameMe: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Annie"
                 *     }
                 */
                "application/json": components["schemas"]["PlayerChange"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Player"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    linkIdentity: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id_token": "eyJhbGciOiJSUzI1NiJ9.e30.c2ln"
                 *     }
                 */
                "application/json": components["schemas"]["NewIdentity"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Player"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    exportMe: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerExport"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listTokens: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "scope": "read play",
                 *       "expires_in_seconds": 3600
                 *     }
                 */
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerDetails"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    updatePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "metadata": {
                 *         "avatar": "fox"
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["PlayerUpdate"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerDetails"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listVariants: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VariantPage"];
                };
            };
        };
    };
    listGames: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description Only games with this status. For several, repeat it or put commas between. One of `waiting`, `playing`, `finished`, `abandoned`. */
                status?: string;
                /** @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`. */
                variant?: string;
                /** @description Only games that are waiting for the caller's move. */
                my_turn?: boolean;
                /** @description With `my_turn`: wait until there is one. In seconds, cut to 30. */
                wait?: number;
                /** @description For the operator and the reader: whose games. */
                player_id?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SummaryPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "variant": "spades",
                 *       "options": {
                 *         "target": 300
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewGame"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listLobby: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description `waiting` unless set. One of `waiting`, `playing`. */
                status?: string;
                /** @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`. */
                variant?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SummaryPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getGame: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
                /** @description The view as it was just after this event. */
                at?: number;
                /** @description With `wait`: the version that the caller has. */
                after?: number;
                /** @description Wait for the version to pass `after`. In seconds, cut to 30. */
                wait?: number;
            };
            header?: {
                /** @description The `ETag` of the view that the caller has. */
                "If-None-Match"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description It changes whenever the body does. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            /** @description The view has not changed. */
            304: {
                headers: {
                    /** @description It changes whenever the body does. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    callOffGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    makeMove: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "type": "bid",
                 *       "bid": 3
                 *     }
                 */
                "application/json": components["schemas"]["Move"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    takeSeat: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["SeatRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    leaveSeat: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
                seat: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    kickPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "seat": 1
                 *     }
                 */
                "application/json": components["schemas"]["Kick"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    endGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "winners": [
                 *         0
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Ending"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Result"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getRematch: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RematchOffer"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    rematch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getHint: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hint"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    undoMove: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
                /** @description Begin past this `seq`; 0 unless set. */
                after?: number;
                /** @description The event that is the game's latest also carries the caller's view. */
                view?: boolean;
                /** @description Every event carries the caller's view just after it. A page has 200 at most. */
                each_view?: boolean;
                /** @description How many to give: 500 unless set, and never more than 1000. */
                limit?: number;
                /** @description The `event_id` of the page before. It wins over `after`. */
                last_event_id?: string;
                /** @description Wait for an event. In seconds, cut to 30. */
                wait?: number;
                /** @description Only events of this type, or of several with commas between. One of `game_created`, `seat_taken`, `seat_left`, `seat_kept`, `seat_declined`, `seat_away`, `seat_returned`, `game_started`, `deal_started`, `card_played`, `bid_made`, `cards_passed`, `call_made`, `cards_discarded`, `hand_seen`, `trump_chosen`, `passes_exchanged`, `trick_won`, `deal_scored`, `game_finished`, `game_abandoned`. */
                type?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    streamEvents: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
                /** @description Begin past this `seq`; 0 unless set. */
                after?: number;
                /** @description The event that is the game's latest also carries the caller's view. */
                view?: boolean;
                /** @description Every event carries the caller's view just after it. A page has 200 at most. */
                each_view?: boolean;
                /** @description Also send notices: who is present, emotes and offers of a rematch. */
                notices?: boolean;
            };
            header?: {
                /** @description The `id` of the last message received. It wins over `after`. */
                "Last-Event-ID"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    streamMyGames: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getPresence: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Presence"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    endPresence: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listSeatedPlayers: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SeatedPlayerPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listEmotes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EmotePage"];
                };
            };
        };
    };
    sendEmote: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "emote": "well_played"
                 *     }
                 */
                "application/json": components["schemas"]["NewEmote"];
            };
        };
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getLog: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Log"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listGameFrames: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
                /** @description Begin past this `seq`; 0 unless set. */
                after?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FramePage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createReplay: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "log": {
                 *         "format": "tricklog/1",
                 *         "events": [
                 *           {
                 *             "type": "game_created",
                 *             "variant": "spades"
                 *           }
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewReplay"];
            };
        };
        responses: {
            /** @description Queued. */
            202: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createReplayOfFile: {
        parameters: {
            query?: {
                /** @description Also judge each decision. */
                analyse?: boolean;
            };
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Queued. */
            202: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getReplay: {
        parameters: {
            query?: {
                /** @description Wait for the replay to end. In seconds, cut to 30. */
                wait?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                replay_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    deleteReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                replay_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listFrames: {
        parameters: {
            query?: {
                /** @description Begin past this `seq`; 0 unless set. */
                after?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                replay_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FramePage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    forkGame: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "at": 2
                 *     }
                 */
                "application/json": components["schemas"]["NewFork"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    forkReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                replay_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "at": 2
                 *     }
                 */
                "application/json": components["schemas"]["NewFork"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getResult: {
        parameters: {
            query?: {
                /** @description The invite of a private game, for a caller who is not yet part of it. */
                invite?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Result"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listResults: {
        parameters: {
            query?: {
                /** @description Begin past this `number`; 0 unless set. */
                after?: number;
                /** @description The `epoch` of an earlier page. If it has changed, the answer is `history_changed`. */
                epoch?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description Add each game's `log`. A page may then be shorter than `limit`. */
                log?: boolean;
                /** @description Wait for a result. In seconds, cut to 30. */
                wait?: number;
                /** @description Only the games in which this player has a seat. */
                player_id?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResultPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    voidGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Result"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    quickMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "variant": "hearts"
                 *     }
                 */
                "application/json": components["schemas"]["NewMatch"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listRooms: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    putRoom: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "Gold",
                 *       "variant": "spades",
                 *       "metadata": {
                 *         "stake": "100"
                 *       },
                 *       "entry": "operator"
                 *     }
                 */
                "application/json": components["schemas"]["RoomTerms"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Room"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    deleteRoom: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listStatistics: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatisticsPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listRatings: {
        parameters: {
            query: {
                /** @description The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`. */
                variant: string;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RatingPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description The bots' ladder: the players who signed up with `bot`, in place of the people. */
                bots?: boolean;
                /** @description Rank by the rated games won in such a period. A week begins on Monday. One of `day`, `week`, `month`. */
                period?: string;
                /** @description A date in the `period`: today unless set. */
                on?: string;
                /** @description Count only this room's games in the `period`. */
                room?: string;
                /** @description Give the page that has the caller in its middle, unless there is a `cursor`. One of `me`. */
                around?: string;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                variant: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listChallenges: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChallengePage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createChallenge: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "variant": "spades",
                 *       "boards": 4
                 *     }
                 */
                "application/json": components["schemas"]["NewChallenge"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Challenge"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getChallenge: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                challenge_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Challenge"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    playChallenge: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                challenge_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listStandings: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                challenge_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StandingPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listBoardResults: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                challenge_id: string;
                board: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardResultPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getTournamentQrCode: {
        parameters: {
            query?: {
                /** @description This server as the browser has it, since a proxy hides the scheme and perhaps the port. */
                origin?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QrCode"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listTournaments: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description Leave out the public ones that are not the caller's. */
                mine?: boolean;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TournamentPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createTournament: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "Friday night",
                 *       "variant": "spades",
                 *       "rounds": 3,
                 *       "duplicate": true
                 *     }
                 */
                "application/json": components["schemas"]["NewTournament"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getTournament: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    callOffTournament: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listEntries: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    enterTournament: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example null */
                "application/json": components["schemas"]["NewEntry"];
            };
        };
        responses: {
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    changeEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
                player_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example null */
                "application/json": components["schemas"]["NewEntry"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    leaveTournament: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    startRound: {
        parameters: {
            query?: never;
            header?: {
                /** @description Up to 255 characters. The same key and body get the first answer again. */
                "Idempotency-Key"?: string;
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example null */
                "application/json": components["schemas"]["NewRound"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            /** @description Made. */
            201: {
                headers: {
                    /** @description `true` if an earlier request with this key did the work. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was made. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getRound: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
                round: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Round"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listTournamentStandings: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                tournament_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TournamentStandingPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getStatus: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getActivity: {
        parameters: {
            query?: {
                /** @description How many, up to today: 30 unless set. */
                days?: number;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listCompanions: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CompanionPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listReports: {
        parameters: {
            query?: {
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description How many to give: 50 unless set, and never more than 200. */
                limit?: number;
                /** @description Only those with this status. One of `open`, `closed`. */
                status?: string;
                /** @description Only those about this player. */
                player_id?: string;
                /** @description Only those by this player. */
                reporter_id?: string;
            };
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    createReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "game_id": "5f0c3a9e1b7d4c2a8e6f0b1d",
                 *       "seat": 1,
                 *       "reason": "stalling"
                 *     }
                 */
                "application/json": components["schemas"]["NewReport"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnReport"];
                };
            };
            /** @description Made. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnReport"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                report_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    updateReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                report_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "status": "closed"
                 *     }
                 */
                "application/json": components["schemas"]["ReportChange"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            400: components["responses"]["Problem400"];
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            413: components["responses"]["Problem413"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    listBlocks: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BlockPage"];
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    blockPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            409: components["responses"]["Problem409"];
            422: components["responses"]["Problem422"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    unblockPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path: {
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing to say. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            503: components["responses"]["Problem503"];
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: {
                /** @description With the operator's key as the token: the id of the player to act as. */
                "Tricklog-Player"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            401: components["responses"]["Problem401"];
            403: components["responses"]["Problem403"];
            404: components["responses"]["Problem404"];
            429: components["responses"]["Problem429"];
            503: components["responses"]["Problem503"];
        };
    };
}
