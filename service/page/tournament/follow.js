// Keeping a tournament up to date, for as long as it can change and somebody is looking.

import { get } from "../api/client.js";
import { forEachPlayer } from "../api/player.js";
import { every } from "../time.js";
import { h, redraw } from "../ui/dom.js";
import { complain } from "../ui/notice.js";
import { styleSheet } from "../ui/style_sheet.js";
import { hasEnded } from "../words/names.js";

await styleSheet("/page/style/tournament.css");

const REFRESH_MS = 5000;
/** In a large field each entrant asks less often. They hear of their table at once all the same. */
const PLAYERS_A_TICK = 200;
const KEPT_MS = 60_000;

/**
 * Calls `onNews({ tournament, latest, read })` now and every few seconds, where `latest` is the round that
 * started last. `read(name, load, isLive)` gives what `load` does. Unless it is live, that is asked again only
 * when the tournament changes, or after a minute, since a game may be voided or a player renamed.
 *
 * Gives `refresh`, and a line that says when the connection is lost.
 */
export function follow(id, signal, onNews) {
  const offline = h("p.quiet.lost", { role: "status" });
  const ask = (rest, query) => get(`/tournaments/${id}${rest}`, query, { signal, attempts: 1 });
  const kept = new Map();
  let [asked, isBusy, isSettled] = [0, false, false];
  let [ticks, ticksBetween] = [0, 1];

  async function load(isLatest) {
    const tournament = await ask("");
    ticksBetween = tournament.entry ? Math.ceil(tournament.players / PLAYERS_A_TICK) || 1 : 1;
    const state = JSON.stringify(tournament);
    async function read(name, loadIt, isLive = false) {
      let old = kept.get(name);
      if (isLive || old?.state !== state || Date.now() - old.at > KEPT_MS)
        kept.set(name, (old = { state, at: Date.now(), value: await loadIt(ask) }));
      if (!isLatest()) throw new DOMException("A later request has been made.", "AbortError");
      return old.value;
    }
    const { round, in_play: inPlay } = tournament;
    const latest = await read("latest", () => (round ? ask(`/rounds/${round}`, { limit: 1 }) : null), inPlay);
    await onNews({ tournament, latest, read });
    return hasEnded(tournament) && !inPlay;
  }

  async function refresh() {
    const turn = ++asked;
    let failure = null;
    isBusy = true;
    const ended = await load(() => turn === asked).catch((error) => void (failure = error));
    if (turn !== asked) return;
    const isLost = Boolean(failure?.mayPass);
    [isBusy, isSettled] = [false, ended ?? !isLost];
    redraw(offline, isLost, () => isLost && "Connection lost. Trying again…");
    if (failure && !isLost) complain(failure);
  }

  const poll = () => document.hidden || isBusy || isSettled || refresh();
  forEachPlayer(signal, refresh);
  every(REFRESH_MS, signal, () => ++ticks % ticksBetween || poll());
  document.addEventListener("visibilitychange", poll, { signal });
  addEventListener("online", poll, { signal });
  return { refresh, offline };
}
