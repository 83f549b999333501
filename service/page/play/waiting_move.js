// @ts-check
// A move that has no answer yet is kept in the browser, so that a reload does not lose it.

import { keep, recall } from "../storage.js";

/**
 * @import { Move, View } from "../tricklog/index.js"
 * @typedef {{ move: Move, version: number, key: string }} WaitingMove `version` is of the view that it was chosen from.
 */

/** @type {(view: View) => string} */
const seatOf = ({ id, you }) => `${id} ${you}`;

/** @type {(view: View) => WaitingMove | undefined} */
export const waitingMove = (view) => recall("waiting")?.[seatOf(view)];

/** @type {(view: View, waiting: WaitingMove) => void} */
export const keepMove = (view, waiting) => keep("waiting", { ...recall("waiting"), [seatOf(view)]: waiting });

/** @type {(view: View, key: string) => void} */
export function forgetMove(view, key) {
  if (waitingMove(view)?.key === key) keep("waiting", { ...recall("waiting"), [seatOf(view)]: undefined });
}
