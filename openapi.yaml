openapi: 3.0.3
info:
  description: "Spades, Hearts, Black Maria, Dirty Lady, Oh Hell, Whist and Euchre, as an event-sourced service.\n\
    \n- Make a player, and send its token as `Authorization: Bearer <token>`.\n- In a request, `null`, `[]` and\
    \ `{}` are the same as leaving a field out. An unknown field is refused.\n- In an answer, ignore fields, event\
    \ types and names that you do not know.\n- A card is its rank (`23456789TJQKA`) and suit (`CDHS`), as in `QS`.\
    \ The jokers are `BJ` and `LJ`.\n- Send each POST under `/v1/games`, `/v1/matches`, `/v1/replays`, `/v1/challenges`\
    \ and `/v1/tournaments`\n  with a fresh `Idempotency-Key`, and repeat it with the same key until it is answered.\
    \ It then takes effect\n  once.\n- `GET /v1/socket` is a WebSocket that takes a `SocketRequest` and sends a\
    \ `SocketMessage` at a time, as JSON.\n"
  title: tricklog
  version: '1'
servers:
- url: /
paths:
  /v1/players:
    post:
      operationId: createPlayer
      tags:
      - players
      summary: Make a player.
      description: With `id_token`, or from the operator with `external_id`, it finds (200) or makes (201) that
        player, and gives a fresh token for them. A player who is found keeps their name.
      security:
      - {}
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
            example:
              name: Ann
      responses:
        '201':
          description: Made.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedUp'
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedUp'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: findPlayers
      tags:
      - players
      summary: As the operator, list players, newest first. With `external_id`, it is the one who has it, or none.
      security:
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: external_id
        description: 'For the operator only: the player''s id in its own system.'
        schema:
          type: string
          minLength: 1
          maxLength: 255
        required: false
      - in: query
        name: name
        description: Only those whose name begins so, in any case.
        schema:
          type: string
          minLength: 1
          maxLength: 160
        required: false
      - in: query
        name: banned
        description: Only those who are banned now.
        schema:
          type: boolean
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDetailsPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me:
    get:
      operationId: getMe
      tags:
      - players
      summary: Read the caller's own record.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: renameMe
      tags:
      - players
      summary: Change the caller's name, in every game at once.
      description: A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
            example:
              name: Annie
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteMe
      tags:
      - players
      summary: Delete the caller.
      description: Every token is revoked, every seat is left, and the name is gone. The games' logs stay whole.
        A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/identity:
    post:
      operationId: linkIdentity
      tags:
      - players
      summary: Turn a guest into an account, which keeps their games.
      description: From then on, signing in with that identity finds this player. Asking again changes nothing.
        A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewIdentity'
            example:
              id_token: eyJhbGciOiJSUzI1NiJ9.e30.c2ln
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/export:
    get:
      operationId: exportMe
      tags:
      - players
      summary: Get all that is kept about the caller.
      description: The operator's note, and others' reports, are in it only if the operator asks, acting as the
        player. A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerExport'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/tokens:
    post:
      operationId: createToken
      tags:
      - players
      summary: Get one more token, for another device or a program. It never has more than the caller's own.
      description: A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
            example:
              scope: read play
              expires_in_seconds: 3600
      responses:
        '201':
          description: Made.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listTokens
      tags:
      - players
      summary: List the caller's tokens, oldest first.
      description: A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/tokens/{token_id}:
    delete:
      operationId: revokeToken
      tags:
      - players
      summary: Revoke a token, and end its open streams.
      description: A player's token needs the scope `account`.
      security:
      - token: []
      parameters:
      - in: path
        name: token_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}:
    get:
      operationId: getPlayer
      tags:
      - players
      summary: Read any player's name and metadata.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDetails'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: updatePlayer
      tags:
      - players
      summary: As the operator, rename a player, set their metadata, keep a note on them, or ban them.
      description: A banned player leaves every seat, their streams end, and their tokens and sign-ins get 403 `banned`.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerUpdate'
            example:
              metadata:
                avatar: fox
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerDetails'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/variants:
    get:
      operationId: listVariants
      tags:
      - variants
      summary: List the games, with their rules in brief, player counts and options. They fit on one page.
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VariantPage'
  /v1/games:
    post:
      operationId: createGame
      tags:
      - games
      summary: Make a game. It starts when no seat is open.
      description: The operator seats a whole table in one call. Such a game has no creator, and no rematch. A player's
        token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
            example:
              variant: spades
              options:
                target: 300
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listGames
      tags:
      - games
      summary: List the caller's games, newest first.
      description: With `my_turn=true` and `wait`, one connection serves a program that plays many games. The operator
        and the reader get every running game, or with `player_id` that player's games.
      security:
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: status
        description: Only games with this status. For several, repeat it or put commas between. One of `waiting`,
          `playing`, `finished`, `abandoned`.
        schema:
          type: string
          example: waiting
          x-extensible-enum:
          - waiting
          - playing
          - finished
          - abandoned
        required: false
      - in: query
        name: variant
        description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
        schema:
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        required: false
      - in: query
        name: my_turn
        description: Only games that are waiting for the caller's move.
        schema:
          type: boolean
        required: false
      - in: query
        name: wait
        description: 'With `my_turn`: wait until there is one. In seconds, cut to 30.'
        schema:
          type: number
          minimum: 0
        required: false
      - in: query
        name: player_id
        description: 'For the operator and the reader: whose games.'
        schema:
          type: string
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/lobby:
    get:
      operationId: listLobby
      tags:
      - games
      summary: List public games, newest first.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: status
        description: '`waiting` unless set. One of `waiting`, `playing`.'
        schema:
          type: string
          example: waiting
          x-extensible-enum:
          - waiting
          - playing
        required: false
      - in: query
        name: variant
        description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
        schema:
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}:
    get:
      operationId: getGame
      tags:
      - games
      summary: 'Read the caller''s view of a game: as it is, as it was, or as soon as it changes.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: at
        description: The view as it was just after this event.
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: after
        description: 'With `wait`: the version that the caller has.'
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: wait
        description: Wait for the version to pass `after`. In seconds, cut to 30.
        schema:
          type: number
          minimum: 0
        required: false
      - in: header
        name: If-None-Match
        description: The `ETag` of the view that the caller has.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          headers:
            ETag:
              description: It changes whenever the body does.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '304':
          description: The view has not changed.
          headers:
            ETag:
              description: It changes whenever the body does.
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: callOffGame
      tags:
      - tables
      summary: As its creator, call off a game that has not started or has no other human in it. The log stays.
      description: The operator calls off a game that has no creator, which is the same as ending it with no winners.
        A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/moves:
    post:
      operationId: makeMove
      tags:
      - games
      summary: Make a move, and get the view just after it. Bots move afterwards, in a worker.
      description: A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Move'
            example:
              type: bid
              bid: 3
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/seats:
    post:
      operationId: takeSeat
      tags:
      - tables
      summary: Take an open seat, or give one to a bot.
      description: A seated player may move to another seat while the game waits. After that, this ends their being
        away. The creator and the operator may seat a bot, and so may anyone seated from the view's `bots_at`. At
        a pool's table, a seat that is not kept for the caller also needs the scope `host`. A player's token needs
        the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatRequest'
            example: {}
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/seats/{seat}:
    delete:
      operationId: leaveSeat
      tags:
      - tables
      summary: Leave one's own seat, or decline one that is kept.
      description: Before the start it opens again. After it, a bot plays for the player until they return. A started
        game or a quick match that every human has left is abandoned. A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: path
        name: seat
        required: true
        schema:
          type: integer
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/kick:
    post:
      operationId: kickPlayer
      tags:
      - tables
      summary: Take a player out of a seat.
      description: The operator removes anyone at any time, and the creator does so before the start. A player who
        is removed can take no seat in that game again. After the start, in a game with a creator and no clock,
        a seat that has kept the table waiting for 2 minutes may be handed to a bot, and its player may return.
        A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Kick'
            example:
              seat: 1
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/end:
    post:
      operationId: endGame
      tags:
      - tables
      summary: As the operator, end any game.
      description: With `winners`, a started game is finished by `decision`. Without them, it is abandoned as `operator`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ending'
            example:
              winners:
              - 0
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/rematch:
    post:
      operationId: rematch
      tags:
      - tables
      summary: Take one's old seat in an ended game's rematch.
      description: The first to ask becomes its creator. The others find it in their lists, with their seats kept
        for them. Asking again renews the offer to those who declined it. A rematch that has ended makes way for
        a new one. A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: getRematch
      tags:
      - tables
      summary: As one of a game's players, find out whether a rematch is waiting or playing, without sitting down.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RematchOffer'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/hint:
    post:
      operationId: getHint
      tags:
      - aids
      summary: Ask what the `strong` bot would do with only what the caller knows. The game must have `aids`.
      description: A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/undo:
    post:
      operationId: undoMove
      tags:
      - aids
      summary: Go back to just before the caller's last move, in a new game. The game must have `aids`.
      description: The new game has the same settings and the same deals to come. The old one is abandoned as `taken_back`.
        A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/events:
    get:
      operationId: listEvents
      tags:
      - events
      summary: List the events as the caller may see them. `type=deal_scored` gives the score sheet.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: after
        description: Begin past this `seq`; 0 unless set.
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: view
        description: The event that is the game's latest also carries the caller's view.
        schema:
          type: boolean
        required: false
      - in: query
        name: each_view
        description: Every event carries the caller's view just after it. A page has 200 at most.
        schema:
          type: boolean
        required: false
      - in: query
        name: limit
        description: 'How many to give: 500 unless set, and never more than 1000.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: last_event_id
        description: The `event_id` of the page before. It wins over `after`.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: wait
        description: Wait for an event. In seconds, cut to 30.
        schema:
          type: number
          minimum: 0
        required: false
      - in: query
        name: type
        description: Only events of this type, or of several with commas between. One of `game_created`, `seat_taken`,
          `seat_left`, `seat_kept`, `seat_declined`, `seat_away`, `seat_returned`, `game_started`, `deal_started`,
          `card_played`, `bid_made`, `cards_passed`, `call_made`, `cards_discarded`, `hand_seen`, `trump_chosen`,
          `passes_exchanged`, `trick_won`, `deal_scored`, `game_finished`, `game_abandoned`.
        schema:
          type: string
          example: game_created
          x-extensible-enum:
          - game_created
          - seat_taken
          - seat_left
          - seat_kept
          - seat_declined
          - seat_away
          - seat_returned
          - game_started
          - deal_started
          - card_played
          - bid_made
          - cards_passed
          - call_made
          - cards_discarded
          - hand_seen
          - trump_chosen
          - passes_exchanged
          - trick_won
          - deal_scored
          - game_finished
          - game_abandoned
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/stream:
    get:
      operationId: streamEvents
      tags:
      - events
      summary: Follow the events as Server-Sent Events.
      description: 'Each message''s `data` is one `Event`, and its `id` is opaque. A comment comes every 15 s. The
        stream closes after the last event of an ended game, and a reconnect then gets 204. With `notices`, that
        happens 10 minutes after the end, and a message with `event: notice` has a `Notice` and no `id`.'
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: after
        description: Begin past this `seq`; 0 unless set.
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: view
        description: The event that is the game's latest also carries the caller's view.
        schema:
          type: boolean
        required: false
      - in: query
        name: each_view
        description: Every event carries the caller's view just after it. A page has 200 at most.
        schema:
          type: boolean
        required: false
      - in: query
        name: notices
        description: 'Also send notices: who is present, emotes and offers of a rematch.'
        schema:
          type: boolean
        required: false
      - in: header
        name: Last-Event-ID
        description: The `id` of the last message received. It wins over `after`.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            text/event-stream:
              schema:
                type: string
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/stream:
    get:
      operationId: streamMyGames
      tags:
      - people
      summary: Follow the caller's games as Server-Sent Events, for a home screen.
      description: 'Each message''s `data` is one `HomeMessage`. First comes a `game` for each waiting or running
        game and each kept seat, and then `ready`. A `game` follows whenever one appears, its status or who sits
        in it changes, or the turn comes to or leaves the caller; and `gone` when one is no longer theirs. A comment
        comes every 15 s. There is no cursor: a reconnect starts again.'
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            text/event-stream:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/presence:
    get:
      operationId: getPresence
      tags:
      - people
      summary: Say who is there.
      description: A human is present while they follow this game, and for a short while after.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: endPresence
      tags:
      - people
      summary: Say that the app has gone to the background.
      description: The caller is absent at once, even if a stream or long poll that this token opened has not closed
        yet. The next one makes them present again. A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/players:
    get:
      operationId: listSeatedPlayers
      tags:
      - people
      summary: List the players whom the view names at its seats, with their metadata and ratings.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatedPlayerPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/emotes:
    get:
      operationId: listEmotes
      tags:
      - people
      summary: List all that can be said at a table.
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EmotePage'
  /v1/games/{game_id}/emotes:
    post:
      operationId: sendEmote
      tags:
      - people
      summary: As a seated player, say something to those who follow the game with `notices=true`.
      description: It is not kept, and its `Idempotency-Key` is remembered for 10 minutes. More than 5 in 10 s are
        refused. A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEmote'
            example:
              emote: well_played
      responses:
        '204':
          description: Nothing to say.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/log:
    get:
      operationId: getLog
      tags:
      - replays
      summary: Export a game, with all hands.
      description: For a game that is still going, it stops short of the deal in play and has no seed. So does the
        log of a board that the caller has not played out, until its challenge closes. A table of a duplicate round
        is 403 `forbidden` until the round's last table has ended.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Log'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/frames:
    get:
      operationId: listGameFrames
      tags:
      - replays
      summary: List the table after each event of a game's log, with all hands open.
      description: It needs no replay. For a game that is still going, it stops short of the deal in play. Like
        the log, it is 403 `forbidden` during the game's duplicate round.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: after
        description: Begin past this `seq`; 0 unless set.
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FramePage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays:
    post:
      operationId: createReplay
      tags:
      - replays
      summary: Have a worker play every move of a game or a log again through the rules.
      description: The analysis of a stored game that has ended is kept, and a later request for it is `done` at
        once. A table of a duplicate round is 403 `forbidden` until the round's last table has ended. A player's
        token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReplay'
            example:
              log:
                format: tricklog/1
                events:
                - type: game_created
                  variant: spades
      responses:
        '202':
          description: Queued.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays/files:
    post:
      operationId: createReplayOfFile
      tags:
      - replays
      summary: Have a worker replay a log file, which is sent just as it was saved.
      description: 'The body is whatever `tricklog replay` reads, of up to 8 MB: a `tricklog/1` document, a bare
        list of events or JSON Lines, in UTF-8, UTF-16 or UTF-32. A player''s token needs the scope `host`.'
      security:
      - token: []
      parameters:
      - in: query
        name: analyse
        description: Also judge each decision.
        schema:
          type: boolean
        required: false
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '202':
          description: Queued.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays/{replay_id}:
    get:
      operationId: getReplay
      tags:
      - replays
      summary: Read a replay's progress or verdict. Only its requester sees it, and it is kept for 7 days.
      security:
      - token: []
      parameters:
      - in: path
        name: replay_id
        required: true
        schema:
          type: string
      - in: query
        name: wait
        description: Wait for the replay to end. In seconds, cut to 30.
        schema:
          type: number
          minimum: 0
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteReplay
      tags:
      - replays
      summary: Stop a replay, and forget it.
      description: A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: replay_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays/{replay_id}/frames:
    get:
      operationId: listFrames
      tags:
      - replays
      summary: List the table after each event of a finished replay, with all hands open.
      security:
      - token: []
      parameters:
      - in: path
        name: replay_id
        required: true
        schema:
          type: string
      - in: query
        name: after
        description: Begin past this `seq`; 0 unless set.
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FramePage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/forks:
    post:
      operationId: forkGame
      tags:
      - replays
      summary: Play on from a point in a game's log, in a new private practice game.
      description: A table of a duplicate round is 403 `forbidden` until the round's last table has ended. A player's
        token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFork'
            example:
              at: 2
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays/{replay_id}/forks:
    post:
      operationId: forkReplay
      tags:
      - replays
      summary: Play on from a frame of a finished replay, such as that of an uploaded log.
      description: A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: replay_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFork'
            example:
              at: 2
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/result:
    get:
      operationId: getResult
      tags:
      - results
      summary: Read what an ended game came to, for each seat.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: invite
        description: The invite of a private game, for a caller who is not yet part of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/results:
    get:
      operationId: listResults
      tags:
      - results
      summary: As the operator, list every ended game's result, numbered 1, 2, 3 with no gap.
      description: Save the last `number` that you have dealt with, and the `epoch`. Send them as `after` and `epoch`.
        If either no longer fits the feed, the answer is `history_changed`.
      security:
      - token: []
      parameters:
      - in: query
        name: after
        description: Begin past this `number`; 0 unless set.
        schema:
          type: integer
          minimum: 0
        required: false
      - in: query
        name: epoch
        description: The `epoch` of an earlier page. If it has changed, the answer is `history_changed`.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: log
        description: Add each game's `log`. A page may then be shorter than `limit`.
        schema:
          type: boolean
        required: false
      - in: query
        name: wait
        description: Wait for a result. In seconds, cut to 30.
        schema:
          type: number
          minimum: 0
        required: false
      - in: query
        name: player_id
        description: Only the games in which this player has a seat.
        schema:
          type: string
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game_id}/void:
    post:
      operationId: voidGame
      tags:
      - results
      summary: As the operator, take an ended game out of all that is worked out from results.
      description: The feed gets one more entry, with `voided` true. Asking again changes nothing.
      security:
      - token: []
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/matches:
    post:
      operationId: quickMatch
      tags:
      - tables
      summary: Join whoever else is asking for this game.
      description: The table is public, with a 60 s clock. Bots take the open seats after 20 s, or 60 s after a
        seat was kept for a partner. Two players never meet if either avoids or blocks the other. Asking again while
        waiting gives the same table, where the seat opposite is kept for a partner only if it is free. In a rated
        match, players who signed up with `bot` meet only each other. A `room` has its own clock and wait, and for
        one the scope `play` is enough. Otherwise, a player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMatch'
            example:
              variant: hearts
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/rooms:
    get:
      operationId: listRooms
      tags:
      - rooms
      summary: List the rooms by name, with how many players wait in each. They fit on one page.
      security:
      - {}
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/rooms/{name}:
    put:
      operationId: putRoom
      tags:
      - rooms
      summary: As the operator, make or change a room, which is a quick match on the operator's terms.
      description: A name is up to 40 lower-case letters, digits and hyphens. Tables that are already open keep
        their terms.
      security:
      - token: []
      parameters:
      - in: path
        name: name
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomTerms'
            example:
              title: Gold
              variant: spades
              metadata:
                stake: '100'
              entry: operator
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteRoom
      tags:
      - rooms
      summary: As the operator, remove a room. Its games go on.
      security:
      - token: []
      parameters:
      - in: path
        name: name
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/stats:
    get:
      operationId: listStatistics
      tags:
      - ratings
      summary: List a player's rating and totals in each variant that they have played. The id may be `me`.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatisticsPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/ratings:
    get:
      operationId: listRatings
      tags:
      - ratings
      summary: List a player's rating after each of their rated games in one variant, newest first.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: query
        name: variant
        description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
        schema:
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        required: true
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/leaderboards/{variant}:
    get:
      operationId: getLeaderboard
      tags:
      - ratings
      summary: List a variant's players, highest rating first, with the caller's own row.
      description: It lists people, or with `bots=true` programs. It leaves out the provisional, the banned, the
        deleted, and those with no rated game in 30 days. With `period`, it ranks by the rated games won in a day,
        a week or a month, and leaves out only the banned and the deleted.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: variant
        required: true
        schema:
          type: string
      - in: query
        name: bots
        description: 'The bots'' ladder: the players who signed up with `bot`, in place of the people.'
        schema:
          type: boolean
        required: false
      - in: query
        name: period
        description: Rank by the rated games won in such a period. A week begins on Monday. One of `day`, `week`,
          `month`.
        schema:
          type: string
          example: day
          x-extensible-enum:
          - day
          - week
          - month
        required: false
      - in: query
        name: 'on'
        description: 'A date in the `period`: today unless set.'
        schema:
          type: string
          example: '2026-01-31'
        required: false
      - in: query
        name: room
        description: Count only this room's games in the `period`.
        schema:
          type: string
          example: stake-100
        required: false
      - in: query
        name: around
        description: Give the page that has the caller in its middle, unless there is a `cursor`. One of `me`.
        schema:
          type: string
          example: me
          x-extensible-enum:
          - me
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/challenges:
    post:
      operationId: createChallenge
      tags:
      - challenges
      summary: Make a challenge. Whoever is given its id may play it.
      description: 'A board is one deal: in Oh Hell, of `hand_size` cards each. In Spades, `bag_limit` is 1 and
        `bag_penalty` 10 unless they are set. A player''s token needs the scope `host`.'
      security:
      - token: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewChallenge'
            example:
              variant: spades
              boards: 4
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listChallenges
      tags:
      - challenges
      summary: List today's daily challenge of each variant, and then those that the caller made or played.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChallengePage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/challenges/{challenge_id}:
    get:
      operationId: getChallenge
      tags:
      - challenges
      summary: Read a challenge, with how far the caller has come in it.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: challenge_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/challenges/{challenge_id}/games:
    post:
      operationId: playChallenge
      tags:
      - challenges
      summary: Begin or go on with the caller's first board that has not ended.
      description: Each board is played once, however it ends. With none left, or after the close, this is `challenge_over`.
        A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: challenge_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/challenges/{challenge_id}/standings:
    get:
      operationId: listStandings
      tags:
      - challenges
      summary: List the players who have ended a board, best first.
      description: The standings may be a few seconds old while the challenge is open, and are exact once it has
        closed.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: challenge_id
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StandingPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/challenges/{challenge_id}/boards/{board}:
    get:
      operationId: listBoardResults
      tags:
      - challenges
      summary: List how everyone did on one board, best first. Boards are numbered from 1.
      description: It is `forbidden` until the caller has played the board out, or the challenge has closed.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: challenge_id
        required: true
        schema:
          type: string
      - in: path
        name: board
        required: true
        schema:
          type: integer
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardResultPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/qr-code:
    get:
      operationId: getTournamentQrCode
      tags:
      - tournaments
      summary: Read the link at which players enter in this server's page, and its QR code.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: query
        name: origin
        description: This server as the browser has it, since a proxy hides the scheme and perhaps the port.
        schema:
          type: string
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QrCode'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments:
    post:
      operationId: createTournament
      tags:
      - tournaments
      summary: Make a tournament, in which its organiser need not play. Whoever is given its id may enter it.
      description: A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
            example:
              title: Friday night
              variant: spades
              rounds: 3
              duplicate: true
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listTournaments
      tags:
      - tournaments
      summary: List the public tournaments and those that the caller organises or has entered, newest first.
      description: Either key lists them all.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: mine
        description: Leave out the public ones that are not the caller's.
        schema:
          type: boolean
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}:
    get:
      operationId: getTournament
      tags:
      - tournaments
      summary: Read a tournament, with the caller's entry and present table.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: callOffTournament
      tags:
      - tournaments
      summary: Call a tournament off, as its organiser. A round in play is abandoned, and does not count.
      description: A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/entries:
    post:
      operationId: enterTournament
      tags:
      - tournaments
      summary: Enter, to be seated from the next round on.
      description: A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            example: null
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listEntries
      tags:
      - tournaments
      summary: List those who would be seated in the next round, in the order in which they entered.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntryPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/entries/{player_id}:
    put:
      operationId: changeEntry
      tags:
      - tournaments
      summary: Name another partner, or none, before the caller's first round. The player may be `me`.
      description: A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            example: null
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: leaveTournament
      tags:
      - tournaments
      summary: Withdraw, or as the organiser remove a player. The player may be `me`.
      description: One who withdraws keeps their place in the standings, and may enter again. One who is removed
        does neither, and loses their seat at once. A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/rounds:
    post:
      operationId: startRound
      tags:
      - tournaments
      summary: Start the next round, as the organiser.
      description: It is `round_not_over` while tables are playing, unless `force` is set. In the last round, `force`
        only ends them, which finishes the tournament, and the answer is 200. A player's token needs the scope `host`.
      security:
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: Up to 255 characters. The same key and body get the first answer again.
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRound'
            example: null
      responses:
        '201':
          description: Made.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
            Location:
              description: The path of what was made.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '200':
          description: Done.
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key did the work.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/rounds/{round}:
    get:
      operationId: getRound
      tags:
      - tournaments
      summary: Read a round, and list its tables. Rounds are numbered from 1.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: path
        name: round
        required: true
        schema:
          type: integer
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/standings:
    get:
      operationId: listTournamentStandings
      tags:
      - tournaments
      summary: List the players, best first. A round counts once its last table has ended.
      security:
      - {}
      - token: []
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentStandingPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/status:
    get:
      operationId: getStatus
      tags:
      - support
      summary: As the operator, read how many games are running, and whether the workers keep up.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/activity:
    get:
      operationId: getActivity
      tags:
      - support
      summary: As the operator, list each day's numbers, oldest first and on one page.
      security:
      - token: []
      parameters:
      - in: query
        name: days
        description: 'How many, up to today: 30 unless set.'
        schema:
          type: integer
          minimum: 1
          maximum: 366
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DayPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/companions:
    get:
      operationId: listCompanions
      tags:
      - support
      summary: As the operator, list the 50 with whom a player has sat most in their last 200 games.
      description: Games that were voided, or that had no outcome, are left out.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CompanionPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/reports:
    post:
      operationId: createReport
      tags:
      - support
      summary: Report another seat of one's game to the operator. Its player is not told.
      description: 'Each is reported once: asking again gives the first report, with 200. A player''s token needs
        the scope `play`.'
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReport'
            example:
              game_id: 5f0c3a9e1b7d4c2a8e6f0b1d
              seat: 1
              reason: stalling
      responses:
        '201':
          description: Made.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnReport'
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnReport'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listReports
      tags:
      - support
      summary: As the operator, list players' reports, newest first.
      security:
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: limit
        description: 'How many to give: 50 unless set, and never more than 200.'
        schema:
          type: integer
          minimum: 1
        required: false
      - in: query
        name: status
        description: Only those with this status. One of `open`, `closed`.
        schema:
          type: string
          example: open
          x-extensible-enum:
          - open
          - closed
        required: false
      - in: query
        name: player_id
        description: Only those about this player.
        schema:
          type: string
        required: false
      - in: query
        name: reporter_id
        description: Only those by this player.
        schema:
          type: string
        required: false
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/reports/{report_id}:
    get:
      operationId: getReport
      tags:
      - support
      summary: As the operator, read a report.
      security:
      - token: []
      parameters:
      - in: path
        name: report_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: updateReport
      tags:
      - support
      summary: As the operator, close a report or open it again.
      security:
      - token: []
      parameters:
      - in: path
        name: report_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReportChange'
            example:
              status: closed
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/blocks:
    get:
      operationId: listBlocks
      tags:
      - support
      summary: List whom the caller blocks, newest first and on one page.
      security:
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BlockPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/me/blocks/{player_id}:
    put:
      operationId: blockPlayer
      tags:
      - support
      summary: Block a player, who is not told. One may block 100.
      description: The two never meet in a casual quick match or an open room, and the other cannot keep a seat
        for the caller. A block does not hold in rated play, in a room that only the operator enters, or in a tournament.
        A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: unblockPlayer
      tags:
      - support
      summary: Stop blocking a player. Asking again changes nothing.
      description: A player's token needs the scope `play`.
      security:
      - token: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '204':
          description: Nothing to say.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: getHealth
      tags:
      - operating
      summary: Check that the process is up.
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      operationId: getReadiness
      tags:
      - operating
      summary: Check that the store answers, whether it is safe, and how many workers are alive.
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: getMetrics
      tags:
      - operating
      summary: Read the server's figures, in Prometheus's text format.
      description: This needs the operator's key or the reader's. With neither set, it needs a direct call from
        a private network.
      security:
      - {}
      - token: []
      parameters:
      - in: header
        name: Tricklog-Player
        description: 'With the operator''s key as the token: the id of the player to act as.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
components:
  schemas:
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer to a field of the body, or a slash and the name of a parameter or header.
        detail:
          type: string
          description: What would be accepted.
      required:
      - detail
      - pointer
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: What a program should go by.
          x-extensible-enum:
          - malformed_request
          - unauthenticated
          - forbidden
          - banned
          - not_seated
          - not_found
          - method_not_allowed
          - not_your_turn
          - stale_move
          - game_not_started
          - game_over
          - game_not_over
          - seat_unavailable
          - too_many_games
          - too_many_tokens
          - too_many_rooms
          - too_many_blocks
          - identity_in_use
          - history_changed
          - replay_not_done
          - no_database
          - too_soon
          - nothing_to_undo
          - challenge_over
          - tournament_over
          - tournament_full
          - already_entered
          - too_few_entrants
          - round_not_over
          - too_large
          - invalid_request
          - illegal_move
          - idempotency_key_reused
          - rate_limited
          - internal_error
          - unavailable
        detail:
          type: string
          description: What a person can be shown.
        rule:
          type: string
          description: 'With `illegal_move`: the first rule that is broken.'
          x-extensible-enum:
          - must_follow_suit
          - must_lead_card
          - suit_not_broken
          - no_points_on_first_trick
          - wrong_phase
          - card_not_in_hand
          - bid_not_allowed
          - wrong_pass_count
          - duplicate_card
          - card_not_passable
          - call_not_allowed
          - wrong_discard_count
          - card_not_discardable
        banned_until:
          type: string
          description: With `banned`.
          format: date-time
        ban_reason:
          type: string
          description: 'With `banned`: what the operator gave, if anything.'
          nullable: true
        errors:
          type: array
          description: With `invalid_request`.
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - code
      - detail
      - status
      - title
      - type
      description: An error, as RFC 9457 describes. With a 4xx, the request changed nothing.
    NewPlayer:
      type: object
      properties:
        name:
          description: 1 to 40 characters of any script. Spaces around it are dropped.
          type: string
          minLength: 1
          example: Ann
        bot:
          description: True for a third-party program.
          type: boolean
        external_id:
          description: 'For the operator only: the player''s id in its own system.'
          type: string
          minLength: 1
          maxLength: 255
        id_token:
          description: An OpenID Connect ID token. Its `iss` and `sub` together name the player.
          type: string
          minLength: 1
          maxLength: 65536
        scope:
          description: Some of `read`, `play`, `host`, `account`, with spaces between. Unless set, all that the
            caller has. Any token reads.
          type: string
          example: read play
          x-extensible-enum:
          - read
          - play
          - host
          - account
        expires_in_seconds:
          description: How long the token works. It never outlasts the caller's own, or a day if it is for an ID
            token and the operator has set no other time.
          type: integer
          minimum: 1
          maximum: 315360000
      required:
      - name
      additionalProperties: false
    SignedUp:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: A third-party program.
        token:
          type: string
          description: 'Send it as `Authorization: Bearer <token>`. It is shown only this once.'
        token_id:
          type: string
        scope:
          type: string
          description: 'What the token may do: names with spaces between.'
        expires_at:
          type: string
          description: When the token stops working, or null for never.
          format: date-time
          nullable: true
      required:
      - bot
      - expires_at
      - id
      - name
      - scope
      - token
      - token_id
    PlayerDetails:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: A third-party program.
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        banned_until:
          type: string
          description: While a ban lasts, and only for the operator and the reader.
          format: date-time
          nullable: true
        ban_reason:
          type: string
          description: Likewise.
          nullable: true
        note:
          type: string
          description: Only for the operator and the reader.
          nullable: true
        created_at:
          type: string
          description: Likewise. Null if it is not known.
          format: date-time
          nullable: true
      required:
      - ban_reason
      - banned_until
      - bot
      - created_at
      - id
      - metadata
      - name
      - note
    PlayerDetailsPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlayerDetails'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: A third-party program.
      required:
      - bot
      - id
      - name
    PlayerChange:
      type: object
      properties:
        name:
          description: 1 to 40 characters of any script. Spaces around it are dropped.
          type: string
          minLength: 1
          example: Ann
      additionalProperties: false
    NewIdentity:
      type: object
      properties:
        id_token:
          description: An OpenID Connect ID token. Its `iss` and `sub` together name the player.
          type: string
          minLength: 1
          maxLength: 65536
        external_id:
          description: 'For the operator only: the player''s id in its own system.'
          type: string
          minLength: 1
          maxLength: 255
      additionalProperties: false
      description: Either `id_token` or `external_id`.
    Token:
      type: object
      properties:
        id:
          type: string
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: It is the one that made this request.
        scope:
          type: string
          description: 'What the token may do: names with spaces between.'
        expires_at:
          type: string
          description: When the token stops working, or null for never.
          format: date-time
          nullable: true
      required:
      - created_at
      - current
      - expires_at
      - id
      - scope
    Options:
      type: object
      properties:
        target:
          type: integer
          description: 'In spades: The best side wins once it has this score. If the best are level, play goes on.
            In black_maria, dirty_lady, hearts: The game ends after the deal in which someone reaches this score.
            0 for none. In whist, euchre: The first side to reach this score wins.'
          minimum: 0
          maximum: 2000
        deals:
          type: integer
          description: 'In spades, black_maria, dirty_lady, hearts, oh_hell, whist, euchre: The game ends after
            this many deals at the latest. The best score wins; a tie is shared.'
          minimum: 1
          maximum: 200
        floor:
          type: integer
          description: 'In spades: A side at or below this score ends the game, unless the best are level. 0 for
            none.'
          minimum: -2000
          maximum: 0
        nil_points:
          type: integer
          description: 'In spades: A nil is a bid to take no trick. It scores this many points if kept, and costs
            as many if not.'
          minimum: 0
          maximum: 500
        bag_limit:
          type: integer
          description: 'In spades: A bag is a trick that a side takes beyond what it bid. Bags add up from deal
            to deal, and this many cost the bag penalty. 0 turns the penalty off.'
          minimum: 0
          maximum: 100
        bag_penalty:
          type: integer
          description: 'In spades: What a side loses each time its bags, or surplus tricks, reach the bag limit.'
          minimum: 0
          maximum: 1000
        nil_tricks_help:
          type: boolean
          description: 'In spades: The tricks of a failed nil count toward the partner''s bid, instead of all being
            bags.'
        must_break:
          type: boolean
          description: 'In spades: A spade may not be led before one has been played, unless the leader has nothing
            else. In black_maria, dirty_lady, hearts: A heart may not be led before one has been played, unless
            the leader has nothing else.'
        blind_nil:
          type: boolean
          description: 'In spades: A player whose side is far enough behind may bid nil (no tricks) before seeing
            the hand, for twice the nil points either way.'
        blind_nil_deficit:
          type: integer
          description: 'In spades: How far behind the best other side a side must be to be offered blind nil. 0
            offers it always, to a side that is ahead too.'
          minimum: 0
          maximum: 2000
        min_team_bid:
          type: integer
          description: 'In spades: Two partners'' bids must add up to at least this, so the second to bid may have
            to bid more. 0 for no such rule; 4 is known as board.'
          minimum: 0
          maximum: 13
        bidding:
          type: string
          description: 'In spades: Free allows any bid. In Whiz you bid nil or the number of spades that you hold,
            and in Mirror always that number. In Suicide, exactly one of each pair of partners bids nil. One of
            `free`, `whiz`, `mirror`, `suicide`.'
          x-extensible-enum:
          - free
          - whiz
          - mirror
          - suicide
        ten_for_200:
          type: boolean
          description: 'In spades: A side that bids 10 or more tricks, and takes them, scores 200 for it.'
        jokers:
          type: string
          description: 'In spades: With High, the big and little jokers replace 2♣ and 2♦, and rank above A♠. With
            Deuces, they replace 2♣ and 2♥, and the top trumps are big joker, little joker, 2♦, 2♠, A♠. One of `none`,
            `high`, `deuces`.'
          x-extensible-enum:
          - none
          - high
          - deuces
        partners:
          type: boolean
          description: 'In spades: Opposite seats play as one side. If off, each plays alone.'
        nil_exchange:
          type: integer
          description: 'In spades: After the bids, a player who bid nil passes this many cards to the partner, who
            sees them and passes as many back. 0 for no exchange.'
          minimum: 0
          maximum: 4
        nil_exchange_for:
          type: string
          description: 'In spades: Whether any nil gets the exchange, or only a blind one. One of `any`, `blind`.'
          x-extensible-enum:
          - any
          - blind
        pass_count:
          type: integer
          description: 'In black_maria, dirty_lady, hearts: Before play, everyone gives this many cards to another
            player, face down.'
          minimum: 1
          maximum: 4
        pass_direction:
          type: string
          description: 'In black_maria, dirty_lady, hearts: Who gets the cards that you pass. Across needs an even
            number of players. Rotate goes left, right, across and none in turn, with no across for an odd number.
            One of `left`, `right`, `none`, `rotate`, `across`.'
          x-extensible-enum:
          - left
          - right
          - none
          - rotate
          - across
        moon:
          type: string
          description: 'In black_maria, dirty_lady, hearts: When one player takes every penalty card. Off scores
            the cards as usual. Subtract takes their total off that player''s score, and Add gives it to everyone
            else. Best adds, but subtracts if adding would end the game without that player among the winners. One
            of `off`, `subtract`, `add`, `best`.'
          x-extensible-enum:
          - 'off'
          - subtract
          - add
          - best
        queen_breaks:
          type: boolean
          description: 'In black_maria, dirty_lady, hearts: Hearts may be led once Q♠ has been played, as they may
            once a heart has.'
        first_trick_points:
          type: boolean
          description: 'In black_maria, dirty_lady, hearts: If off, only a player with nothing else may discard
            a penalty card on the first trick.'
        jack_of_diamonds:
          type: boolean
          description: 'In black_maria, dirty_lady, hearts: J♦ scores -10 for whoever takes it.'
        exact_target:
          type: boolean
          description: 'In black_maria, dirty_lady, hearts: A score that lands exactly on the ending score is halved,
            rounding down, and so does not end the game. It needs an ending score.'
        hand_size:
          type: integer
          description: 'In oh_hell: How many cards each player has in the largest deal. If no card is left over
            to turn, the dealer''s last is turned.'
          minimum: 1
          maximum: 17
        sequence:
          type: string
          description: 'In oh_hell: The hands change by one card each deal. Down goes from the largest to one card,
            and Up from one card to the largest. The other two go there and back again. One of `down_up`, `down`,
            `up`, `up_down`.'
          x-extensible-enum:
          - down_up
          - down
          - up
          - up_down
        hook:
          type: boolean
          description: 'In oh_hell: The dealer, who bids last, may not make the bids add up to the number of tricks.'
        exact_bonus:
          type: integer
          description: 'In oh_hell: The extra points for taking just as many tricks as you bid.'
          minimum: 0
          maximum: 100
        missed_scores_tricks:
          type: boolean
          description: 'In oh_hell: If off, a player who takes more or fewer tricks than the bid scores nothing.'
        stick_the_dealer:
          type: boolean
          description: 'In euchre: The dealer may not pass a second time. If off, a deal in which everyone passes
            twice scores nothing, and the next player deals.'
        partner_must_go_alone:
          type: boolean
          description: 'In euchre: The dealer''s partner may name the turned suit only alone.'
      description: House rules. `GET /v1/variants` gives each variant's own, with their ranges and defaults.
    SeatResult:
      type: object
      properties:
        seat:
          type: integer
        side:
          type: integer
          description: Which of `scores` is this seat's.
        player_id:
          type: string
          description: Null for a bot, or a seat that was never taken.
          nullable: true
        level:
          type: string
          description: A bot's level.
          nullable: true
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        outcome:
          type: string
          description: '`won`, `lost`, `forfeited` or `none`.'
          x-extensible-enum:
          - none
          - forfeited
          - won
          - lost
        forfeit_reason:
          type: string
          description: 'With `forfeited`: `away` at the end, `called_off` by this player, `idle` while it waited
            for them, or `missed_moves`, which a bot or the clock made.'
          nullable: true
          x-extensible-enum:
          - away
          - called_off
          - idle
          - missed_moves
        lead:
          description: Its side's score less the mean of the other sides', with the sign turned where the lowest
            wins.
          type: number
          format: double
        counts:
          type: object
          description: By name. `GET /v1/variants` lists each variant's `counts`.
          additionalProperties:
            type: integer
        rating_before:
          type: integer
          description: Null unless the game is rated.
          nullable: true
        rating_after:
          type: integer
          description: Null unless the game is rated.
          nullable: true
      required:
      - counts
      - forfeit_reason
      - lead
      - level
      - outcome
      - player_id
      - rating_after
      - rating_before
      - seat
      - side
    FirstSeat:
      type: object
      properties:
        seat:
          type: integer
        kind:
          type: string
          description: '`human` (any player with a token), `bot` or `open`.'
          x-extensible-enum:
          - human
          - bot
          - open
        player_id:
          type: string
          nullable: true
        level:
          type: string
          description: A bot's level.
          nullable: true
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        reserved_for:
          type: string
          description: The player for whom this open seat is kept.
          nullable: true
      required:
      - kind
      - level
      - player_id
      - reserved_for
      - seat
    ForkPoint:
      type: object
      properties:
        game_id:
          type: string
          nullable: true
        at:
          type: integer
      required:
      - at
      - game_id
    Line:
      type: object
      properties:
        side:
          type: integer
        seat:
          type: integer
          description: Null where the points belong to a partnership.
          nullable: true
        reason:
          type: string
          description: One of the variant's `reasons`, which has its title.
          x-extensible-enum:
          - contract_made
          - contract_missed
          - nil_made
          - nil_missed
          - bags
          - bag_penalty
          - penalty_cards
          - moon
          - jack_of_diamonds
          - exact_target
          - tricks
          - exact_bid
          - made
          - march
          - march_alone
          - euchred
        points:
          type: integer
      required:
      - points
      - reason
      - seat
      - side
    Seat:
      type: object
      properties:
        seat:
          type: integer
        side:
          type: integer
          description: Which of `scores` is this seat's.
        kind:
          type: string
          description: '`human` (any player with a token), `bot` or `open`.'
          x-extensible-enum:
          - human
          - bot
          - open
        player_id:
          type: string
          nullable: true
        name:
          type: string
          description: Null for a bot, an open seat or a deleted player.
          nullable: true
        bot:
          type: boolean
          description: True for the service's bots and for declared programs.
        level:
          type: string
          description: A bot's level.
          nullable: true
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        away:
          type: string
          description: '`left`, `timeout`, `deleted`, `removed` or `kicked`.'
          nullable: true
          x-extensible-enum:
          - left
          - timeout
          - deleted
          - removed
          - kicked
        reserved_for:
          type: string
          description: The player for whom this open seat is kept.
          nullable: true
        reserved_name:
          type: string
          description: That player's name.
          nullable: true
        cards_left:
          type: integer
        bid:
          type: integer
          description: In Spades, 0 is nil.
          nullable: true
        blind:
          type: boolean
          description: The bid was blind nil.
        sitting_out:
          type: boolean
          description: It takes no part in the rest of this deal.
        tricks:
          type: integer
          description: Won in this deal.
        penalty:
          type: integer
          description: Penalty points taken in this deal; null outside the Hearts family.
          nullable: true
      required:
      - away
      - bid
      - blind
      - bot
      - cards_left
      - kind
      - level
      - name
      - penalty
      - player_id
      - reserved_for
      - reserved_name
      - seat
      - side
      - sitting_out
      - tricks
    Call:
      type: object
      properties:
        call:
          type: string
          description: What to send.
        title:
          type: string
          description: What to show.
        seat:
          type: integer
      required:
      - call
      - seat
      - title
    LegalCall:
      type: object
      properties:
        call:
          type: string
          description: What to send.
        title:
          type: string
          description: What to show.
      required:
      - call
      - title
    Legal:
      type: object
      properties:
        type:
          type: string
          description: 'The move to send: `bid`, `blind`, `call`, `discard`, `pass` or `play`.'
          x-extensible-enum:
          - bid
          - blind
          - call
          - discard
          - pass
          - play
        cards:
          type: array
          description: Those that may be chosen.
          items:
            type: string
        bids:
          type: array
          items:
            type: integer
        count:
          type: integer
          description: How many cards to choose.
          nullable: true
        calls:
          type: array
          items:
            $ref: '#/components/schemas/LegalCall'
        note:
          type: string
          description: What the rules tell the player about this choice, if anything.
          nullable: true
      required:
      - bids
      - calls
      - cards
      - count
      - note
      - type
    Play:
      type: object
      properties:
        seat:
          type: integer
        card:
          type: string
      required:
      - card
      - seat
    Trick:
      type: object
      properties:
        winner:
          type: integer
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Play'
      required:
      - plays
      - winner
    ScoredDeal:
      type: object
      properties:
        seq:
          type: integer
        type:
          type: string
          x-extensible-enum:
          - deal_scored
        at:
          type: string
          format: date-time
          nullable: true
        deal:
          type: integer
        bids:
          type: array
          description: By seat.
          items:
            type: integer
        tricks:
          type: array
          description: By seat.
          items:
            type: integer
        points:
          type: array
          description: By side.
          items:
            type: integer
        scores:
          type: array
          description: By side, after the deal.
          items:
            type: integer
        bags:
          type: array
          description: By side, after the deal.
          items:
            type: integer
        lines:
          type: array
          description: They add up to `points`.
          items:
            $ref: '#/components/schemas/Line'
      required:
      - at
      - bags
      - bids
      - deal
      - lines
      - points
      - scores
      - seq
      - tricks
      - type
      description: A `deal_scored` event.
    View:
      type: object
      properties:
        id:
          type: string
          description: Null only in the frames of a log that names no game.
          nullable: true
        version:
          type: integer
          description: The `seq` of the last event.
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        status:
          type: string
          description: '`waiting`, `playing`, `finished` or `abandoned`.'
          x-extensible-enum:
          - waiting
          - playing
          - finished
          - abandoned
        reason:
          type: string
          description: '`decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`,
            `idle`, `operator` or `taken_back`.'
          nullable: true
          x-extensible-enum:
          - called_off
          - everyone_left
          - idle
          - operator
          - taken_back
          - decision
        voided:
          type: boolean
          description: The operator has taken its result back. False in frames, and in a view of the past.
        practice:
          type: boolean
          description: It has a `setup` or `aids`, or is a fork.
        quick_match:
          type: boolean
          description: It came from `POST /v1/matches`.
        rated:
          type: boolean
        aids:
          type: boolean
          description: Hints and undo are allowed.
        challenge_id:
          type: string
          description: The challenge of which this is a board.
          nullable: true
        room:
          type: string
          description: The name of the room whose table this is.
          nullable: true
        tournament_id:
          type: string
          description: The tournament whose table this is.
          nullable: true
        operator_entry:
          type: boolean
          description: Only the operator enters a player at this room's table, even in a kept seat.
        all_deals:
          type: boolean
          description: It lasts for all of its `deals`, whatever the score.
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        visibility:
          type: string
          description: '`private` or `public`.'
          x-extensible-enum:
          - private
          - public
        creator_id:
          type: string
          description: Null for a quick match, and for a game that the operator made.
          nullable: true
        creator_name:
          type: string
          description: Only the creator can make a game `called_off`.
          nullable: true
        created_at:
          type: string
          description: Null only in the frames of a log without times.
          format: date-time
          nullable: true
        updated_at:
          type: string
          format: date-time
          nullable: true
        moved_at:
          type: string
          description: When the last move was made or the cards dealt. Null before the start.
          format: date-time
          nullable: true
        turn_seconds:
          type: integer
          description: 0 for no clock.
        idle_seconds:
          type: integer
          description: It is abandoned after this long with no event, while nothing else is due.
        deadline:
          type: string
          description: When the clock runs out, or when a waiting game will start.
          format: date-time
          nullable: true
        you:
          type: integer
          description: The caller's seat.
          nullable: true
        to_move:
          type: array
          description: Several seats while they pass or discard.
          items:
            type: integer
        scores:
          type: array
          description: By side.
          items:
            type: integer
        winners:
          type: array
          description: The winning sides.
          items:
            type: integer
        rematch_of:
          type: string
          description: The id of the game of which this is the rematch.
          nullable: true
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        phase:
          type: string
          description: '`calling`, `discarding`, `bidding`, `passing` or `playing`.'
          nullable: true
          x-extensible-enum:
          - bidding
          - passing
          - playing
          - calling
          - discarding
        deal:
          type: integer
          description: From 1.
          nullable: true
        dealer:
          type: integer
          nullable: true
        hand_size:
          type: integer
          description: How many cards each seat was dealt in this deal.
          nullable: true
        trump:
          type: string
          description: '`C`, `D`, `H` or `S`. Null in a deal with no trumps, and until they are called.'
          nullable: true
          x-extensible-enum:
          - C
          - D
          - H
          - S
        turned:
          type: string
          description: The card that was turned face up to choose or propose trumps.
          nullable: true
        calls:
          type: array
          description: Those of this deal so far.
          items:
            $ref: '#/components/schemas/Call'
        maker:
          type: integer
          description: The seat that chose trumps in this deal.
          nullable: true
        taken_by:
          type: integer
          description: The seat that took the turned card into its hand.
          nullable: true
        hand:
          type: array
          description: By the deal's own suits and ranks. Empty for a spectator, and while a blind choice is ahead.
          items:
            type: string
        pass_to:
          type: integer
          description: The seat that the caller passes to in this deal.
          nullable: true
        passed:
          type: array
          items:
            type: string
        received:
          type: array
          description: Empty until they are picked up.
          items:
            type: string
        discarded:
          type: array
          description: The caller's own, in this deal.
          items:
            type: string
        legal:
          description: Null unless the caller is to move.
          anyOf:
          - $ref: '#/components/schemas/Legal'
          - type: object
            nullable: true
            enum:
            - null
        trick:
          type: array
          items:
            $ref: '#/components/schemas/Play'
        last_trick:
          description: It outlives the end of a deal.
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: object
            nullable: true
            enum:
            - null
        broken:
          type: boolean
          description: In Spades a spade, or in the Hearts family a heart, has been played in this deal.
        contracts:
          type: array
          description: Each side's bids so far; empty in a game with no bids.
          items:
            type: integer
        bags:
          type: array
          description: By side; empty outside Spades.
          items:
            type: integer
        last_deal:
          anyOf:
          - $ref: '#/components/schemas/ScoredDeal'
          - type: object
            nullable: true
            enum:
            - null
        lowest_wins:
          type: boolean
        top_trumps:
          type: array
          description: The cards above the ace of trumps, high to low.
          items:
            type: string
        bid_rule:
          type: string
          description: A sentence naming the rule that leaves some bids out of `legal`, if any.
          nullable: true
        deals:
          type: integer
          description: The most deals that this game can have.
        penalty_cards:
          type: array
          description: By seat, those taken in this deal. Empty in a game that has none.
          items:
            type: array
            items:
              type: string
            allOf:
            - $ref: '#/components/schemas/PenaltyCardsItem'
        bots_at:
          type: string
          description: From when anyone seated may seat a bot. Null if only the creator may. At a private table
            its guests are given a time while the creator is absent, so it can change with no event.
          format: date-time
          nullable: true
        kickable_at:
          type: string
          description: From when a seat that is awaited may be kicked. Null if no player may kick.
          format: date-time
          nullable: true
        removed:
          type: boolean
          description: The caller was removed from this game, and can take no seat in it.
        invite:
          type: string
          description: Shown to a private game's creator and seated players, and to those of a rematch.
          nullable: true
        seed_sha256:
          type: string
          description: The digest of the seed's text. Null for a supplied seed.
          nullable: true
        seed:
          type: string
          description: Shown once the game has ended, unless it was supplied.
          nullable: true
      required:
      - aids
      - all_deals
      - bags
      - bid_rule
      - bots_at
      - broken
      - calls
      - challenge_id
      - contracts
      - created_at
      - creator_id
      - creator_name
      - deadline
      - deal
      - dealer
      - deals
      - discarded
      - hand
      - hand_size
      - id
      - idle_seconds
      - invite
      - kickable_at
      - last_deal
      - last_trick
      - legal
      - lowest_wins
      - maker
      - metadata
      - moved_at
      - operator_entry
      - options
      - pass_to
      - passed
      - penalty_cards
      - phase
      - practice
      - quick_match
      - rated
      - reason
      - received
      - rematch_of
      - removed
      - room
      - scores
      - seats
      - seed
      - seed_sha256
      - status
      - taken_by
      - to_move
      - top_trumps
      - tournament_id
      - trick
      - trump
      - turn_seconds
      - turned
      - updated_at
      - variant
      - version
      - visibility
      - voided
      - winners
      - you
      description: The table as the caller may see it. A client needs no rules of its own.
    Event:
      type: object
      properties:
        seq:
          type: integer
          description: 1, 2, 3 and so on with no gap, the same for every reader.
        type:
          type: string
          description: '`game_created`, `seat_taken`, `seat_left`, `seat_kept`, `seat_declined`, `seat_away`, `seat_returned`,
            `game_started`, `deal_started`, `card_played`, `bid_made`, `cards_passed`, `call_made`, `cards_discarded`,
            `hand_seen`, `trump_chosen`, `passes_exchanged`, `trick_won`, `deal_scored`, `game_finished`, `game_abandoned`.'
          x-extensible-enum:
          - game_created
          - seat_taken
          - seat_left
          - seat_kept
          - seat_declined
          - seat_away
          - seat_returned
          - game_started
          - deal_started
          - card_played
          - bid_made
          - cards_passed
          - call_made
          - cards_discarded
          - hand_seen
          - trump_chosen
          - passes_exchanged
          - trick_won
          - deal_scored
          - game_finished
          - game_abandoned
        at:
          type: string
          description: Null only in the frames of a log without times.
          format: date-time
          nullable: true
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        rules:
          type: integer
          description: The revision of the rules.
        options:
          $ref: '#/components/schemas/Options'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/FirstSeat'
        creator_id:
          type: string
          nullable: true
        visibility:
          type: string
          x-extensible-enum:
          - private
          - public
        turn_seconds:
          type: integer
        start_in_seconds:
          type: integer
        bot_delay_ms:
          type: integer
        practice:
          type: boolean
        preset_deals:
          type: integer
          description: How many deals were set beforehand.
        seed_sha256:
          type: string
          nullable: true
        forked_from:
          anyOf:
          - $ref: '#/components/schemas/ForkPoint'
          - type: object
            nullable: true
            enum:
            - null
        rematch_of:
          type: string
          nullable: true
        idle_seconds:
          type: integer
          description: Left out at its default, as are the next seven.
        rated:
          type: boolean
        aids:
          type: boolean
        challenge_id:
          type: string
        room:
          type: string
        tournament_id:
          type: string
        all_deals:
          type: boolean
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        seat:
          type: integer
        kind:
          type: string
          description: '`human` (any player with a token), `bot` or `open`.'
          x-extensible-enum:
          - human
          - bot
          - open
        player_id:
          type: string
          nullable: true
        level:
          type: string
          description: A bot's level.
          nullable: true
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        reserved_for:
          type: string
          description: The player for whom this open seat is kept.
        reason:
          type: string
          description: 'Of `seat_away`: `left`, `timeout`, `deleted`, `removed` or `kicked`. Of `game_abandoned`:
            `called_off`, `everyone_left`, `idle`, `operator` or `taken_back`. Only where they apply, `removed`
            of `seat_left` and `decision` of `game_finished`.'
          x-extensible-enum:
          - left
          - timeout
          - deleted
          - removed
          - kicked
          - called_off
          - everyone_left
          - idle
          - operator
          - taken_back
          - decision
        deal:
          type: integer
        dealer:
          type: integer
        trump:
          type: string
          description: '`C`, `D`, `H` or `S`. Null in a deal with no trumps, and until they are called.'
          nullable: true
          x-extensible-enum:
          - C
          - D
          - H
          - S
        turned:
          type: string
          description: The card that was turned face up to choose or propose trumps.
          nullable: true
        hands:
          type: array
          description: Every hand, by seat. Only in a log or its frames.
          items:
            type: array
            items:
              type: string
            allOf:
            - $ref: '#/components/schemas/Hand'
        hand:
          type: array
          description: The caller's own.
          items:
            type: string
        bid:
          type: integer
        blind:
          type: boolean
        call:
          type: string
        title:
          type: string
          description: The call, as it is shown.
        sitting_out:
          type: array
          description: The seats that take no part in the rest of the deal.
          items:
            type: integer
        taken_by:
          type: integer
          description: The seat that takes the turned card into its hand, if any does.
        to:
          type: integer
          description: The seat that the cards are passed to.
        cards:
          type: array
          description: Those that the caller passed, received or discarded; in a log, anyone's.
          items:
            type: string
        card:
          type: string
        by:
          type: string
          description: '`player`, `bot` (also for an away player) or `clock`.'
          x-extensible-enum:
          - player
          - bot
          - clock
        trick:
          type: integer
          description: From 1.
        bids:
          type: array
          description: By seat.
          items:
            type: integer
        tricks:
          type: array
          description: By seat.
          items:
            type: integer
        points:
          type: array
          description: By side.
          items:
            type: integer
        scores:
          type: array
          description: By side.
          items:
            type: integer
        bags:
          type: array
          description: By side.
          items:
            type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        winners:
          type: array
          items:
            type: integer
        seed:
          type: string
          nullable: true
        view:
          $ref: '#/components/schemas/View'
      required:
      - at
      - seq
      - type
      description: An event has `seq`, `type`, `at` and the fields of its own type. Ignore types that you do not
        know.
    Log:
      type: object
      properties:
        format:
          type: string
          description: '`tricklog/1`.'
          x-extensible-enum:
          - tricklog/1
        game_id:
          type: string
        names:
          type: object
          description: By player id.
          additionalProperties:
            type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - events
      - format
      - game_id
      - names
    Result:
      type: object
      properties:
        game_id:
          type: string
        number:
          type: integer
          description: Its place in the feed. Null until it has been recorded, or with no database.
          nullable: true
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        status:
          type: string
          description: '`finished` or `abandoned`.'
          x-extensible-enum:
          - finished
          - abandoned
        reason:
          type: string
          description: '`decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`,
            `idle`, `operator` or `taken_back`.'
          nullable: true
          x-extensible-enum:
          - called_off
          - everyone_left
          - idle
          - operator
          - taken_back
          - decision
        practice:
          type: boolean
        quick_match:
          type: boolean
          description: It came from `POST /v1/matches`. It, `started_at` and `forfeit_reason` are null if not known.
          nullable: true
        rated:
          type: boolean
        challenge_id:
          type: string
          nullable: true
        room:
          type: string
          nullable: true
        tournament_id:
          type: string
          nullable: true
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        voided:
          type: boolean
          description: This entry takes back the game's earlier one.
        created_at:
          type: string
          format: date-time
        started_at:
          type: string
          description: Null if it never started.
          format: date-time
          nullable: true
        ended_at:
          type: string
          format: date-time
        deals:
          type: integer
          description: How many were scored.
        scores:
          type: array
          description: By side.
          items:
            type: integer
        winners:
          type: array
          description: The winning sides. A seat's `outcome` says whether its player shares the win.
          items:
            type: integer
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatResult'
        log:
          description: Only in the feed with `log=true`. Null if the game is deleted, or not installed.
          anyOf:
          - $ref: '#/components/schemas/Log'
          - type: object
            nullable: true
            enum:
            - null
      required:
      - challenge_id
      - created_at
      - deals
      - ended_at
      - game_id
      - metadata
      - number
      - options
      - practice
      - quick_match
      - rated
      - reason
      - room
      - scores
      - seats
      - started_at
      - status
      - tournament_id
      - variant
      - voided
      - winners
    Entry:
      type: object
      properties:
        player_id:
          type: string
        name:
          type: string
        status:
          type: string
          description: '`entered`, `withdrawn` or `removed`.'
          x-extensible-enum:
          - entered
          - withdrawn
          - removed
        partner_id:
          type: string
          description: Whom they have named.
          nullable: true
        partner_name:
          type: string
          nullable: true
        mutual:
          type: boolean
          description: That player is entered and has named them too, so the two play together.
        has_played:
          type: boolean
          description: They have been seated in a round, so their partner cannot change.
      required:
      - has_played
      - mutual
      - name
      - partner_id
      - partner_name
      - player_id
      - status
    TournamentGame:
      type: object
      properties:
        round:
          type: integer
        game_id:
          type: string
      required:
      - game_id
      - round
    Tournament:
      type: object
      properties:
        id:
          type: string
          description: Whoever has it may read and enter the tournament.
        title:
          type: string
        organiser_id:
          type: string
          description: Null for the operator.
          nullable: true
        organiser_name:
          type: string
          nullable: true
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        partners:
          type: boolean
          description: Its game is played with partners.
        rounds:
          type: integer
        deals:
          type: integer
          description: In each round.
        duplicate:
          type: boolean
        turn_seconds:
          type: integer
        level:
          type: string
          description: Of the bots that fill tables.
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        visibility:
          type: string
          description: '`private` or `public`.'
          x-extensible-enum:
          - private
          - public
        starts_at:
          type: string
          format: date-time
          nullable: true
        pause_seconds:
          type: integer
          nullable: true
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        created_at:
          type: string
          format: date-time
        status:
          type: string
          description: '`waiting`, `playing`, `finished` or `abandoned`.'
          x-extensible-enum:
          - waiting
          - playing
          - finished
          - abandoned
        round:
          type: integer
          description: The latest round to have started, or 0.
        rounds_scored:
          type: integer
          description: How many rounds the standings count.
        in_play:
          type: boolean
          description: Tables are still playing that round.
        next_round_at:
          type: string
          description: When the server will start the next round, if it will.
          format: date-time
          nullable: true
        too_few:
          type: string
          description: Why there are too few players for the next round, if there are.
          nullable: true
        players:
          type: integer
          description: How many have entered, less those who have left or are banned.
        entry:
          description: The caller's, if they have one.
          anyOf:
          - $ref: '#/components/schemas/Entry'
          - type: object
            nullable: true
            enum:
            - null
        game_id:
          type: string
          description: The caller's table, while its round is in play. The game may have ended.
          nullable: true
        games:
          type: array
          description: The caller's table in each round that has given them one.
          items:
            $ref: '#/components/schemas/TournamentGame'
      required:
      - created_at
      - deals
      - duplicate
      - entry
      - game_id
      - games
      - id
      - in_play
      - level
      - metadata
      - next_round_at
      - options
      - organiser_id
      - organiser_name
      - partners
      - pause_seconds
      - players
      - round
      - rounds
      - rounds_scored
      - starts_at
      - status
      - title
      - too_few
      - turn_seconds
      - variant
      - visibility
    Block:
      type: object
      properties:
        player_id:
          type: string
        name:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - name
      - player_id
    OwnReport:
      type: object
      properties:
        id:
          type: string
        game_id:
          type: string
        seat:
          type: integer
        reason:
          type: string
          description: '`cheating`, `stalling`, `name` or `other`.'
          x-extensible-enum:
          - cheating
          - stalling
          - name
          - other
        reported_name:
          type: string
          description: 'With `name`: the player''s, as it was then.'
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - game_id
      - id
      - reason
      - reported_name
      - seat
    PlayerExport:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/PlayerDetails'
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        results:
          type: array
          description: Each ended game in which the player had a seat.
          items:
            $ref: '#/components/schemas/Result'
        tournaments:
          type: array
          description: Those that they organise or have entered.
          items:
            $ref: '#/components/schemas/Tournament'
        blocks:
          type: array
          description: Whom they block.
          items:
            $ref: '#/components/schemas/Block'
        reports:
          type: array
          description: Those that they have made.
          items:
            $ref: '#/components/schemas/OwnReport'
        reported:
          type: array
          description: 'Only if the operator asks: the reports about them.'
          items:
            $ref: '#/components/schemas/OwnReport'
      required:
      - player
      - results
      - tokens
    NewToken:
      type: object
      properties:
        scope:
          description: Some of `read`, `play`, `host`, `account`, with spaces between. Unless set, all that the
            caller has. Any token reads.
          type: string
          example: read play
          x-extensible-enum:
          - read
          - play
          - host
          - account
        expires_in_seconds:
          description: How long the token works. It never outlasts the caller's own, or a day if it is for an ID
            token and the operator has set no other time.
          type: integer
          minimum: 1
          maximum: 315360000
      additionalProperties: false
    IssuedToken:
      type: object
      properties:
        id:
          type: string
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: It is the one that made this request.
        scope:
          type: string
          description: 'What the token may do: names with spaces between.'
        expires_at:
          type: string
          description: When the token stops working, or null for never.
          format: date-time
          nullable: true
        token:
          type: string
          description: 'Send it as `Authorization: Bearer <token>`. It is shown only this once.'
        token_id:
          type: string
          description: The same as `id`, as signing up names it.
      required:
      - created_at
      - current
      - expires_at
      - id
      - scope
      - token
      - token_id
    TokenPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    PlayerUpdate:
      type: object
      properties:
        name:
          description: 1 to 40 characters of any script. Spaces around it are dropped.
          type: string
          minLength: 1
          example: Ann
        metadata:
          type: object
          description: Keys to set. One that is set to `""` is removed, and the others stay. Up to 16 strings, with
            keys of 40 characters and values of 500.
          additionalProperties:
            type: string
        banned_until:
          description: Ban the player until then. A past time lifts a ban.
          type: string
          format: date-time
        ban_reason:
          description: Up to 200 characters, which the player is told while this ban lasts. `""` removes it.
          type: string
        note:
          description: Up to 2000 characters, which only the operator and the reader can read. `""` removes it.
          type: string
      additionalProperties: false
    Reason:
      type: object
      properties:
        reason:
          type: string
          description: As a line of a score has it.
          x-extensible-enum:
          - contract_made
          - contract_missed
          - nil_made
          - nil_missed
          - bags
          - bag_penalty
          - penalty_cards
          - moon
          - jack_of_diamonds
          - exact_target
          - tricks
          - exact_bid
          - made
          - march
          - march_alone
          - euchred
        title:
          type: string
          description: What to call it on a score sheet.
        explanation:
          type: string
          description: How its points are worked out. For an option's `{name}`, put its value in the game; for a
            boolean option's, put its `description` if it is on, and otherwise nothing.
          nullable: true
      required:
      - explanation
      - reason
      - title
    Need:
      type: object
      properties:
        when:
          type: array
          items: {}
        option:
          type: string
          x-extensible-enum:
          - bidding
          - min_team_bid
          - partners
          - blind_nil
        values:
          type: array
          items: {}
        when_booleans:
          type: array
          items:
            type: boolean
        when_integers:
          type: array
          items:
            type: integer
        when_strings:
          type: array
          items:
            type: string
        values_booleans:
          type: array
          items:
            type: boolean
        values_integers:
          type: array
          items:
            type: integer
        values_strings:
          type: array
          items:
            type: string
      required:
      - option
      - values
      - values_booleans
      - values_integers
      - values_strings
      - when
      - when_booleans
      - when_integers
      - when_strings
      description: 'While this option is in `when` (if empty: off its default), `option` must be in `values`.


        Those two have no one type, so each is also given as three lists that do.'
    Option:
      type: object
      properties:
        name:
          type: string
          x-extensible-enum:
          - target
          - deals
          - floor
          - nil_points
          - bag_limit
          - bag_penalty
          - nil_tricks_help
          - must_break
          - blind_nil
          - blind_nil_deficit
          - min_team_bid
          - bidding
          - ten_for_200
          - jokers
          - partners
          - nil_exchange
          - nil_exchange_for
          - pass_count
          - pass_direction
          - moon
          - queen_breaks
          - first_trick_points
          - jack_of_diamonds
          - exact_target
          - hand_size
          - sequence
          - hook
          - exact_bonus
          - missed_scores_tricks
          - stick_the_dealer
          - partner_must_go_alone
        label:
          type: string
          description: A short name for a set-up screen.
        description:
          type: string
        type:
          type: string
          description: '`boolean`, `integer` or `string`.'
          x-extensible-enum:
          - boolean
          - integer
          - string
        default:
          description: For the usual number of players.
        default_boolean:
          type: boolean
          description: '`default`, if that is its type.'
          nullable: true
        default_integer:
          type: integer
          description: '`default`, if that is its type.'
          nullable: true
        default_string:
          type: string
          description: '`default`, if that is its type.'
          nullable: true
        default_by_players:
          type: object
          description: Where the default depends on the number of players, by that number.
          additionalProperties:
            type: integer
          nullable: true
        minimum:
          type: integer
          nullable: true
        maximum:
          type: integer
          description: The highest at any number of players.
          nullable: true
        maximum_by_players:
          type: object
          description: Where the maximum depends on the number of players, by that number.
          additionalProperties:
            type: integer
          nullable: true
        choices:
          type: array
          description: The values of a `string`.
          items:
            type: string
        needs:
          type: array
          description: The values that other options must have. A condition on the number of players, or on a range
            of values, is told only in `description`.
          items:
            $ref: '#/components/schemas/Need'
      required:
      - choices
      - default
      - default_boolean
      - default_by_players
      - default_integer
      - default_string
      - description
      - label
      - maximum
      - maximum_by_players
      - minimum
      - name
      - needs
      - type
    Variant:
      type: object
      properties:
        name:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        title:
          type: string
        description:
          type: string
        how_to_play:
          type: array
          description: Short paragraphs of plain text for a newcomer, under the default options.
          items:
            type: string
        scoring:
          type: array
          description: The same, on what scores and who wins.
          items:
            type: string
        aliases:
          type: array
          description: Other names that are accepted.
          items:
            type: string
        players:
          type: array
          description: The possible numbers of players.
          items:
            type: integer
        usual_players:
          type: integer
        lowest_wins:
          type: boolean
        partners:
          type: boolean
          description: Whether it is played in partnerships, unless an option `partners` says otherwise.
        reasons:
          type: array
          description: Its reasons for points.
          items:
            $ref: '#/components/schemas/Reason'
        counts:
          type: array
          description: The names of what a result counts for each seat.
          items:
            type: string
        levels:
          type: array
          description: 'The levels of bot that play it: the built-in ones, and then any installed ones.'
          items:
            type: string
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
      required:
      - aliases
      - counts
      - description
      - how_to_play
      - levels
      - lowest_wins
      - name
      - options
      - partners
      - players
      - reasons
      - scoring
      - title
      - usual_players
    VariantPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Variant'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    SeatPlan:
      type: object
      properties:
        kind:
          description: Who sits here. `human` is the operator's. One of `me`, `bot`, `open`, `human`.
          type: string
          example: me
          x-extensible-enum:
          - me
          - bot
          - open
          - human
        level:
          description: A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`,
            `random`, `strong`.
          type: string
          example: easy
          x-extensible-enum:
          - easy
          - normal
          - random
          - strong
        player_id:
          description: 'With `human`: the player whom the operator seats.'
          type: string
          minLength: 1
          maxLength: 200
        reserved_for:
          description: 'With `open`: the one player who may take the seat. They need no invite.'
          type: string
          minLength: 1
          maxLength: 200
      required:
      - kind
      additionalProperties: false
    Setup:
      type: object
      properties:
        seed:
          description: The seed of the shuffle. Neither it nor its digest is ever served.
          type: string
          minLength: 1
          maxLength: 1000
        bot_seed:
          description: With it, a bot makes the same move whenever its seat knows the same things. It is never served.
          type: string
          minLength: 1
          maxLength: 1000
        dealer:
          description: The first dealer's seat.
          type: integer
          minimum: 0
        deals:
          type: array
          description: The hands by seat, for each of the first deals.
          maxItems: 200
          items: {}
          allOf:
          - $ref: '#/components/schemas/Deals'
        turned:
          type: array
          description: The turned card of each of `deals`. Needed if one is turned.
          maxItems: 200
          items:
            type: string
            example: QS
        scores:
          type: array
          description: The starting score of each side.
          items:
            type: integer
            minimum: -100000
            maximum: 100000
        bags:
          type: array
          description: The starting bags of each side.
          items:
            type: integer
            minimum: 0
            maximum: 100000
      additionalProperties: false
      description: Anything set here marks the game as practice.
    NewGame:
      type: object
      properties:
        variant:
          description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        seats:
          type: array
          description: Clockwise from seat 0. Unless set, the caller takes seat 0 against `normal` bots.
          items:
            $ref: '#/components/schemas/SeatPlan'
        options:
          $ref: '#/components/schemas/Options'
        visibility:
          description: Who may watch; `private` unless set. One of `private`, `public`.
          type: string
          example: private
          x-extensible-enum:
          - private
          - public
        turn_seconds:
          description: 'The time for a move: 0 for none, or 2 and up. Unless set, 0 if private and 60 if public.'
          type: integer
          minimum: 0
          maximum: 604800
        start_in_seconds:
          description: After this long, bots take the seats that are still open. 0 for never.
          type: integer
          minimum: 0
          maximum: 86400
        bot_delay_ms:
          description: The least time before each move for a bot or an away player.
          type: integer
          minimum: 0
          maximum: 10000
        idle_seconds:
          description: It is abandoned after this long with no event, while no clock, start or bot is due. At least
            300, but for the operator. The most, unless set.
          type: integer
          minimum: 2
          maximum: 2592000
        metadata:
          type: object
          description: For the operator only. Whoever can see the game can read it. Up to 16 strings, with keys
            of 40 characters and values of 500.
          additionalProperties:
            type: string
        setup:
          $ref: '#/components/schemas/Setup'
        rated:
          description: It changes its players' ratings. A player's own game must be against bots, with the default
            options and the usual number of seats, and its `idle_seconds` is 3,600 or less. No rated game has `setup`,
            `aids`, or a `random` or installed bot.
          type: boolean
        aids:
          description: Allow hints and undo, in a game of the caller against bots. It marks the game as practice.
          type: boolean
      required:
      - variant
      additionalProperties: false
    Summary:
      type: object
      properties:
        id:
          type: string
          description: Null only in the frames of a log that names no game.
          nullable: true
        version:
          type: integer
          description: The `seq` of the last event.
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        status:
          type: string
          description: '`waiting`, `playing`, `finished` or `abandoned`.'
          x-extensible-enum:
          - waiting
          - playing
          - finished
          - abandoned
        reason:
          type: string
          description: '`decision` if the operator named the winners. If it was abandoned, `called_off`, `everyone_left`,
            `idle`, `operator` or `taken_back`.'
          nullable: true
          x-extensible-enum:
          - called_off
          - everyone_left
          - idle
          - operator
          - taken_back
          - decision
        voided:
          type: boolean
          description: The operator has taken its result back. False in frames, and in a view of the past.
        practice:
          type: boolean
          description: It has a `setup` or `aids`, or is a fork.
        quick_match:
          type: boolean
          description: It came from `POST /v1/matches`.
        rated:
          type: boolean
        aids:
          type: boolean
          description: Hints and undo are allowed.
        challenge_id:
          type: string
          description: The challenge of which this is a board.
          nullable: true
        room:
          type: string
          description: The name of the room whose table this is.
          nullable: true
        tournament_id:
          type: string
          description: The tournament whose table this is.
          nullable: true
        operator_entry:
          type: boolean
          description: Only the operator enters a player at this room's table, even in a kept seat.
        all_deals:
          type: boolean
          description: It lasts for all of its `deals`, whatever the score.
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        visibility:
          type: string
          description: '`private` or `public`.'
          x-extensible-enum:
          - private
          - public
        creator_id:
          type: string
          description: Null for a quick match, and for a game that the operator made.
          nullable: true
        creator_name:
          type: string
          description: Only the creator can make a game `called_off`.
          nullable: true
        created_at:
          type: string
          description: Null only in the frames of a log without times.
          format: date-time
          nullable: true
        updated_at:
          type: string
          format: date-time
          nullable: true
        moved_at:
          type: string
          description: When the last move was made or the cards dealt. Null before the start.
          format: date-time
          nullable: true
        turn_seconds:
          type: integer
          description: 0 for no clock.
        idle_seconds:
          type: integer
          description: It is abandoned after this long with no event, while nothing else is due.
        deadline:
          type: string
          description: When the clock runs out, or when a waiting game will start.
          format: date-time
          nullable: true
        you:
          type: integer
          description: The caller's seat.
          nullable: true
        to_move:
          type: array
          description: Several seats while they pass or discard.
          items:
            type: integer
        scores:
          type: array
          description: By side.
          items:
            type: integer
        winners:
          type: array
          description: The winning sides.
          items:
            type: integer
        rematch_of:
          type: string
          description: The id of the game of which this is the rematch.
          nullable: true
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
      required:
      - aids
      - all_deals
      - challenge_id
      - created_at
      - creator_id
      - creator_name
      - deadline
      - id
      - idle_seconds
      - metadata
      - moved_at
      - operator_entry
      - options
      - practice
      - quick_match
      - rated
      - reason
      - rematch_of
      - room
      - scores
      - seats
      - status
      - to_move
      - tournament_id
      - turn_seconds
      - updated_at
      - variant
      - version
      - visibility
      - voided
      - winners
      - you
    SummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Move:
      type: object
      properties:
        type:
          description: The view's `legal.type`. One of `bid`, `play`, `pass`, `blind`, `call`, `discard`.
          type: string
          example: bid
          x-extensible-enum:
          - bid
          - play
          - pass
          - blind
          - call
          - discard
        bid:
          description: 'With `bid`: the number of tricks. In Spades, 0 is nil.'
          type: integer
        card:
          description: 'With `play`: the card, in any accepted spelling.'
          type: string
          example: QS
        cards:
          type: array
          description: 'With `pass` or `discard`: the cards.'
          items:
            type: string
            example: QS
            x-extensible-enum:
            - pass
            - discard
        call:
          description: 'With `call`: one of the view''s `legal.calls`.'
          type: string
          minLength: 1
          maxLength: 256
        blind:
          description: 'With `blind`: true bids nil unseen, false looks at the hand.'
          type: boolean
        seen_version:
          description: The version that the player was looking at. A move made on an outdated table is refused.
          type: integer
          minimum: 0
      required:
      - type
      description: '`type`, and the one field that goes with it.'
    SeatRequest:
      type: object
      properties:
        seat:
          description: The seat wanted; any open one unless set.
          type: integer
          minimum: 0
        invite:
          description: The invite of a private game, for a caller who is not yet part of it.
          type: string
          minLength: 1
          maxLength: 200
        kind:
          description: Who is to sit there, `me` unless set. A bot is the creator's or the operator's to seat. One
            of `me`, `bot`.
          type: string
          example: me
          x-extensible-enum:
          - me
          - bot
        level:
          description: A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`,
            `random`, `strong`.
          type: string
          example: easy
          x-extensible-enum:
          - easy
          - normal
          - random
          - strong
      additionalProperties: false
    Kick:
      type: object
      properties:
        seat:
          description: The seat whose player is to go.
          type: integer
          minimum: 0
      required:
      - seat
      additionalProperties: false
    Ending:
      type: object
      properties:
        winners:
          type: array
          description: The winning sides. With none, the game is abandoned.
          items:
            type: integer
      additionalProperties: false
    RematchOffer:
      type: object
      properties:
        rematch:
          description: Null unless a rematch is waiting or playing.
          anyOf:
          - $ref: '#/components/schemas/Summary'
          - type: object
            nullable: true
            enum:
            - null
      required:
      - rematch
    Alternative:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
        loss:
          type: number
          description: A rough measure of the points of lead that it gives up against the hint. Never negative.
      required:
      - loss
      - move
    Hint:
      type: object
      properties:
        version:
          type: integer
          description: The version of the game that it is for. It can be sent as `seen_version`.
        move:
          description: Ready to send as a move.
          allOf:
          - $ref: '#/components/schemas/Move'
        why:
          type: string
          description: One sentence in English that explains the move, from what the caller knows.
        alternatives:
          type: array
          description: Up to three of the next best moves, the best first.
          items:
            $ref: '#/components/schemas/Alternative'
      required:
      - alternatives
      - move
      - version
      - why
    EventPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          type: integer
          description: The `after` for the next page.
          nullable: true
        version:
          type: integer
          description: The game's latest.
        event_id:
          type: string
          description: How far this page has read. As `last_event_id`, it notices any change of history.
      required:
      - event_id
      - items
      - next
      - version
    Presence:
      type: object
      properties:
        seats:
          type: array
          description: The seats whose players follow this game, or just did.
          items:
            type: integer
      required:
      - seats
    SeatedPlayer:
      type: object
      properties:
        seat:
          type: integer
        player_id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: A third-party program.
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        rating:
          type: integer
          description: In this variant. Null if they have none, and while the database is down.
          nullable: true
      required:
      - bot
      - metadata
      - name
      - player_id
      - rating
      - seat
    SeatedPlayerPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SeatedPlayer'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Emote:
      type: object
      properties:
        name:
          type: string
          description: What is sent.
          x-extensible-enum:
          - hello
          - good_luck
          - well_played
          - thanks
          - youre_welcome
          - sorry
          - no_problem
          - be_right_back
          - im_back
          - take_your_time
          - good_game
          - goodbye
        text:
          type: string
          description: What it means, in English.
      required:
      - name
      - text
    EmotePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Emote'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    NewEmote:
      type: object
      properties:
        emote:
          description: What to say. One of `hello`, `good_luck`, `well_played`, `thanks`, `youre_welcome`, `sorry`,
            `no_problem`, `be_right_back`, `im_back`, `take_your_time`, `good_game`, `goodbye`.
          type: string
          example: hello
          x-extensible-enum:
          - hello
          - good_luck
          - well_played
          - thanks
          - youre_welcome
          - sorry
          - no_problem
          - be_right_back
          - im_back
          - take_your_time
          - good_game
          - goodbye
      required:
      - emote
      additionalProperties: false
    Frame:
      type: object
      properties:
        seq:
          type: integer
        event:
          $ref: '#/components/schemas/Event'
        view:
          $ref: '#/components/schemas/View'
        hands:
          type: array
          description: Every hand, by seat.
          items:
            type: array
            items:
              type: string
            allOf:
            - $ref: '#/components/schemas/Hand'
      required:
      - event
      - hands
      - seq
      - view
    FramePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Frame'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    NewReplay:
      type: object
      properties:
        game_id:
          description: A game on this server.
          type: string
          minLength: 1
          maxLength: 200
        log:
          description: A `tricklog/1` log from anywhere, of up to 8 MB.
          type: object
          additionalProperties: true
        analyse:
          description: Also judge each decision.
          type: boolean
      additionalProperties: false
      description: Either `game_id` or `log`.
    ReplayError:
      type: object
      properties:
        seq:
          type: integer
          description: The first wrong event, or its position if it has no `seq`. Null if the replay failed.
          nullable: true
        code:
          type: string
          description: A rule, `not_your_turn`, `game_over`, `mismatch`, `invalid_event` or `replay_failed`.
          x-extensible-enum:
          - invalid_event
          - mismatch
          - malformed_request
          - unauthenticated
          - forbidden
          - banned
          - not_seated
          - not_found
          - method_not_allowed
          - not_your_turn
          - stale_move
          - game_not_started
          - game_over
          - game_not_over
          - seat_unavailable
          - too_many_games
          - too_many_tokens
          - too_many_rooms
          - too_many_blocks
          - identity_in_use
          - history_changed
          - replay_not_done
          - no_database
          - too_soon
          - nothing_to_undo
          - challenge_over
          - tournament_over
          - tournament_full
          - already_entered
          - too_few_entrants
          - round_not_over
          - too_large
          - invalid_request
          - illegal_move
          - idempotency_key_reused
          - rate_limited
          - internal_error
          - unavailable
          - must_follow_suit
          - must_lead_card
          - suit_not_broken
          - no_points_on_first_trick
          - wrong_phase
          - card_not_in_hand
          - bid_not_allowed
          - wrong_pass_count
          - duplicate_card
          - card_not_passable
          - call_not_allowed
          - wrong_discard_count
          - card_not_discardable
          - replay_failed
        detail:
          type: string
      required:
      - code
      - detail
      - seq
    Judgement:
      type: object
      properties:
        seq:
          type: integer
        seat:
          type: integer
        move:
          $ref: '#/components/schemas/Move'
        best:
          $ref: '#/components/schemas/Move'
        loss:
          type: number
          description: The points that the move gave up on average, by what that seat could know.
        why:
          type: string
          description: 'In English, and said to that seat: the reason for `best`, and for a mistake what is wrong
            with `move`. An analysis that was stored without reasons has none.'
      required:
      - best
      - loss
      - move
      - seat
      - seq
    Replay:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          description: '`queued`, `running`, `done` or `failed`.'
          x-extensible-enum:
          - queued
          - running
          - done
          - failed
        progress:
          type: number
          description: From 0 to 1.
        valid:
          type: boolean
          nullable: true
        error:
          anyOf:
          - $ref: '#/components/schemas/ReplayError'
          - type: object
            nullable: true
            enum:
            - null
        shuffle_verified:
          type: boolean
          description: Null without a seed. It does not affect `valid`.
          nullable: true
        version:
          type: integer
          description: How many events the completed log has.
          nullable: true
        scores:
          type: array
          items:
            type: integer
        bags:
          type: array
          items:
            type: integer
        winners:
          type: array
          items:
            type: integer
        analysis:
          type: array
          items:
            $ref: '#/components/schemas/Judgement'
      required:
      - analysis
      - bags
      - error
      - id
      - progress
      - scores
      - shuffle_verified
      - status
      - valid
      - version
      - winners
      description: The fields from `valid` on are filled in when it is done.
    NewFork:
      type: object
      properties:
        at:
          description: The new game stands at the end of the move that holds this event.
          type: integer
          minimum: 1
        seats:
          type: array
          description: Clockwise from seat 0. Unless set, the caller takes seat 0 against `normal` bots.
          items:
            $ref: '#/components/schemas/SeatPlan'
        aids:
          description: Allow hints and undo, in a game of the caller against bots. It marks the game as practice.
          type: boolean
      required:
      - at
      additionalProperties: false
    ResultPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Result'
        next:
          type: integer
          description: The `after` for the next page. Null when there are no more yet.
          nullable: true
        epoch:
          type: string
          description: It changes when a restore or a failover may have given numbers to other games.
      required:
      - epoch
      - items
      - next
    NewMatch:
      type: object
      properties:
        variant:
          description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        pool:
          description: Any text, such as a club or a region.
          type: string
          maxLength: 40
        rated:
          description: Play for rating. It needs the default options, and no `pool`, `partner_id` or `avoid`.
          type: boolean
        partner_id:
          description: 'In a partnership game: keep the seat opposite for this player.'
          type: string
        avoid:
          type: array
          description: The ids of players not to meet. Nobody is shown it.
          maxItems: 100
          items:
            type: string
        room:
          description: A room's name, in place of `variant`, `options`, `pool` and `rated`.
          type: string
          x-extensible-enum:
          - variant
          - options
          - pool
      additionalProperties: false
      description: Callers meet only in the same `room`, or with the same `variant`, full options, pool and `rated`.
    Room:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        players:
          type: integer
          description: The size of a table.
        turn_seconds:
          type: integer
          description: 0 for no clock.
        start_in_seconds:
          type: integer
          description: When bots fill a table. 0 for never.
        level:
          type: string
          description: Of those bots.
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        rated:
          type: boolean
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        entry:
          type: string
          description: '`open` or `operator`. With `operator`, a player enters only through the operator''s key
            and `Tricklog-Player`.'
          x-extensible-enum:
          - open
          - operator
        waiting:
          type: integer
          description: How many players sit at its tables that have not started.
      required:
      - entry
      - level
      - metadata
      - name
      - options
      - players
      - rated
      - start_in_seconds
      - title
      - turn_seconds
      - variant
      - waiting
    RoomPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Room'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    RoomTerms:
      type: object
      properties:
        title:
          description: What players are shown, in up to 80 characters. The room's name, unless set.
          type: string
        variant:
          description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        players:
          description: The size of a table. The game's usual number, unless set.
          type: integer
        turn_seconds:
          description: 'The time for a move: 0 for none, or 2 and up. Unless set, 60.'
          type: integer
          minimum: 0
          maximum: 604800
        start_in_seconds:
          description: After this long, bots take the seats that are still open. 0 for never. Unless set, 20.
          type: integer
          minimum: 0
          maximum: 86400
        level:
          description: A bot's level, `normal` unless set. The game's `levels` may list more. One of `easy`, `normal`,
            `random`, `strong`.
          type: string
          example: easy
          x-extensible-enum:
          - easy
          - normal
          - random
          - strong
        rated:
          description: Its games change ratings, whatever the options. Its bots are not `random` or installed.
          type: boolean
        metadata:
          type: object
          description: Each game gets it, and anyone can read it. Up to 16 strings, with keys of 40 characters and
            values of 500.
          additionalProperties:
            type: string
        entry:
          description: With `operator`, a player enters only through the operator's key and `Tricklog-Player`. Unless
            set, `open`. One of `open`, `operator`.
          type: string
          example: open
          x-extensible-enum:
          - open
          - operator
      required:
      - variant
      additionalProperties: false
      description: A field that is left out goes back to its default.
    Statistics:
      type: object
      properties:
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        rating:
          type: integer
          description: Null before the first rated game.
          nullable: true
        provisional:
          type: boolean
          description: True before the tenth rated game.
        rated_games:
          type: integer
        games:
          type: integer
          description: Those won, lost or forfeited, whether rated or not.
        won:
          type: integer
        forfeited:
          type: integer
        deals:
          type: integer
        counts:
          type: object
          description: The sums of the results' `counts`.
          additionalProperties:
            type: integer
      required:
      - counts
      - deals
      - forfeited
      - games
      - provisional
      - rated_games
      - rating
      - variant
      - won
      description: Practice games, boards, duplicate tables, voided games and the outcome `none` do not count.
    StatisticsPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Statistics'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Rating:
      type: object
      properties:
        at:
          type: string
          description: When the game ended.
          format: date-time
        rating:
          type: integer
          description: After that game.
      required:
      - at
      - rating
    RatingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Rank:
      type: object
      properties:
        rank:
          type: integer
          description: From 1. Equal ratings share one, or in a period equal wins.
        player_id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: A third-party program.
        rating:
          type: integer
          description: The present one, also in a past period.
        rated_games:
          type: integer
          description: Of all time.
        won:
          type: integer
          description: 'With `period`: the rated games won in it.'
        games:
          type: integer
          description: 'With `period`: the rated games won, lost or forfeited in it.'
      required:
      - bot
      - name
      - player_id
      - rank
      - rated_games
      - rating
    Period:
      type: object
      properties:
        first_day:
          type: string
          description: A date, such as 2026-01-31.
        last_day:
          type: string
        time_zone:
          type: string
          description: The IANA name of the zone that the days are in.
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          description: A game that ends at this time is in the next period.
          format: date-time
      required:
      - ends_at
      - first_day
      - last_day
      - starts_at
      - time_zone
    Leaderboard:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Rank'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
        you:
          description: The caller's own row, on whichever page it lies. Null if they have none.
          anyOf:
          - $ref: '#/components/schemas/Rank'
          - type: object
            nullable: true
            enum:
            - null
        period:
          description: 'With `period`: which one this is.'
          allOf:
          - $ref: '#/components/schemas/Period'
      required:
      - items
      - next
      - you
    NewChallenge:
      type: object
      properties:
        variant:
          description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        boards:
          description: How many deals each player plays; 4 unless set.
          type: integer
          minimum: 1
          maximum: 16
        level:
          description: The bots' level, `normal` unless set. One of `random`, `easy`, `normal`, `strong`.
          type: string
          example: random
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        closes_in_seconds:
          description: How long it can be played; 3 days unless set.
          type: integer
          minimum: 2
          maximum: 2592000
      required:
      - variant
      additionalProperties: false
    Challenge:
      type: object
      properties:
        id:
          type: string
          description: Whoever has it may read and play the challenge.
        variant:
          type: string
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        boards:
          type: integer
          description: How many deals each player plays.
        level:
          type: string
          description: The bots' level.
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        daily:
          type: boolean
        closes_at:
          type: string
          description: A board that ends at this time or later scores 0.
          format: date-time
        players:
          type: integer
          description: How many have begun it, less any who have been deleted.
        seed_sha256:
          type: string
        seed:
          type: string
          description: Null until it has closed. Board n is deal 1 of the seed `{seed}:{n}`.
          nullable: true
        boards_played:
          type: integer
          description: How many of the caller's boards have ended. Null unless a player asks.
          nullable: true
        game_ids:
          type: array
          description: The caller's games of those boards, from board 1 on.
          items:
            type: string
      required:
      - boards
      - boards_played
      - closes_at
      - daily
      - game_ids
      - id
      - level
      - options
      - players
      - seed
      - seed_sha256
      - variant
    ChallengePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Challenge'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Standing:
      type: object
      properties:
        rank:
          type: integer
          description: From 1. Players with the same `percent` share one.
        player_id:
          type: string
        name:
          type: string
        percent:
          type: number
          description: The mean over all the challenge's boards. One that is not played yet is 0.
        boards_played:
          type: integer
      required:
      - boards_played
      - name
      - percent
      - player_id
      - rank
    StandingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
        you:
          description: The caller's own row, if they have one.
          anyOf:
          - $ref: '#/components/schemas/Standing'
          - type: object
            nullable: true
            enum:
            - null
      required:
      - items
      - next
      - you
    BoardResult:
      type: object
      properties:
        player_id:
          type: string
        name:
          type: string
        game_id:
          type: string
          description: The caller may read, replay and fork it.
        lead:
          description: The player's `lead` in the game's result.
          type: number
          format: double
        percent:
          type: number
          description: The share of the other players who did worse, with a tie as half.
        counted:
          type: boolean
          description: False if it was forfeited, broken off or finished too late. It then scores 0.
      required:
      - counted
      - game_id
      - lead
      - name
      - percent
      - player_id
    BoardResultPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/BoardResult'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
        you:
          description: The caller's own row, if they have one.
          anyOf:
          - $ref: '#/components/schemas/BoardResult'
          - type: object
            nullable: true
            enum:
            - null
      required:
      - items
      - next
      - you
    QrCode:
      type: object
      properties:
        link:
          type: string
          description: The tournament's screen in the page.
        rows:
          type: array
          description: 'The code''s squares with their margin, from the top: `1` is dark and `0` is light.'
          items:
            type: string
      required:
      - link
      - rows
    NewTournament:
      type: object
      properties:
        title:
          description: 1 to 80 characters.
          type: string
          minLength: 1
          example: Friday night
        variant:
          description: The game. One of `spades`, `black_maria`, `dirty_lady`, `hearts`, `oh_hell`, `whist`, `euchre`.
          type: string
          example: spades
          x-extensible-enum:
          - spades
          - black_maria
          - dirty_lady
          - hearts
          - oh_hell
          - whist
          - euchre
        options:
          $ref: '#/components/schemas/Options'
        rounds:
          description: How many rounds it has.
          type: integer
          minimum: 1
          maximum: 12
        deals:
          description: How many a round has, whatever the score; 4 unless set.
          type: integer
          minimum: 1
          maximum: 200
        duplicate:
          description: Give every table of a round the same cards.
          type: boolean
        turn_seconds:
          description: The time for a move; 30 unless set.
          type: integer
          minimum: 2
          maximum: 604800
        level:
          description: Of the bots that fill tables, `normal` unless set. One of `random`, `easy`, `normal`, `strong`.
          type: string
          example: random
          x-extensible-enum:
          - random
          - easy
          - normal
          - strong
        visibility:
          description: A `public` one is listed for everybody; `private` unless set. One of `private`, `public`.
          type: string
          example: private
          x-extensible-enum:
          - private
          - public
        starts_at:
          description: The server starts the first round then.
          type: string
          format: date-time
        pause_seconds:
          description: The server starts each later round this long after the last.
          type: integer
          minimum: 0
          maximum: 2592000
        metadata:
          type: object
          description: For the operator only. Each of its games gets it too. Up to 16 strings, with keys of 40 characters
            and values of 500.
          additionalProperties:
            type: string
      required:
      - rounds
      - title
      - variant
      additionalProperties: false
    TournamentPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    NewEntry:
      type: object
      properties:
        partner_id:
          description: 'In a game with partners: two who name each other play together.'
          type: string
      additionalProperties: false
    EntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    NewRound:
      type: object
      properties:
        force:
          description: End the tables that are still playing at their last whole deal.
          type: boolean
        round:
          description: The round that you mean to start. If it has started, nothing changes.
          type: integer
          minimum: 1
          maximum: 13
      additionalProperties: false
    Round:
      type: object
      properties:
        round:
          type: integer
        started_at:
          type: string
          format: date-time
        tables:
          type: integer
          description: How many it has.
        tables_playing:
          type: integer
        sealed:
          type: boolean
          description: It is a duplicate round in play. The tables of others are then closed to the caller, and
            all that tells of their play is empty here, such as `scores`, `to_move` and a seat's `bid` and `tricks`.
        seed_sha256:
          type: string
          description: Of a duplicate round's seed.
          nullable: true
        seed:
          type: string
          description: That of every table's deals, once a duplicate round has ended.
          nullable: true
        items:
          type: array
          description: Its tables, from the top of the standings down.
          items:
            $ref: '#/components/schemas/Summary'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
        you:
          description: The caller's own table, if they have one.
          anyOf:
          - $ref: '#/components/schemas/Summary'
          - type: object
            nullable: true
            enum:
            - null
      required:
      - items
      - next
      - round
      - sealed
      - seed
      - seed_sha256
      - started_at
      - tables
      - tables_playing
      - you
    TournamentStanding:
      type: object
      properties:
        rank:
          type: integer
          description: From 1. Players with the same `percent` and `lead` share one.
        player_id:
          type: string
        name:
          type: string
        percent:
          type: number
          description: The mean over the rounds that have ended. A forfeit or a missed round is 0.
        lead:
          description: The total of their `lead` in those rounds. A forfeit adds its round's worst.
          type: number
          format: double
      required:
      - lead
      - name
      - percent
      - player_id
      - rank
    TournamentStandingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentStanding'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
        you:
          description: The caller's own row, if they have one.
          anyOf:
          - $ref: '#/components/schemas/TournamentStanding'
          - type: object
            nullable: true
            enum:
            - null
        rounds_scored:
          type: integer
          description: How many rounds they count.
      required:
      - items
      - next
      - rounds_scored
      - you
    Status:
      type: object
      properties:
        key:
          type: string
          description: 'Whose key asked: `operator` or `reader`.'
          x-extensible-enum:
          - operator
          - reader
        running_games:
          type: integer
          description: Waiting or playing.
        players:
          type: integer
        open_reports:
          type: integer
          description: Null unless the database is `ok`.
          nullable: true
        workers:
          type: integer
          description: How many are alive.
        durable:
          type: boolean
          description: An answered move survives a crash or a failover of Redis.
        database:
          type: string
          description: '`ok`, `down` or `off`.'
          x-extensible-enum:
          - ok
          - down
          - 'off'
        queues:
          type: object
          description: The jobs that wait for a worker, by queue.
          additionalProperties:
            type: integer
        overdue:
          type: object
          description: The work that is due and waits for its turn, by kind.
          additionalProperties:
            type: integer
        projection_lags:
          type: object
          description: The results that each projection has yet to take in.
          additionalProperties:
            type: integer
        unrecorded_games:
          type: integer
          description: Ended games that cannot be recorded.
      required:
      - database
      - durable
      - key
      - open_reports
      - overdue
      - players
      - projection_lags
      - queues
      - running_games
      - unrecorded_games
      - workers
    Day:
      type: object
      properties:
        date:
          type: string
          description: In UTC, such as `2026-01-31`.
        new_players:
          type: integer
          description: Those who signed up that day, and have not been deleted.
        players:
          type: integer
          description: How many different players had a seat in its games.
        games:
          type: integer
        games_by_variant:
          type: object
          description: Only the variants that were played.
          additionalProperties:
            type: integer
        forfeits:
          type: integer
          description: Of seats.
        median_wait_seconds:
          type: number
          description: From the opening of a quick match's or a room's table until its start.
          nullable: true
      required:
      - date
      - forfeits
      - games
      - games_by_variant
      - median_wait_seconds
      - new_players
      - players
      description: A game counts on the day on which it ended, unless it never started or has been voided.
    DayPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Day'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Companion:
      type: object
      properties:
        player_id:
          type: string
        name:
          type: string
          description: Null for a deleted player.
          nullable: true
        games:
          type: integer
          description: How many of the games they both sat in.
        wins:
          type: integer
          description: How many of those the player who was asked about won.
        as_partners:
          type: integer
          description: In how many they were on one side.
        wins_as_partners:
          type: integer
      required:
      - as_partners
      - games
      - name
      - player_id
      - wins
      - wins_as_partners
    CompanionPage:
      type: object
      properties:
        games:
          type: integer
          description: 'How many games were looked at: 200 at most.'
        items:
          type: array
          items:
            $ref: '#/components/schemas/Companion'
        next:
          type: string
          description: Always null.
          nullable: true
      required:
      - games
      - items
      - next
    NewReport:
      type: object
      properties:
        game_id:
          description: A game in which the caller has a seat.
          type: string
          minLength: 1
          maxLength: 100
        seat:
          description: Another player's, or a bot's.
          type: integer
          minimum: 0
        reason:
          description: What is wrong. One of `cheating`, `stalling`, `name`, `other`.
          type: string
          example: cheating
          x-extensible-enum:
          - cheating
          - stalling
          - name
          - other
      required:
      - game_id
      - reason
      - seat
      additionalProperties: false
    Report:
      type: object
      properties:
        id:
          type: string
        game_id:
          type: string
        seat:
          type: integer
        reason:
          type: string
          description: '`cheating`, `stalling`, `name` or `other`.'
          x-extensible-enum:
          - cheating
          - stalling
          - name
          - other
        reported_name:
          type: string
          description: 'With `name`: the player''s, as it was then.'
          nullable: true
        created_at:
          type: string
          format: date-time
        player_id:
          type: string
          description: Who was in the seat. Null for a bot.
          nullable: true
        player_name:
          type: string
          description: As it is now.
          nullable: true
        reporter_id:
          type: string
        reporter_name:
          type: string
          nullable: true
        status:
          type: string
          description: '`open` or `closed`.'
          x-extensible-enum:
          - open
          - closed
        closed_at:
          type: string
          format: date-time
          nullable: true
      required:
      - closed_at
      - created_at
      - game_id
      - id
      - player_id
      - player_name
      - reason
      - reported_name
      - reporter_id
      - reporter_name
      - seat
      - status
    ReportPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Report'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    ReportChange:
      type: object
      properties:
        status:
          description: A closed report can be opened again. One of `closed`, `open`.
          type: string
          example: closed
          x-extensible-enum:
          - closed
          - open
      required:
      - status
      additionalProperties: false
    BlockPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Block'
        next:
          type: string
          description: The `cursor` for the next page.
          nullable: true
      required:
      - items
      - next
    Health:
      type: object
      properties:
        status:
          type: string
          description: '`ok`.'
          x-extensible-enum:
          - ok
      required:
      - status
    Readiness:
      type: object
      properties:
        store:
          type: string
          description: '`ok`.'
          x-extensible-enum:
          - ok
        durable:
          type: boolean
          description: An answered move survives a crash or a failover of Redis.
        workers:
          type: integer
          description: How many are alive.
        database:
          type: string
          description: '`ok`, `down` or `off`, which means that there is none. One that cannot be written to is
            down. The server is ready in all three cases.'
          x-extensible-enum:
          - ok
          - down
          - 'off'
      required:
      - database
      - durable
      - store
      - workers
    WebhookData:
      type: object
      properties:
        player_ids:
          type: array
          description: Whom it concerns.
          items:
            type: string
        game_id:
          type: string
        version:
          type: integer
          description: The game's, when it happened or the turn began.
        deadline:
          type: string
          description: When the clock runs out, or when a waiting game will start.
          format: date-time
          nullable: true
        metadata:
          type: object
          description: What the operator has noted. Whoever can see the thing can read it.
          additionalProperties:
            type: string
        room:
          type: string
          nullable: true
        tournament_id:
          type: string
          nullable: true
        round:
          type: integer
          description: With `round.started` and `tournament.ended`.
        status:
          type: string
          description: 'With those two, the tournament''s: `playing`, `finished` or `abandoned`.'
          x-extensible-enum:
          - playing
          - finished
          - abandoned
        seat:
          type: integer
          description: With `turn.waiting`, `seat.offered`, `seat.left` and `player.reported`.
        reason:
          type: string
          description: 'With `seat.left`: as a seat''s `away`. With `player.reported`: the report''s.'
          x-extensible-enum:
          - left
          - timeout
          - deleted
          - removed
          - kicked
          - cheating
          - stalling
          - name
          - other
        rematch_of:
          type: string
          description: 'With `seat.offered`: the game of which this is the rematch.'
          nullable: true
        result:
          description: With `game.ended`. Its `number` and ratings are null. So is it, if the game is no longer
            stored.
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: object
            nullable: true
            enum:
            - null
        player_id:
          type: string
          description: With `player.deleted` and `player.reported`. Null for a bot.
          nullable: true
        report_id:
          type: string
          description: With `player.reported`.
        reporter_id:
          type: string
          description: With `player.reported`.
      required:
      - player_ids
      description: Each `game.`, `turn.` and `seat.` message has `game_id`, `version`, `deadline` and `metadata`.
    Webhook:
      type: object
      properties:
        type:
          type: string
          x-extensible-enum:
          - game.started
          - turn.started
          - game.ended
          - turn.waiting
          - seat.offered
          - seat.left
          - player.deleted
          - player.reported
          - round.started
          - tournament.ended
        timestamp:
          type: string
          description: When it happened.
          format: date-time
        data:
          $ref: '#/components/schemas/WebhookData'
      required:
      - data
      - timestamp
      - type
      description: What is POSTed to the operator's backend. Ignore types that you do not know.
    Notice:
      type: object
      properties:
        type:
          type: string
          description: '`presence`, `emote` or `rematch`.'
          x-extensible-enum:
          - presence
          - emote
          - rematch
        seats:
          type: array
          description: 'With `presence`: the seats whose players are present.'
          items:
            type: integer
        seat:
          type: integer
          description: 'With `emote` and `rematch`: whose it is.'
        emote:
          type: string
          description: 'With `emote`: its name.'
          x-extensible-enum:
          - hello
          - good_luck
          - well_played
          - thanks
          - youre_welcome
          - sorry
          - no_problem
          - be_right_back
          - im_back
          - take_your_time
          - good_game
          - goodbye
        game_id:
          type: string
          description: 'With `rematch`: the new game.'
      required:
      - type
      description: 'The `data` of a message with `event: notice`, on a game''s stream.'
    HomeMessage:
      type: object
      properties:
        type:
          type: string
          description: '`game`, `ready` or `gone`.'
          x-extensible-enum:
          - game
          - ready
          - gone
        game:
          description: 'With `game`: the game as it now stands.'
          allOf:
          - $ref: '#/components/schemas/Summary'
        game_id:
          type: string
          description: 'With `gone`: the game that is no longer the caller''s.'
      required:
      - type
      description: The `data` of a message on a player's own stream.
    SocketRequest:
      type: object
      properties:
        type:
          description: What is asked. One of `hello`, `follow`, `unfollow`, `follow_home`, `unfollow_home`, `move`,
            `ping`.
          type: string
          example: hello
          x-extensible-enum:
          - hello
          - follow
          - unfollow
          - follow_home
          - unfollow_home
          - move
          - ping
        id:
          description: The answer has the same. A whole number will do too.
          type: string
          maxLength: 100
        token:
          description: With `hello`. It may be left out where anonymous reading is on.
          type: string
          minLength: 1
          maxLength: 4096
        player_id:
          description: 'With `hello` and the operator''s key: the player to act as.'
          type: string
          minLength: 1
          maxLength: 200
        game_id:
          description: With `follow`, `unfollow` and `move`.
          type: string
          minLength: 1
          maxLength: 200
          x-extensible-enum:
          - follow
          - unfollow
        invite:
          description: The invite of a private game, for a caller who is not yet part of it.
          type: string
          minLength: 1
          maxLength: 200
        last_event_id:
          description: 'With `follow`: the `event_id` to go on from.'
          type: string
          minLength: 1
          maxLength: 100
        key:
          description: 'With `move`: the route''s `Idempotency-Key`, in ASCII.'
          type: string
          maxLength: 255
        move:
          $ref: '#/components/schemas/Move'
      required:
      - type
      additionalProperties: false
      description: 'What a client sends on `/v1/socket`: `type`, and the fields that go with it.'
    SocketMessage:
      type: object
      properties:
        type:
          type: string
          description: '`welcome`, `answer`, `event`, `view`, `notice`, `home`, `unfollowed` or `ping`.'
          x-extensible-enum:
          - welcome
          - answer
          - event
          - view
          - notice
          - home
          - unfollowed
          - ping
        player_id:
          type: string
          description: With `welcome`. Null for a caller who is no player.
          nullable: true
        now:
          type: string
          description: 'With `welcome`: the server''s time, by which deadlines fall.'
          format: date-time
        id:
          type: string
          description: 'With `answer`: the request''s, as it was sent. Null if it had none.'
          nullable: true
        status:
          type: integer
          description: 'With `answer`: what HTTP''s would be.'
        problem:
          description: With a refusal, and an `unfollowed` that has a cause.
          allOf:
          - $ref: '#/components/schemas/Problem'
        retry_after:
          type: integer
          description: 'With 429 and 503: the seconds to wait.'
        view:
          description: 'With the answer to `follow`: the table at `event_id`.'
          allOf:
          - $ref: '#/components/schemas/View'
        version:
          type: integer
          description: 'With the answer to `move`: the game''s, just after it.'
        replayed:
          type: boolean
          description: 'With the answer to `move`: an earlier request with its key made it.'
        game_id:
          type: string
          description: With `event`, `view`, `notice` and `unfollowed`.
          x-extensible-enum:
          - event
          - view
          - notice
        event_id:
          type: string
          description: With `event` and the answer to `follow`. Resume with the last.
        event:
          $ref: '#/components/schemas/Event'
        changes:
          type: object
          description: 'With `event` and `view`: the fields of the `View` that have changed.'
        notice:
          $ref: '#/components/schemas/Notice'
        message:
          description: With `home`.
          allOf:
          - $ref: '#/components/schemas/HomeMessage'
      required:
      - type
      description: What the server sends on `/v1/socket`. Ignore types that you do not know.
    PenaltyCardsItem:
      type: array
      items:
        type: string
    Hand:
      type: array
      items:
        type: string
    Deal:
      type: array
      items:
        $ref: '#/components/schemas/Hand'
    Deals:
      type: array
      items:
        $ref: '#/components/schemas/Deal'
  responses:
    Problem400:
      description: '`code` is `malformed_request`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: '`code` is `unauthenticated`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: '`code` is `forbidden` or `banned` or `not_seated`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem404:
      description: '`code` is `not_found`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem409:
      description: '`code` is `not_your_turn` or `stale_move` or `game_not_started` or `game_over` or `game_not_over`
        or `seat_unavailable` or `too_many_games` or `too_many_tokens` or `too_many_rooms` or `too_many_blocks`
        or `identity_in_use` or `history_changed` or `replay_not_done` or `no_database` or `too_soon` or `nothing_to_undo`
        or `challenge_over` or `tournament_over` or `tournament_full` or `already_entered` or `too_few_entrants`
        or `round_not_over`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: '`code` is `too_large`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: '`code` is `invalid_request` or `illegal_move` or `idempotency_key_reused`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem429:
      description: '`code` is `rate_limited`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: The seconds to wait before trying again.
          schema:
            type: string
    Problem503:
      description: '`code` is `unavailable`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: The seconds to wait before trying again.
          schema:
            type: string
  securitySchemes:
    token:
      type: http
      scheme: bearer
