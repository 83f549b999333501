// The panel at the end of a deal, at which the table stands still.

import { clock } from "../table/clock.js";
import { every, secondsUntil } from "../time.js";
import { redraw } from "../ui/dom.js";
import { hasEnded } from "../words/names.js";
import { followRematch, hasRematch, offerWords } from "./rematch.js";

const WATCHED_MS = 7000;
const SECONDS_TO_MOVE = 30;
const CLOCK_CHECK_MS = 200;
/** After an outage the summary comes with the clock already low, and is still shown for a moment. */
const LEAST_SHOWN_MS = 3000;
const LAST_SECONDS = 3;

/** A player reads the scores for as long as they like, unless time runs out for their turn or a rematch. */
export function showSummary(table, stage, scored, signal) {
  const { you, seats } = stage.view;
  stage.summarise(scored).then(table.goOn);
  if (you === null || seats[you].away) return every(WATCHED_MS, signal, table.goOn);
  const line = stage.node.querySelector(".due");
  const shownAt = Date.now();
  let [isLast, offer] = [false, null];

  function warn(words, deadline, secondsNeeded) {
    redraw(line, [words, deadline], () => [words, deadline && [" ", clock(deadline)]]);
    const isNew = Date.now() - shownAt < LEAST_SHOWN_MS;
    if (deadline && secondsUntil(deadline) <= (isNew ? LAST_SECONDS : secondsNeeded)) table.goOn();
  }

  every(CLOCK_CHECK_MS, signal, () => {
    const { latest } = table.getSnapshot();
    if (!latest) return;
    if (!isLast && (isLast = hasEnded(latest)) && hasRematch(latest))
      followRematch(latest, signal, (rematch, kept) => (offer = kept && rematch));
    if (offer) warn(offerWords(latest, offer), offer.deadline, SECONDS_TO_MOVE);
    else if (latest.legal && latest.turn_seconds)
      warn("Your turn", latest.deadline, Math.min(latest.turn_seconds / 2, SECONDS_TO_MOVE));
    else warn(null, null);
  });
}
