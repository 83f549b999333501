// @ts-check
// What the operator may do to a player.

import { Problem } from "../tricklog/index.js";
import { button, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isolated } from "../words/names.js";
import { change, form } from "./layout.js";
import { api, client } from "./session.js";
import { when } from "./words.js";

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
export const update = (id, body, done) => change(api.updatePlayer({ player_id: id, body }), done);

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
  ask(`Rename ${isolated(name)}`, save, field("New name", input, "Only a report of the old name keeps it."));
  input.select();
}

/** @param {Player} player */
function ban({ id, name, ban_reason: earlier, banned_until: ends }) {
  const reason = h("input", { required: true, autofocus: true, value: earlier, dir: "auto" });
  const days = ends ? select([["", `As it is, until ${when(ends)}`], ...BAN_DAYS], "") : select(BAN_DAYS, 7);
  async function save() {
    if (!reason.value.trim()) throw new Problem({ detail: "Please give a reason." });
    const until = days.value ? new Date(client.now() + days.value * DAY_MS).toISOString() : undefined;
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
