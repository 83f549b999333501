// A learner's buttons: a hint, taking a move back, and sending the coach away.

import { post, postQuietly } from "../api/client.js";
import { cardSign } from "../cards/names.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { waitingFor } from "../ui/notice.js";
import { moveWords } from "../words/events.js";
import { advanceCoach, isCoached, stopCoach } from "./coach.js";
import { noteUndoDuring, undo } from "./undo.js";

export const hintLine = ({ move, why }, view) => [
  h("b", `Hint: ${moveWords(move, cardSign, view)}.`),
  " ",
  h("small.why", why),
];

/** They stay in place for the whole game, so that no tap lands on one that has just appeared. */
export function aidButtons({ id }, mover, signal) {
  const hintPath = `/games/${id}/hint`;
  const hint = button("Hint", async () => mover.suggest(await post(hintPath, {}, { signal })), "plain.hint");
  const dismiss = button("Stop coaching", () => (stopCoach(), mover.dropHint()), "plain.dismiss");

  // The server takes back the last move that it has, so no move may be on its way meanwhile.
  async function takeBack() {
    if (!(await waitingFor(mover.sending)) || signal.aborted) return;
    await mover.holdDuring(undo(mover.table.getSnapshot().view, signal));
  }

  /** Stops the asking for this turn's hint. */
  let asking = null;
  function draw(view) {
    advanceCoach(view);
    const coached = isCoached(view);
    hint.disabled = !mover.legal;
    node.classList.toggle("coached", coached);
    const isWanted = coached && Boolean(mover.legal) && !mover.hint;
    if (isWanted === Boolean(asking)) return;
    asking?.abort();
    asking = isWanted ? new AbortController() : null;
    if (asking)
      postQuietly(
        hintPath,
        {},
        { signal: AbortSignal.any([signal, asking.signal]), attempts: Infinity },
      ).then(
        (given) => isCoached(view) && mover.suggest(given, { unasked: true }),
        () => {}, // Nobody asked, and the turn may have gone.
      );
  }

  const node = h(
    "span.aids",
    button("Undo", () => noteUndoDuring(id, takeBack, signal), "plain.undo"),
    hint,
    dismiss,
  );
  return { node, draw };
}
