// Plays one seat from the game's first event, and prints all that it learns as JSON Lines.

import { runInNewContext } from "node:vm";

const LIBRARY = new URL("../../../clients/javascript/src/index.js", import.meta.url);
const { url, gameId, plan, native, ...settings } = JSON.parse(process.argv[2]);
const report = (update) => console.log(JSON.stringify(update));

/** The library among no globals but the language's and these, which are as plain as React Native's. */
async function inReactNative() {
  const { buildSync } = await import("esbuild");
  const real = new WeakMap();
  class PlainAbortController {
    #inner = new AbortController();
    signal = { aborted: false };
    constructor() {
      const { signal } = this.#inner;
      for (const name of ["addEventListener", "removeEventListener"])
        this.signal[name] = signal[name].bind(signal);
      real.set(this.signal, signal);
    }
    abort() {
      this.signal.aborted = true;
      this.#inner.abort();
    }
  }
  async function wholeFetch(address, init) {
    const response = await fetch(address, { ...init, signal: real.get(init.signal) });
    const text = await response.text();
    return { ok: response.ok, status: response.status, headers: response.headers, text: async () => text };
  }
  const { outputFiles } = buildSync({
    entryPoints: [LIBRARY.pathname],
    bundle: true,
    write: false,
    globalName: "it",
  });
  const globals = { AbortController: PlainAbortController, fetch: wholeFetch, Request, WebSocket };
  return runInNewContext(`${outputFiles[0].text}; it`, { ...globals, setTimeout, clearTimeout });
}

function choose({ type, cards, bids, count }) {
  if (type === "blind") return { type, blind: false };
  if (type === "bid") return { type, bid: bids[1] };
  return type === "pass" ? { type, cards: cards.slice(0, count) } : { type, card: cards.at(-1) };
}

const { Tricklog } = await (native ? inReactNative() : import(LIBRARY));
const client = new Tricklog(url, { retryMs: 2, attempts: 50, ...settings });
const id = gameId ?? (await client.api.createGame({ body: plan })).id;

async function reportEventsTo({ version }) {
  const { items } = await client.api.listEvents({ game_id: id, limit: version });
  for (const event of items) report({ event });
}

const view = await client.api.getGame({ game_id: id, at: 1 });
await reportEventsTo(view);
const table = client.table(id, { view, pace: "instant", holdSummaries: false });
let inOrder = Promise.resolve();
let moves = Promise.resolve();
const stop = table.subscribe((now, before) => {
  inOrder = inOrder.then(async () => {
    if (now.resets !== before.resets) {
      report({ reset: true });
      await reportEventsTo(now.view);
    }
    for (const name of ["event", "view", "connection"])
      if (now[name] && now[name] !== before[name]) report({ [name]: now[name] });
    if (now.error) report({ refused: now.error.code });
  });
  if (now.error || now.view.status === "finished") stop();
  if (!now.legal) return;
  const move = choose(now.legal);
  const outcome = table.move(move).then(
    (made) => made && { made: move },
    (error) => {
      if (!["stale_move", "game_over", "history_changed"].includes(error.code)) throw error;
      return { stale: move };
    },
  );
  // A move's event may come, and the next move be made, before its answer does.
  moves = moves.then(async () => (await outcome) && report(await outcome));
});
