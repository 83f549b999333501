// @ts-check
// Blocking a player, and the list of those who are blocked.

import { get, put, remove } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { isolated } from "../words/names.js";
import { statusLine } from "./status_line.js";

/** @typedef {{ player_id: string, name: string }} Block */

const BLOCKS = "/players/me/blocks";
const WHAT_IT_DOES =
  "A block keeps you apart in casual quick matches and open rooms, and stops them keeping a seat for you. " +
  "It does not hold in rated play, tournaments or rooms that you are placed in, " +
  "or at a table that another player has made. They are not told.";

/** @type {() => Promise<Block[]>} */
const loadBlocks = async () => (await get(BLOCKS, {}, { attempts: 1 })).items;

/**
 * Blocks or unblocks at each press. `show` corrects it, unless a press has settled the matter already.
 * @param {string} id
 * @param {string} name
 * @param {ReturnType<typeof statusLine>} status
 * @param {boolean} isBlocked
 */
function toggle(id, name, status, isBlocked) {
  let isSettled = false;
  const onclick = status.attempt(async () => {
    const blocking = !isBlocked;
    await (blocking ? put(`${BLOCKS}/${id}`) : remove(`${BLOCKS}/${id}`));
    show(blocking);
    isSettled = true;
    settling(node); // An impatient second tap would undo the first.
    return blocking ? `${name} is now blocked.` : `${name} is no longer blocked.`;
  });
  const node = h("button", { type: "button", onclick });
  /** @param {boolean} blocked */
  function show(blocked) {
    if (isSettled) return;
    isBlocked = blocked;
    fill(node, h("span.name", `${blocked ? "Unblock" : "Block"} ${name}`));
  }
  show(isBlocked);
  return { node, show };
}

/** @type {(id: string, name: string) => HTMLElement} */
export function blockSwitch(id, name) {
  const status = statusLine();
  const { node, show } = toggle(id, name, status, false);
  // To block twice does no harm, so the button need not wait for the list.
  status.attempt(async () => show((await loadBlocks()).some((block) => block.player_id === id)))();
  return h("div.stack.block", h("small", WHAT_IT_DOES), node, status.node);
}

/**
 * Whoever is unblocked here keeps their button, so that a slip can be undone.
 * @param {HTMLElement} place
 */
export async function showBlocks(place) {
  const blocks = await loadBlocks();
  const status = statusLine();
  fill(
    place,
    h("small", WHAT_IT_DOES),
    blocks.map(({ player_id: id, name }) => toggle(id, isolated(name), status, true).node),
    !blocks.length && h("p", "You have blocked nobody. To block a player, press their seat at the table."),
    status.node,
  );
}
