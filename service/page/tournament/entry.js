// A player's own part: entering, naming a partner and withdrawing.

import { link } from "../addresses.js";
import { firstOf, post, put, remove } from "../api/client.js";
import { me } from "../api/player.js";
import { button, field, select } from "../ui/controls.js";
import { confirmThen, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { attempt } from "../ui/notice.js";
import { hasEnded, isolated } from "../words/names.js";
import { isEntered, takesEntries } from "./words.js";

/** Those of `entries` who have named this player as their partner. */
export const suitorsIn = (entries) => entries.filter((one) => one.partner_id && one.partner_id === me()?.id);

function partnerLine({ partner_id: id, partner_name: name, mutual }) {
  if (mutual) return `You play with ${isolated(name)}.`;
  return id
    ? `You have named ${isolated(name)}. You play together if they name you too.`
    : "You will be given a partner, unless you and another player name each other.";
}

async function choosePartner(tournament, name) {
  const { items } = await firstOf(`/tournaments/${tournament.id}/entries`, {}, Infinity);
  const own = me().id;
  const choices = items
    .filter((one) => one.player_id !== own && (one.partner_id ? one.partner_id === own : !one.has_played))
    .sort((a, b) => !a.partner_id - !b.partner_id || a.name.localeCompare(b.name))
    .map((one) => [one.player_id, isolated(one.name) + (one.partner_id ? " (has named you)" : "")]);
  const named = tournament.entry.partner_id;
  let chosen = choices.some(([id]) => id === named) ? named : undefined;
  async function save() {
    await name(chosen);
    box.close();
  }
  const box = dialog(
    "Name a partner",
    h(
      "form.stack",
      { onsubmit: attempt(save) },
      field(
        "Partner",
        select([[undefined, "Anyone"], ...choices], chosen, (id) => (chosen = id)),
        "Your partner enters first, and names you too. That holds for every round.",
      ),
      h("button.primary", "Save"),
    ),
  );
}

/** `latest` is the round that started last, and `refresh` loads the tournament again. */
export function entryControls(tournament, latest, suitors, refresh) {
  if (hasEnded(tournament)) return null;
  const path = `/tournaments/${tournament.id}/entries`;
  const { entry, round } = tournament;
  if (entry?.status === "removed") return h("p", "The organiser has removed you from this tournament.");
  const table = tournament.in_play && latest.you && !hasEnded(latest.you) && latest.you;
  const toTable = table && h("a.button.primary", { href: link("game", table.id) }, "Go to your table");

  async function enter() {
    await requireName();
    await post(path).catch((error) => {
      if (error.code !== "already_entered") throw error;
    });
    refresh();
  }

  if (!isEntered(tournament)) {
    if (!takesEntries(tournament)) return [toTable, h("p.quiet", "It is too late to enter.")];
    return [
      toTable,
      entry && h("p", "You have withdrawn."),
      button(entry ? "Enter again" : "Enter", enter, table ? "plain" : "primary"),
      round > 0 && h("small", `You would play from round ${round + 1}. A missed round scores 0.`),
    ];
  }
  if (!takesEntries(tournament)) return toTable;

  const name = (id) => put(`${path}/me`, { partner_id: id }).then(refresh);
  const accept = (one) => button(`Play with ${isolated(one.name)}`, () => name(one.player_id));
  const cost = round
    ? "You get no table in later rounds, and each of them scores 0. You may enter again."
    : "You get no table. You may enter again.";
  const mayName = tournament.partners && !entry.has_played;
  return [
    toTable ||
      h("p", h("strong", "You have entered."), " Keep this page open, and it takes you to your table."),
    mayName && h("p.quiet", partnerLine(entry)),
    h(
      "div.actions",
      mayName && !entry.partner_id && suitors.map(accept),
      mayName && button("Name a partner", () => choosePartner(tournament, name)),
      button("Withdraw", () => confirmThen("Withdraw", cost, () => remove(`${path}/me`).then(refresh))),
    ),
  ];
}
