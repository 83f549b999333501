// A tournament's store, against the server at the first URL. The second reaches it through a bad network.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Tricklog } from "../../../clients/javascript/src/index.js";

const [url, badUrl] = process.argv.slice(2);

async function signUp(address = url, settings = {}) {
  const { id, token } = await new Tricklog(url).api.createPlayer({ body: { name: "Ann" } });
  return Object.assign(new Tricklog(address, { token, retryMs: 2, ...settings }), { id });
}

/** A tournament of two rounds that `player` and three others have entered, and how to start its next round. */
async function entered(player) {
  const { api } = await signUp();
  const body = { title: "Friday night", variant: "whist", rounds: 2, deals: 1 };
  const tournament_id = (await api.createTournament({ body })).id;
  for (const each of [player, await signUp(), await signUp(), await signUp()])
    await each.api.enterTournament({ tournament_id });
  return [tournament_id, () => api.startRound({ tournament_id, body: { force: true } })];
}

/** The store stays subscribed to until the test ends. */
const until = (t, store, condition) =>
  new Promise((resolve) => {
    const look = () => condition(store.getSnapshot()) && resolve(store.getSnapshot());
    t.after(store.subscribe(look));
    look();
  });

describe("a tournament", { concurrency: true, timeout: 90_000 }, () => {
  test("gives each table and the last standings on a bad network", async (t) => {
    const ann = await signUp(badUrl, { WebSocket: null });
    const [id, next] = await entered(ann);
    const store = ann.tournament(id);
    assert.equal(store, ann.tournament(id));
    await until(t, store, ({ standings }) => standings?.items.length === 4);
    for (const round of [1, 2]) {
      await next();
      const now = await until(t, store, ({ tournament }) => tournament.round === round && tournament.game_id);
      const { you } = await ann.api.getRound({ tournament_id: id, round });
      assert.deepEqual([now.tournament.game_id, now.standings.rounds_scored], [you.id, round - 1]);
    }
    await next();
    const { tournament, standings, error } = await until(t, store, (now) => now.connection === "closed");
    assert.deepEqual([tournament.status, tournament.game_id, error], ["finished", null, null]);
    assert.deepEqual([standings.rounds_scored, standings.you.player_id], [2, ann.id]);
  });

  test("leaves the home screen followed when it is put away", async (t) => {
    const ann = await signUp();
    const [id, next] = await entered(ann);
    await until(t, ann.home, ({ connection }) => connection === "socket");
    await new Promise((resolve) => {
      const stop = ann.tournament(id).subscribe(({ tournament }) => tournament && resolve(stop()));
    });
    await next();
    await until(t, ann.home, ({ games }) => games.length);
  });

  test("needs no token, forgets the last player, and says that an id is unknown", async (t) => {
    const ann = await signUp();
    const store = ann.tournament((await entered(ann))[0]);
    await until(t, store, ({ standings }) => standings?.you);
    ann.token = null;
    assert.equal(store.getSnapshot().standings, null);
    const { tournament, standings } = await until(t, store, ({ standings }) => standings);
    assert.deepEqual([tournament.entry, standings.you, standings.items.length], [null, null, 4]);
    const { error } = await until(t, ann.tournament("no/such"), ({ error }) => error);
    assert.equal(error.code, "not_found");
  });
});

test("a new table comes by the socket, and other news by refresh, with no poll", { timeout: 30_000 }, async (t) => {
  const ann = await signUp();
  const [id, next] = await entered(ann);
  const { setTimeout } = globalThis;
  t.mock.method(globalThis, "setTimeout", (work, ms, ...rest) =>
    setTimeout(work, ms === 3000 ? 1e6 : ms, ...rest),
  );
  await until(t, ann.tournament(id), ({ tournament }) => tournament);
  await (await signUp()).api.enterTournament({ tournament_id: id });
  ann.tournament(id).refresh();
  await until(t, ann.tournament(id), ({ tournament }) => tournament.players === 5);
  await next();
  await until(t, ann.tournament(id), ({ tournament }) => tournament.game_id);
});
