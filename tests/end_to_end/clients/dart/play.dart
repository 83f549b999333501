// Uses the generated Dart client as an app would. It holds the example too, so that the tests compile only once.

import 'dart:convert';
import 'dart:io';

import 'package:openapi/api.dart';

import '../../../../examples/play.dart' as example;

Future<void> main(List<String> arguments) async {
  if (arguments[0] == 'example') return example.main(arguments.sublist(1));
  final said = switch (arguments) {
    ['play', final url] => await play(url),
    ['read', final path] => read(path),
    ['table', final url, final token, final gameId] => await drawn(url, token, gameId),
    _ => throw ArgumentError(arguments),
  };
  stdout.add(utf8.encode(jsonEncode(said)));
  await stdout.flush();
  exit(0); // A socket that was given up on would keep it alive for five seconds more.
}

Future<List<Object>> drawn(String url, String token, String gameId) async {
  final frames = <Object>[];
  await example.SocketTable(url, token, gameId, (view, event) => frames.add({'view': view, 'event': event})).play();
  return frames;
}

List<dynamic> read(String path) => [
      for (final [schema, body] in jsonDecode(File(path).readAsStringSync())) ApiClient.fromJson(body, schema),
    ];

Future<Map<String, Object?>> play(String url) async {
  final ann = await PlayersApi(ApiClient(basePath: url)).createPlayer(NewPlayer(name: 'Zoë'));
  final client = ApiClient(basePath: url, authentication: HttpBearerAuth()..accessToken = ann!.token);
  final games = GamesApi(client), replays = ReplaysApi(client);

  Future<View> played(NewGame plan) async {
    var view = (await games.createGame(plan))!;
    while (view.status == 'playing') {
      final legal = view.legal;
      view = (legal == null
          ? await games.getGame(view.id!, after: view.version, wait: 30)
          : await games.makeMove(view.id!, example.choose(legal), idempotencyKey: 'move-${view.version}'))!;
    }
    return view;
  }

  final spades = await played(NewGame(variant: 'spades', options: Options(deals: 1), setup: Setup()));
  final log = (await replays.getLog(spades.id!))!;
  final hands = log.events.firstWhere((event) => event.type == 'deal_started').hands;
  final hearts = await played(NewGame(variant: 'hearts', options: Options(deals: 1), setup: Setup(deals: [hands])));

  Future<bool?> isValid(NewReplay wanted) async {
    var replay = (await replays.createReplay(wanted))!;
    while (replay.valid == null && replay.status != 'failed') {
      replay = (await replays.getReplay(replay.id, wait: 30))!;
    }
    return replay.valid;
  }

  return {
    'name': spades.seats[0].name,
    'statuses': [spades.status, hearts.status],
    'practice': [spades.practice, hearts.practice],
    'valid': [
      await isValid(NewReplay(gameId: hearts.id)),
      await isValid(NewReplay(log: Map<String, Object>.from(log.toJson()))),
    ],
  };
}
