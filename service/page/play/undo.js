// @ts-check
// Taking a move back. The server ends the game, and play goes on in a new one.

import { link } from "../addresses.js";
import { post } from "../api/client.js";
import { keep, recall } from "../storage.js";
import { tell } from "../ui/notice.js";
import { carryCoachOver } from "./coach.js";
import { markRead } from "./sat_out.js";

/** @import { View } from "../tricklog/index.js" */

/** A game is undone only once. With one key for that, any tab or device can ask again which game followed it. */
const KEY = "undo";

/** @type {(view: View) => boolean} */
export const isTakenBack = (view) => view.reason === "taken_back" && view.you !== null;

/**
 * Goes to the game that stands before the player's last move, which is made unless it has been already.
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function undo(view, signal) {
  const { id, invite } = await post(`/games/${view.id}/undo`, {}, { key: KEY, signal });
  markRead(id, view);
  carryCoachOver(view.id, id);
  // Back must not lead to the game that was taken back.
  location.replace(link("game", id, { invite }));
}

/**
 * Leaves a game that was taken back. False if another app did that, so that the new game is not known.
 * @type {(view: View, signal: AbortSignal) => Promise<boolean>}
 */
export const followUndo = (view, signal) =>
  undo(view, signal).then(
    () => true,
    (error) => (["game_over", "not_found"].includes(error.code) ? false : Promise.reject(error)),
  );

/**
 * The note outlasts a table that is closed or reloaded before `takeBack` has its answer.
 * @type {(id: string, takeBack: () => Promise<void>, signal: AbortSignal) => Promise<void>}
 */
export function noteUndoDuring(id, takeBack, signal) {
  keep("undoing", id);
  return takeBack().finally(() => signal.aborted || keep("undoing", null));
}

/** @type {(view: View) => void} For a table that has just opened, and was not taken back. */
export function tellOfLostUndo(view) {
  if (recall("undoing") !== view.id) return;
  keep("undoing", null);
  tell("Your Undo did not reach the server, so nothing was taken back.");
}
