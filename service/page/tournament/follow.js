// Drawing a tournament each time that the library's store has read it.

import { client, get, noted, watch } from "../api/client.js";
import { forEachPlayer } from "../api/player.js";
import { h, redraw } from "../ui/dom.js";
import { complain } from "../ui/notice.js";
import { styleSheet } from "../ui/style_sheet.js";

await styleSheet("/page/style/tournament.css");

const RETRY_MS = 5000;
const KEPT_MS = 60_000;

/**
 * Calls `onNews({ tournament, standings, latest, read })`, one call at a time. `latest` is the round that
 * started last. `read(name, load, isLive)` gives what `load` does. Unless it is live, that is asked again only
 * when the tournament changes, or after a minute, since a game may be voided or a player renamed.
 *
 * Gives the store's `refresh`, `draw` to call `onNews` again, and a line that says when the connection is lost.
 */
export function follow(id, signal, onNews) {
  const store = client().tournament(id);
  const offline = h("p.quiet.lost", { role: "status" });
  const ask = (rest, query) => get(`/tournaments/${id}${rest}`, query, { signal, attempts: 1 });
  const kept = new Map();
  let [last, next, timer] = [Promise.resolve(), null, null];

  async function load() {
    next = null;
    const { tournament, standings } = store.getSnapshot();
    if (!tournament || document.hidden || signal.aborted) return;
    async function read(name, loadIt, isLive = false) {
      const old = kept.get(name);
      if (isLive || old?.tournament !== tournament || Date.now() - old.at > KEPT_MS)
        kept.set(name, { tournament, at: Date.now(), value: await loadIt(ask) });
      return kept.get(name).value;
    }
    const { round, in_play: inPlay } = tournament;
    const latest = await read("latest", () => (round ? ask(`/rounds/${round}`, { limit: 1 }) : null), inPlay);
    await onNews({ tournament, standings, latest, read });
  }
  function retry(error) {
    clearTimeout(timer);
    if (error.mayPass) timer = setTimeout(draw, RETRY_MS);
    else complain(error);
  }
  const draw = () => (last = next ??= last.then(load).catch(retry));

  watch(store, signal, ({ connection, error }, before) => {
    redraw(offline, connection, () => connection === "offline" && "Connection lost. Trying again…");
    if (!error) draw();
    else if (error !== before.error) complain(noted(error));
  });
  forEachPlayer(signal, client); // Which gives the library the new player's token.
  for (const act of [store.refresh, draw]) document.addEventListener("visibilitychange", act, { signal });
  draw();
  return { refresh: store.refresh, draw, offline };
}
