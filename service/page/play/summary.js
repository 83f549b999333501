// The panel at the end of a deal, at which the table stands still.

import { every, secondsUntil } from "../time.js";

const WATCHED_MS = 7000;
const SECONDS_TO_MOVE = 30;
const CLOCK_CHECK_MS = 200;

/** A player reads the scores for as long as they like, unless their own clock is running out meanwhile. */
export function showSummary(table, stage, scored, signal) {
  const { you, seats } = stage.view;
  stage.summarise(scored).then(table.goOn);
  if (you === null || seats[you].away) return every(WATCHED_MS, signal, table.goOn);
  every(CLOCK_CHECK_MS, signal, () => {
    const { legal, deadline, turn_seconds: seconds } = table.getSnapshot().latest ?? {};
    const running = legal && seconds ? deadline : null;
    stage.warn(running);
    if (running && secondsUntil(running) <= Math.min(seconds / 2, SECONDS_TO_MOVE)) table.goOn();
  });
}
