// @ts-check
// Which sound or moment goes with what the table has just shown.

import { watch } from "../api/client.js";
import { keep, recall } from "../storage.js";
import { momentOf, showMoment } from "./moments.js";
import { allowSounds, playSound } from "./sounds.js";

/**
 * @import { Table, TableSnapshot } from "../tricklog/table.js"
 * @import { Sound } from "./sounds.js"
 */

/** More events than this at one stroke are being caught up with. A game's last card brings three more. */
const MOST_AT_ONCE = 4;
/** With more than this still to show, the table is hurrying through the past. */
const MOST_BEHIND = 16;

/** @type {Record<string, Sound>} */
const SOUND_OF = { card_played: "card", cards_passed: "card", cards_discarded: "card", trick_won: "trick" };

/**
 * Gives the table its sounds and moments until `signal` aborts.
 * @param {Table} table
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export function addEffects(table, screen, signal) {
  /** @type {TableSnapshot | null} How the table stood before the changes that are being gathered. */
  let earlier = null;

  /** @type {(now: TableSnapshot, before: TableSnapshot) => void} */
  function cue({ view, event, latest, legal }, before) {
    if (signal.aborted || !view || !before.view || !latest || !event || event === before.event) return;
    const isLive =
      view.version - before.view.version <= MOST_AT_ONCE && latest.version - view.version <= MOST_BEHIND;
    const moment = momentOf(event, view);
    // A reload may show an unread summary again.
    const key = `${view.id} ${event.seq}`;
    if (moment && recall("moment") !== key) {
      keep("moment", key);
      showMoment(screen, moment);
      if (isLive) playSound(moment.name);
    } else if (isLive) {
      if (event.type in SOUND_OF) playSound(SOUND_OF[event.type]);
      if (legal && !before.legal) playSound("turn");
    }
  }

  /** @type {(now: TableSnapshot, before: TableSnapshot) => void} */
  function gather(_, before) {
    if (earlier) return;
    const from = (earlier = before);
    setTimeout(() => {
      earlier = null;
      cue(table.getSnapshot(), from);
    });
  }

  allowSounds(signal);
  watch(table, signal, gather);
}
