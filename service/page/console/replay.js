// @ts-check
// The page's replay viewer, under the server's verdict on the game.

import { link } from "../addresses.js";
import { framesOf, whenDone } from "../api/replays.js";
import { findings } from "../replay/verdict.js";
import { viewer } from "../replay/viewer.js";
import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { hasEnded } from "../words/names.js";
import { loaded, page } from "./layout.js";
import { whyNoReplay } from "./sealed.js";
import { api, client } from "./session.js";

/** @import { Schemas, View } from "../tricklog/index.js" */

/** @type {(path: string, query: Record<string, unknown>, more: object) => Promise<unknown>} */
const read = (path, query, more) => client.request("GET", `/v1${path}`, { query, ...more });

/**
 * @param {Schemas["NewReplay"]} body
 * @param {AbortSignal} signal
 * @param {(share: number) => void} [onProgress]
 */
async function replayed(body, signal, onProgress) {
  const { id } = await api.createReplay({ body });
  try {
    return await whenDone(id, signal, onProgress, read);
  } finally {
    // A key may have only so many unfinished replays. One that cannot be deleted runs to its end.
    if (signal.aborted) api.deleteReplay({ replay_id: id }).catch(() => {});
  }
}

/** @type {(game: View, presetDeals: unknown, signal: AbortSignal) => Promise<HTMLElement>} */
async function verdict(game, presetDeals, signal) {
  const checked = await replayed({ game_id: String(game.id) }, signal);
  const unverified = hasEnded(game)
    ? " Its seed is not published, so the shuffle cannot be checked."
    : " The replay stops short of the deal in play, and the shuffle can be checked once the game ends.";
  const words = findings(checked, presetDeals) + (checked.shuffle_verified === null ? unverified : "");
  return h(checked.valid && checked.shuffle_verified !== false ? "p" : "p.refusal", words);
}

/** @type {import("./layout.js").Screen} */
export async function replayScreen(place) {
  const { id, signal } = place;
  const game = await api.getGame({ game_id: id || "none" }, { signal });
  const why = await whyNoReplay(game, signal);
  const frames = why ? [] : await framesOf(`/games/${game.id}`, { signal, read });
  const back = h(
    "a.button.tool",
    { href: link("game", id), "aria-label": "Game" },
    icon("home"),
    h("span", "Game"),
  );
  if (!frames.at(-1)?.view.deal) {
    const words = why ?? "This game’s first deal went on in a new game when a move was taken back.";
    return page("Nothing to replay", h("div.box.stack", h("p", words), h("div", back)));
  }
  // A log does not know that its game was voided.
  for (const { view } of frames) view.voided = game.voided;
  const source = {
    addressOf: (/** @type {number} */ at) => link("replay", id, { at }),
    analyse: (/** @type {(share: number) => void} */ onProgress) =>
      replayed({ game_id: id, analyse: true }, signal, onProgress),
    log: () => api.getLog({ game_id: id }),
  };
  const found = loaded(
    signal,
    (signal) => verdict(game, frames[0].event.preset_deals, signal),
    "Checking every move…",
  );
  /** @type {(heading: unknown, ...tools: unknown[]) => HTMLElement} */
  const bar = (heading, ...tools) =>
    h(
      "div.bar",
      back,
      heading,
      tools,
      h("section.verdict", { "aria-label": "Verdict", "aria-live": "polite" }, found),
    );
  return viewer(frames, source, place, bar);
}
