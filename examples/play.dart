// Plays one deal against the server's bots over the socket, and tells it as it goes. It knows no rule of any game.
// `package:openapi` is the client that OpenAPI Generator makes: see docs/generated-clients.md.
//
//   dart run play.dart http://127.0.0.1:8000 [VARIANT]

import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'package:openapi/api.dart';

Future<void> main(List<String> arguments) async {
  if (arguments.isEmpty) {
    stderr.writeln('Usage: dart run play.dart URL [VARIANT]');
    exit(2);
  }
  final url = arguments[0], variant = arguments.length > 1 ? arguments[1] : 'spades';
  try {
    final me = (await PlayersApi(ApiClient(basePath: url)).createPlayer(NewPlayer(name: 'Ann')))!;
    final client = ApiClient(basePath: url, authentication: HttpBearerAuth()..accessToken = me.token);
    final game = (await GamesApi(client).createGame(NewGame(variant: variant, options: Options(deals: 1))))!;
    await SocketTable(url, me.token!, game.id!, tell).play();
  } on ApiException catch (error) {
    stderr.writeln(error.message);
    exit(1);
  }
}

// An app draws the view here.
void tell(View view, Event? event) {
  if (event?.type == 'call_made') print('Seat ${event!.seat} calls ${event.call}.');
  if (event?.type == 'card_played') print('Seat ${event!.seat} plays ${event.card}.');
  if (event?.type == 'game_finished') print('Final scores: ${view.scores.join(', ')}.');
}

// An app asks its player here.
Move choose(Legal legal) => switch (legal.type) {
  'blind' => Move(type: 'blind', blind: false),
  'bid' => Move(type: 'bid', bid: legal.bids.first),
  'call' => Move(type: 'call', call: legal.calls.first.call),
  'pass' || 'discard' => Move(type: legal.type, cards: legal.cards.sublist(0, legal.count)),
  _ => Move(type: legal.type, card: legal.cards.first),
};

class SocketTable {
  SocketTable(this.url, this.token, this.gameId, this.draw);

  final String url, token, gameId;
  final void Function(View view, Event? event) draw;

  // These two outlive a connection, so that no event is missed and no move is made twice.
  String? _eventId;
  SocketRequest? _unanswered;
  int _failures = 0;

  /// Draws each event once, until the game ends. A refusal that waiting cannot mend is an [ApiException].
  Future<void> play() async {
    while (true) {
      var wait = Duration.zero;
      try {
        final socket = await WebSocket.connect(
          '${url.replaceFirst('http', 'ws')}/v1/socket',
        ).timeout(const Duration(seconds: 10));
        final view = await _playOn(socket).whenComplete(() => unawaited(socket.close()));
        if (_hasEnded(view)) return;
      } on Exception catch (error) {
        if (error is! IOException && error is! TimeoutException && error is! _Later) rethrow;
        if (error is _Later) wait = Duration(seconds: error.seconds);
        stderr.writeln('Trying again: $error');
      }
      await Future<void>.delayed(wait + Duration(milliseconds: Random().nextInt(250 << min(_failures++, 6))));
    }
  }

  bool _hasEnded(View? view) => view?.status == 'finished' || view?.status == 'abandoned';

  /// The view as it was when the connection closed.
  Future<View?> _playOn(WebSocket socket) async {
    void send(SocketRequest request) => socket.add(jsonEncode(request));
    send(SocketRequest(type: 'hello', token: token));
    send(SocketRequest(type: 'follow', id: 'follow', gameId: gameId, lastEventId: _eventId));

    View? view;
    var awaited = 0; // Until the view has this version, it may still offer a move that has been made.
    await for (final text in socket.timeout(const Duration(seconds: 40))) {
      final message = SocketMessage.fromJson(jsonDecode(text as String))!;
      if (message.problem case final problem?) _heed(problem, message);
      _eventId = message.eventId ?? _eventId;

      if (message.id == 'follow') {
        _failures = 0;
        draw(view = message.view!, null);
        if (_unanswered case final move?) send(move);
      } else if (message.id == 'move') {
        awaited = message.version ?? _unanswered!.move!.seenVersion! + 1;
        _unanswered = null;
      } else if (message.changes case final Map changes) {
        draw(view = View.fromJson({...jsonDecode(jsonEncode(view)) as Map, ...changes})!, message.event);
      }

      if (view == null) continue;
      // An app would stay, to hear of a rematch.
      if (_hasEnded(view)) unawaited(socket.close(WebSocketStatus.normalClosure));
      if (view.legal case final legal? when _unanswered == null && view.version >= awaited) {
        final key = base64Url.encode([for (var i = 0; i < 12; i++) Random.secure().nextInt(256)]);
        final move = choose(legal)..seenVersion = view.version;
        send(_unanswered = SocketRequest(type: 'move', id: 'move', gameId: gameId, key: key, move: move));
      }
    }
    return view;
  }

  /// Returns only for a move that came too late. The events that overtook it say what to do next.
  void _heed(Problem problem, SocketMessage message) {
    if (problem.code == 'history_changed') {
      _eventId = _unanswered = null;
      throw _Later(problem.detail, 0);
    }
    if (problem.status == 429 || problem.status >= 500) throw _Later(problem.detail, message.retryAfter ?? 1);
    if (message.id != 'move' || problem.status != 409) throw ApiException(problem.status, problem.detail);
  }
}

class _Later implements Exception {
  _Later(this.reason, this.seconds);

  final String reason;
  final int seconds;

  @override
  String toString() => reason;
}
