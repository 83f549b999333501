// @ts-check
// Keeping a box of the home screen up to date.

import { forEachPlayer } from "../api/player.js";
import { every } from "../time.js";
import { complainUnlessPassing, needsPlayer } from "../ui/notice.js";

/**
 * Loads and draws now, for each new player, every so often, and when the tab comes back into sight.
 * The box is busy until its first answer, and home.css holds back the boxes that it would push down.
 * @template T
 * @param {HTMLElement} box
 * @param {object} how
 * @param {AbortSignal} how.signal
 * @param {number} how.everyMs
 * @param {(lasting: AbortSignal) => Promise<T>} how.load Its signal lasts as long as the player does.
 * @param {(loaded: T, lasting: AbortSignal) => unknown} how.draw
 * @returns {() => Promise<void>} Loads and draws at once.
 */
export function keepFresh(box, { signal, everyMs, load, draw }) {
  let lasting = signal;
  let [asked, drawn] = [0, 0];

  async function reload() {
    const turn = ++asked;
    try {
      const loaded = await load(lasting);
      if (turn < drawn) return;
      drawn = turn;
      box.hidden = false;
      await draw(loaded, lasting);
    } finally {
      box.ariaBusy = null;
    }
  }

  const refresh = () =>
    reload().catch((error) => (needsPlayer(error) ? (box.hidden = true) : complainUnlessPassing(error)));
  const refreshIfSeen = () => document.hidden || refresh();
  box.ariaBusy = "true";
  forEachPlayer(signal, (/** @type {AbortSignal} */ playerSignal) => {
    lasting = playerSignal;
    refresh();
  });
  every(everyMs, signal, refreshIfSeen);
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  return reload;
}
