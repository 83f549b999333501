// How a tournament is put into words.

import { Problem } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { clock } from "../table/clock.js";
import { secondsUntil } from "../time.js";
import { counted, hasEnded } from "../words/names.js";

const COUNTDOWN_SECONDS = 3600;
const REFUSALS = {
  no_database: "This server keeps no history, so it has no tournaments.",
  not_found: "There is no such tournament. Please check the link.",
};

export const SEALED =
  "Every table has the same cards, so the others’ scores and the replays open when the last table has ended.";

/** For the `catch` of the request that opens a tournament. */
export function reword(error) {
  throw REFUSALS[error.code] ? new Problem({ detail: REFUSALS[error.code] }) : error;
}

export const takesEntries = (tournament) => !hasEnded(tournament) && tournament.round < tournament.rounds;
export const isEntered = (tournament) => tournament.entry?.status === "entered";

export const localTime = (time) =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });

export const format = (tournament) =>
  `${tournament.duplicate ? "Duplicate " : ""}${variantOf(tournament).title}, ` +
  `${counted(tournament.rounds, "round")} of ${counted(tournament.deals, "deal")}`;

/** Where it stands. `latest` is the round that started last. */
export function progress(tournament, latest) {
  const { status, round, rounds, next_round_at: nextAt } = tournament;
  if (status === "abandoned") return "This tournament was called off.";
  if (status === "finished") return "This tournament has finished.";
  if (tournament.in_play) {
    const left = `${latest.tables_playing} of ${counted(latest.tables, "table")} still playing`;
    return `Round ${round} of ${rounds}: ${latest.tables_playing ? left : "adding up the scores"}.`;
  }
  const next = `Round ${round + 1} of ${rounds} starts`;
  if (!nextAt) return `${next} when the organiser is ready.`;
  if (secondsUntil(nextAt) <= 0)
    return `${next} ${tournament.too_few ? "when there are enough players" : "in a moment"}.`;
  if (secondsUntil(nextAt) > COUNTDOWN_SECONDS) return `${next} on ${localTime(nextAt)}.`;
  return [`${next} in `, clock(nextAt), "."];
}

/** What `progress` depends on, for `redraw`. */
export function progressFacts(tournament, latest) {
  const left = secondsUntil(tournament.next_round_at);
  return [tournament, latest?.tables_playing, left <= 0, left > COUNTDOWN_SECONDS];
}
