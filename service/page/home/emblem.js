// @ts-check
// The two cards that stand for a game.

import { face } from "../cards/face.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string[]>} */
const EMBLEMS = {
  spades: ["KS", "AS"],
  black_maria: ["KS", "QS"],
  dirty_lady: ["AH", "QS"],
  hearts: ["QH", "AH"],
  oh_hell: ["TD", "JC"],
  whist: ["KC", "AD"],
  euchre: ["JD", "JH"],
};

/**
 * Any other game gets two high cards that follow from its name.
 * @type {(name: string) => HTMLElement}
 */
export function emblem(name) {
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const cards = EMBLEMS[name] ?? ["JQK"[sum % 3] + "CDHS"[sum % 4], `A${"SHDC"[sum % 4]}`];
  return h(
    "span.emblem",
    { "aria-hidden": "true" },
    cards.map((card) => face(card)),
  );
}
