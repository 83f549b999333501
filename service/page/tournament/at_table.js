// At a tournament's table: which round it is, and in place of the usual panel at its end, what comes next.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { ordinal, percent } from "../challenge/words.js";
import { h, redraw } from "../ui/dom.js";
import { hasEnded } from "../words/names.js";
import { follow } from "./follow.js";
import { markVisited, usher } from "./usher.js";
import { isEntered, progress, progressFacts, takesEntries } from "./words.js";

/** It is 0 for somebody else's table once that has ended. */
const roundOf = (game, tournament) =>
  tournament.games.find((one) => one.game_id === game.id)?.round ?? (hasEnded(game) ? 0 : tournament.round);

/** Gives the tournament's title and the game's round. Until `signal` aborts, a new round takes the player away. */
export async function attend(game, signal) {
  if (game.you !== null) markVisited(game.id);
  const tournament = await get(`/tournaments/${game.tournament_id}`, {}, { signal, attempts: Infinity });
  if (!hasEnded(tournament) && isEntered(tournament)) usher(tournament.id, signal);
  return { title: tournament.title, round: roundOf(game, tournament) };
}

/** Why this game gives the player nothing, if so. `result` is known once the round has been scored. */
function loss(view, result) {
  if (view.you === null || view.voided) return null;
  if (result?.voided) return "This game was voided, so it does not count.";
  if (view.seats[view.you].away || result?.seats[view.you].outcome === "forfeited")
    return "You did not play this round out yourself, so it scores 0.";
  return view.status === "abandoned" && "This table was not played out, so it scores nothing.";
}

/** Keeps `news` and `actions`, which are in the panel, up to date. */
export function showWhatFollows(news, actions, view, signal) {
  const to = (show, text, look = "") =>
    h(`a.button${look}`, { href: link("tournament", view.tournament_id, { show }) }, text);

  async function onNews({ tournament, standings, latest, read }) {
    const round = roundOf(view, tournament);
    const isScored = round > 0 && tournament.rounds_scored >= round;
    const you = isScored && standings.you;
    const result = isScored
      ? await read("result", () => get(`/games/${view.id}/result`, {}, { signal }))
      : null;
    const sealed = tournament.duplicate && tournament.in_play && tournament.round === round;
    const lines = [
      loss(view, result),
      you && `You are ${ordinal(you.rank)}, with ${percent(you.percent)}.`,
      sealed && "The replay opens when the last table has ended.",
      isEntered(tournament) && takesEntries(tournament) && "Stay here to be taken to your next table.",
    ].filter(Boolean);
    redraw(news, [progressFacts(tournament, latest), lines], () => [
      h("p", h("strong", progress(tournament, latest))),
      h("p.quiet", lines.join(" ")),
      offline,
    ]);
    redraw(actions, [sealed, round], () => [
      to(sealed ? null : "standings", sealed ? "Tournament" : "Standings", ".primary"),
      !sealed && round > 0 && to(round, "Other tables"),
      !sealed && view.deal && h("a.button", { href: link("replay", view.id) }, "Replay"),
    ]);
  }
  const { offline } = follow(view.tournament_id, signal, onNews);
  news.append(offline);
}
