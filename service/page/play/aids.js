// A learner's buttons: a hint, and taking a move back.

import { link } from "../addresses.js";
import { post } from "../api/client.js";
import { cardSign } from "../cards/names.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveWords } from "../words/events.js";
import { markRead } from "./sat_out.js";

export const hintLine = ({ move, why }, view) => [
  h("b", `Hint: ${moveWords(move, cardSign, view)}.`),
  " ",
  h("small.why", why),
];

/** They stay in place for the whole game, so that no tap lands on one that has just appeared. */
export function aidButtons(view, mover, signal) {
  const ask = (what) => post(`/games/${view.id}/${what}`, {}, { signal });
  const hint = button("Hint", async () => mover.suggest(await ask("hint")), "plain.hint");
  const undo = button(
    "Undo",
    async () => {
      const { id, invite } = await ask("undo");
      markRead(id, mover.table.getSnapshot().view);
      // Back must not lead to the game that was taken back.
      location.replace(link("game", id, { invite }));
    },
    "plain.undo",
  );
  return { hint, undo };
}
