// @ts-check
// What the operator may do to a player.

import { Problem } from "../tricklog/index.js";
import { button, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isolated } from "../words/names.js";
import { change, form } from "./layout.js";
import { api, client } from "./session.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Schemas["PlayerDetails"]} Player
 */

const DAY_MS = 86_400_000;
const LONG_AGO = "2000-01-01T00:00:00Z";
const BAN_DAYS = [
  [1, "A day"],
  [7, "A week"],
  [30, "30 days"],
  [365, "A year"],
  [36_525, "100 years"],
];

/** @type {(id: string, body: Schemas["PlayerUpdate"], done: string) => Promise<void>} */
const update = (id, body, done) => change(api.updatePlayer({ player_id: id, body }), done);

/** @type {(title: string, action: () => Promise<void>, ...fields: unknown[]) => void} */
function ask(title, action, ...fields) {
  const box = dialog(
    title,
    form(title, () => action().then(() => box.close()), fields),
  );
}

/** @param {Player} player */
function rename({ id, name }) {
  const input = h("input", { required: true, autofocus: true, value: name, dir: "auto" });
  const save = () => update(id, { name: input.value.trim() }, "The player has been renamed.");
  ask(`Rename ${isolated(name)}`, save, field("New name", input, "The old name is not kept anywhere."));
  input.select();
}

/** @param {Player} player */
function ban({ id, name, ban_reason: earlier }) {
  const reason = h("input", { required: true, autofocus: true, value: earlier, dir: "auto" });
  const days = select(BAN_DAYS, 7);
  async function save() {
    if (!reason.value.trim()) throw new Problem({ detail: "Please give a reason." });
    const until = new Date(client.now() + days.value * DAY_MS).toISOString();
    await update(id, { banned_until: until, ban_reason: reason.value.trim() }, "The player is banned.");
  }
  const warning =
    "leaves every seat at once and forfeits those games. Lifting the ban does not give them back.";
  ask(
    `Ban ${isolated(name)}`,
    save,
    h("p", `${isolated(name)} (${id}) ${warning}`),
    field("Reason", reason, "The player is told this. It may have 200 characters."),
    field("Length", days),
  );
}

/** @type {(player: Player) => HTMLElement} */
export const playerActions = (player) =>
  h(
    "div.actions",
    button("Rename", () => rename(player)),
    button(player.banned_until ? "Change the ban" : "Ban", () => ban(player)),
    player.banned_until &&
      button("Lift the ban", () => update(player.id, { banned_until: LONG_AGO }, "The ban is lifted.")),
  );

/**
 * `show` gives it the saved note, which replaces only text that has not been edited.
 * @param {string} id
 */
export function noteForm(id) {
  const text = h("textarea", { rows: 3, dir: "auto" });
  const save = () => update(id, { note: text.value }, "The note is saved.");
  const node = form("Save the note", save, field("Note", text, "Only those who hold a key can read it."));
  let saved = "";
  node.hidden = true;
  /** @param {string | null} note */
  function show(note) {
    if (text.value === saved) text.value = note ?? "";
    saved = note ?? "";
    node.hidden = false;
  }
  return { node, show };
}
