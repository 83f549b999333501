// What the library promises an app, against the server whose URL is given.

import assert from "node:assert/strict";
import { once } from "node:events";
import { afterEach, describe, mock, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { Problem, Tricklog } from "../../../clients/javascript/src/index.js";

const url = process.argv[2];
const { api: anyone } = new Tricklog(url);
const FIRST_TO_BID = { variant: "spades", setup: { dealer: 3 } };
const WAITING = { variant: "spades", seats: ["me", "open", "open", "open"].map((kind) => ({ kind })) };
const BID = { type: "bid", bid: 3 };

const stops = [];
afterEach(() => {
  for (const stop of stops.splice(0)) stop();
  mock.restoreAll();
});

/** A client whose `sockets` are kept, and whose `api` is also to be had as `other`, on another device. */
async function signUp(settings = {}) {
  const { id, token } = await anyone.createPlayer({ body: { name: "Ann" } });
  const sockets = [];
  class Kept extends WebSocket {
    constructor(address) {
      sockets.push(super(address));
    }
  }
  const client = new Tricklog(url, { token, retryMs: 2, WebSocket: Kept, ...settings });
  return { id, client, sockets, other: new Tricklog(url, { token }).api };
}

async function eventually(condition) {
  for (const end = Date.now() + 30_000; !(await condition()); await delay(5))
    assert(Date.now() < end, `Never: ${condition}`);
}

/** The store stays subscribed to until the test ends. */
async function until(store, condition) {
  stops.push(store.subscribe(() => {}));
  await eventually(() => condition(store.getSnapshot()));
  return store.getSnapshot();
}

async function atTurn(settings, options = { pace: "instant" }, body = FIRST_TO_BID) {
  const player = await signUp(settings);
  const game_id = (await player.other.createGame({ body })).id;
  const table = player.client.table(game_id, options);
  await until(table, ({ legal, connection }) => legal && connection !== "connecting");
  return { ...player, game_id, table };
}

const first = ({ type, bids, cards }) => (type === "bid" ? { type, bid: bids[0] } : { type, card: cards[0] });

for (const [way, settings] of Object.entries({ socket: {}, polling: { WebSocket: null } })) {
  describe(`by ${way}`, () => {
    test("each event comes with the server's view just after it", async () => {
      const { table, other, game_id } = await atTurn(settings);
      const views = [];
      stops.push(table.subscribe(({ view, event }, before) => event !== before.event && views.push(view)));
      await table.move(BID);
      assert.equal((await until(table, ({ legal }) => legal)).connection, way);
      assert.deepEqual(
        views.map(({ version }) => version),
        [4, 5, 6, 7],
      );
      for (const view of views) assert.deepEqual(view, await other.getGame({ game_id, at: view.version }));
    });

    test("a dealer's call and discard wait until they are shown, and trumps come after a pause", async () => {
      const people = await Promise.all([0, 1, 2, 3].map(() => signUp(settings)));
      const body = { ...WAITING, variant: "euchre", setup: { dealer: 0 } };
      const { id: game_id, invite } = await people[0].other.createGame({ body });
      for (const { other } of people.slice(1)) await other.takeSeat({ game_id, body: { invite } });
      for (const { other } of people.slice(1))
        await other.makeMove({ game_id, body: { type: "call", call: "pass" } });
      const table = people[0].client.table(game_id, { pace: 0.2 });
      const { call } = (await until(table, ({ legal }) => legal)).legal.calls[1];
      const pauses = new Set();
      stops.push(table.subscribe(({ next }) => next && pauses.add(next.event.type)));

      const taps = [table.call(call), table.call("pass")];
      assert.deepEqual(table.getSnapshot().waiting.move, { type: "call", call });
      assert.deepEqual(await Promise.all(taps), [true, false]);
      const cards = (await until(table, ({ legal }) => legal)).legal.cards.slice(0, 1);
      assert.equal(await table.discard(cards), true);
      const { view } = await until(table, ({ waiting }) => !waiting);
      assert.deepEqual([view.maker, view.taken_by, view.discarded], [0, 0, cards]);
      assert.deepEqual([...pauses], ["trump_chosen"]);
    });

    test("a double tap is one move, and a move from an old view is refused", async () => {
      const { table } = await atTurn(settings);
      const { view } = table.getSnapshot();
      const taps = [table.move(BID), table.move(BID)];
      assert.deepEqual(table.getSnapshot().waiting, { move: BID, accepted: false });
      assert.deepEqual(await Promise.all(taps), [true, false]);
      const { legal, waiting } = await until(table, ({ legal }) => legal);
      assert.equal(waiting, null);
      await assert.rejects(table.play(legal.cards[0], view), { code: "stale_move" });
      assert.equal(await table.play(legal.cards[0]), true);
    });

    test("a summary is held, across a reconnect too, until the app goes on", async () => {
      const body = { variant: "oh_hell", options: { hand_size: 2 }, setup: { dealer: 3 } };
      const { table, client } = await atTurn(settings, { pace: "instant" }, body);
      const stop = table.subscribe(({ legal }) => legal && table.move(first(legal)));
      await table.move(first(table.getSnapshot().legal));
      const held = await until(table, ({ summary, latest }) => summary && latest.legal);
      stop();
      await client.pause();
      client.resume();
      const after = await until(table, ({ connection }) => connection === way);
      assert.deepEqual([after.summary, after.view, after.legal], [held.summary, held.view, null]);
      assert.equal(after.view.version, after.summary.seq);
      table.goOn();
      assert.equal((await until(table, ({ legal }) => legal)).view.deal, 2);
    });

    test("a paused player is absent at once, and catches up on return", async () => {
      const { table, client, other, game_id, sockets } = await atTurn(settings);
      const present = async () => (await other.getPresence({ game_id })).seats.length;
      await eventually(present);
      const sent = mock.method(globalThis, "fetch");
      const closed = sockets.map((socket) => once(socket, "close"));
      await client.pause();
      // Either of these ends presence with no wait, as the server's own tests hold.
      if (way === "socket") assert.equal((await closed[0])[0].code, 1000);
      else assert(sent.mock.calls.some((call) => call.arguments[1].method === "DELETE"));
      await eventually(async () => !(await present()));
      await other.makeMove({ game_id, body: BID });
      assert.deepEqual([table.getSnapshot().connection, table.getSnapshot().view.version], ["paused", 3]);
      client.resume();
      await until(table, ({ legal }) => legal?.type === "play");
      await eventually(present);
    });

    test("one renewal serves every caller and table", async () => {
      const renewToken = mock.fn(async () => (await player.other.createToken()).token);
      const player = await atTurn({ ...settings, renewToken });
      const { client, other, table } = player;
      const { id, token } = await other.createToken();
      client.token = token;
      await until(table, ({ connection }) => connection === way);
      await other.revokeToken({ token_id: id });
      await Promise.all([client.api.getMe(), client.api.listGames(), table.move(BID)]);
      await until(table, ({ legal, connection }) => legal?.type === "play" && connection === way);
      assert.equal(renewToken.mock.callCount(), 1);
    });

    test("a table outlasts a renewal that fails, and each new token's expiry", async () => {
      const renewToken = mock.fn(async () => {
        if (!renewToken.mock.callCount()) throw new TypeError("fetch failed");
        const life = renewToken.mock.callCount() < 2 ? { expires_in_seconds: 3 } : {};
        return (await player.other.createToken({ body: life })).token;
      });
      const player = await atTurn({ ...settings, renewToken });
      player.client.token = "no longer good";
      await eventually(() => renewToken.mock.callCount() === 3);
      await until(player.table, ({ legal }) => legal);
      assert.equal(await player.table.move(BID), true);
    });

    test("signing out takes the hand away, and a game that may not be seen is an error", async () => {
      const { table, client, other, game_id } = await atTurn(settings);
      await until(client.home, ({ games }) => games?.length);
      client.token = null;
      const { view: shown, latest } = table.getSnapshot();
      assert.deepEqual([shown, latest, client.home.getSnapshot().games], [null, null, null]);
      assert.equal((await until(table, ({ error }) => error)).error.code, "not_found");
      assert.equal(table.getSnapshot().legal, null);
      client.table(game_id, { invite: (await other.getGame({ game_id })).invite });
      client.resume();
      const { view, error } = await until(table, ({ view }) => view?.you === null);
      assert.deepEqual([view.hand, error], [[], null]);
    });

    test("the home screen has a seat that is kept for the player", async () => {
      const [ann, ben] = [await signUp(settings), await signUp()];
      const offer = await ben.other.quickMatch({
        body: { variant: "spades", pool: ben.id, partner_id: ann.id },
      });
      const { games, connection } = await until(ann.client.home, ({ games }) => games);
      assert.deepEqual([games.map(({ id }) => id), connection], [[offer.id], way]);
    });
  });
}

test("all tables and the home screen share a socket, which StrictMode does not disturb", async () => {
  const { client, other, sockets } = await signUp();
  const games = await Promise.all(Array.from({ length: 8 }, () => other.createGame({ body: WAITING })));
  for (const store of [client.home, ...games.map(({ id }) => client.table(id))]) {
    const stop = store.subscribe(() => {});
    await eventually(() => store.getSnapshot().connection === "socket");
    const snapshot = store.getSnapshot();
    stop();
    stops.push(store.subscribe(() => {}));
    await null;
    assert.equal(store.getSnapshot(), snapshot);
  }
  assert.equal(client.table(games[0].id), client.table(games[0].id));
  assert.equal(sockets.length, 1);
  for (const stop of stops.splice(0)) stop();
  await eventually(() => sockets[0].readyState === WebSocket.CLOSED);
});

test("no more than four long polls are held at once", async () => {
  const { client, other } = await signUp({ WebSocket: null });
  const games = await Promise.all(Array.from({ length: 6 }, () => other.createGame({ body: WAITING })));
  const sent = mock.method(globalThis, "fetch");
  const count = (wait) => sent.mock.calls.filter((call) => call.arguments[0].endsWith(`wait=${wait}`)).length;
  for (const { id } of games) await until(client.table(id), ({ connection }) => connection === "polling");
  await eventually(() => count(0.1) >= 2);
  assert.equal(count(25), 4);
});

test("a socket that says nothing is replaced", async () => {
  const { table, sockets, other, game_id } = await atTurn({ silenceMs: 500 });
  sockets.at(-1).onmessage = null;
  await other.makeMove({ game_id, body: BID });
  await until(table, ({ legal }) => legal?.type === "play");
  await eventually(() => sockets.length > 1);
});

test("the pace holds back the others' moves but not the player's own, until skip()", async () => {
  const { table } = await atTurn({}, { pace: 1000 });
  await table.move(BID);
  const { view, next, legal } = await until(table, ({ latest }) => latest.legal?.type === "play");
  assert.deepEqual([view.version, next.event.seq, legal], [4, 5, null]);
  table.skip();
  assert.equal(table.getSnapshot().legal.type, "play");
});

test("notices come, after the end too", async () => {
  const { client, other } = await signUp();
  const game_id = (await other.createGame({ body: WAITING })).id;
  const table = client.table(game_id);
  assert.deepEqual((await until(table, ({ present }) => present)).present, [0]);
  await other.callOffGame({ game_id });
  await other.sendEmote({ game_id, body: { emote: "sorry" } });
  assert.deepEqual((await until(table, ({ notice }) => notice)).notice, {
    type: "emote",
    seat: 0,
    emote: "sorry",
  });
});

test("a move that is given up says so, and the turn is offered again", async () => {
  const { table } = await atTurn({ WebSocket: null, retryMs: 0.1 });
  const sent = mock.method(globalThis, "fetch", () =>
    Promise.reject(new TypeError("Network request failed")),
  );
  await assert.rejects(table.move(BID), { code: "unreachable" });
  const moves = sent.mock.calls.map((call) => call.arguments[1]).filter(({ method }) => method === "POST");
  assert.deepEqual(
    [moves.length, new Set(moves.map(({ headers }) => headers["Idempotency-Key"])).size],
    [12, 1],
  );
  assert.deepEqual([table.getSnapshot().waiting, table.getSnapshot().legal.type], [null, "bid"]);
});

test("a move that keeps waiting outlasts an outage under the app's key, but not a fault of the server", async () => {
  const { table } = await atTurn({ WebSocket: null, retryMs: 0.1 });
  const [real, keys] = [fetch, []];
  let status = 500;
  mock.method(globalThis, "fetch", async (address, init) =>
    init.method === "POST" && keys.push(init.headers["Idempotency-Key"]) < 40
      ? new Response("", { status })
      : real(address, init),
  );
  const move = () => table.move(BID, undefined, { key: "mine", keepWaiting: true });
  await assert.rejects(move(), { status });
  status = 503;
  assert.deepEqual([await move(), keys], [true, Array(40).fill("mine")]);
});

test("a programmer's mistake is thrown, and nothing is sent", async () => {
  const sent = mock.method(globalThis, "fetch");
  const client = new Tricklog(url);
  await assert.rejects(client.api.getGame({}), /getGame needs game_id/);
  await assert.rejects(client.api.getMe({}, { token: "a\nb" }), TypeError);
  await assert.rejects(client.api.getMe({ body: {} }), TypeError);
  await assert.rejects(client.api.createGame({ body: { deals: 1n } }), TypeError);
  await assert.rejects(client.table("a").move("QS"), TypeError);
  assert.throws(() => client.table("a", { pace: "fast" }), /slow, calm, quick, instant/);
  await assert.rejects(client.table("a").play("QS", 12), /the view that the player chose from/);
  assert.throws(() => client.table("a", { holdSummary: false }), /holdSummary is no option/);
  assert.throws(() => new Tricklog(url, "a token"), /such as { token }/);
  assert.throws(() => new Tricklog(url, { tokn: "a" }), /tokn is no setting/);
  assert.equal(sent.mock.callCount(), 0);
});

test("a listener's mistake is thrown as uncaught, and the table goes on", async () => {
  const { table } = await atTurn();
  const thrown = new Promise((resolve) => process.setUncaughtExceptionCaptureCallback(resolve));
  const stop = table.subscribe(() => (stop(), null.view));
  await table.move(BID);
  assert((await thrown) instanceof TypeError);
  process.setUncaughtExceptionCaptureCallback(null);
  await until(table, ({ legal }) => legal?.type === "play");
});

test("a renewal that fails, or gives a bad token, is not tried for ever", async () => {
  const broken = new Tricklog(url, { token: "old", retryMs: 2, renewToken: () => null.token });
  await assert.rejects(broken.api.getMe(), TypeError);
  assert((await until(broken.home, ({ error }) => error)).error instanceof TypeError);
  const renewToken = mock.fn(() => "no better");
  const { error } = await until(new Tricklog(url, { token: "old", renewToken }).home, ({ error }) => error);
  assert.deepEqual(
    [error instanceof Problem, error.code, renewToken.mock.callCount()],
    [true, "unauthenticated", 1],
  );
});

test("a file goes as it is, and a stream is handed over unread", async () => {
  const { other } = await signUp();
  const body = {
    variant: "oh_hell",
    options: { hand_size: 1, deals: 1 },
    seats: Array(4).fill({ kind: "bot" }),
  };
  const game_id = (await other.createGame({ body })).id;
  assert.match(await (await other.streamEvents({ game_id })).text(), /game_finished/);
  const log = JSON.stringify(await other.getLog({ game_id }));
  for (const body of [log, new Blob([log]), new TextEncoder().encode(log)]) {
    const replay_id = (await other.createReplayOfFile({ body })).id;
    assert.equal((await other.getReplay({ replay_id, wait: 30 })).status, "done");
  }
});
