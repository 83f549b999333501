// What only the organiser may do: starting rounds, removing a player and calling it off.

import { Problem, post, remove } from "../api/client.js";
import { me } from "../api/player.js";
import { hasCome } from "../time.js";
import { button } from "../ui/controls.js";
import { about, confirmThen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { hasEnded, isolated } from "../words/names.js";
import { localTime } from "./words.js";

export const mayOrganise = (tournament) =>
  !hasEnded(tournament) && tournament.organiser_id !== null && tournament.organiser_id === me()?.id;

export function organiserControls(tournament, refresh) {
  const { id, round, rounds, in_play: inPlay } = tournament;

  // The round is named, so that a second tap, or a tap on another device, starts no other.
  async function start(force) {
    try {
      await post(`/tournaments/${id}/rounds`, { round: round + 1, force });
    } catch (error) {
      throw error.code === "round_not_over" ? new Problem({ detail: "Tables are still playing." }) : error;
    } finally {
      refresh();
    }
  }

  function cutShort() {
    const then = round < rounds ? `round ${round + 1} starts at once` : "the tournament finishes";
    const warning = `Tables that are still playing stop at their last whole deal, and ${then}.`;
    const uneven = tournament.duplicate ? " Two tables are compared over the deals that both finished." : "";
    about(
      "round",
      confirmThen(`End round ${round} now`, warning + uneven, () => start(true)),
    );
  }

  function begin() {
    if (round > 0 || !tournament.starts_at || hasCome(tournament.starts_at)) return start(false);
    const warning = `The players expect it on ${localTime(tournament.starts_at)}.`;
    about(
      "round",
      confirmThen("Start early", warning, () => start(false)),
    );
  }

  function callOff() {
    const warning = "It ends for everyone, and cannot be started again. A round in play does not count.";
    confirmThen("Call the tournament off", warning, () => remove(`/tournaments/${id}`).then(refresh));
  }

  const next = inPlay
    ? button(`End round ${round} now`, cutShort)
    : button(`Start round ${round + 1}`, begin, "primary");
  next.disabled = Boolean(tournament.too_few);
  return h("div.actions", next, button("Call off", callOff));
}

export function removeButton(tournament, entry, refresh) {
  const title = `Remove ${isolated(entry.name)}`;
  const warning = "They lose their seat and their place in the standings, and cannot enter again.";
  const go = () => remove(`/tournaments/${tournament.id}/entries/${entry.player_id}`).then(refresh);
  const node = button("Remove", () => confirmThen(title, warning, go));
  node.setAttribute("aria-label", title);
  return node;
}
