// In place of the usual panel at the end of a board: how it compares, and where the player stands.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { polls } from "../time.js";
import { fill, h, redraw } from "../ui/dom.js";
import { counted } from "../words/names.js";
import { boardTable, playButton } from "./results.js";
import { SEALED, UNPLAYED, isClosed, ordinal, percent } from "./words.js";

const SHOWN = 3;
const WORKING = "Working out your score…";
const LATE = "Your score will be in the standings soon.";
const VOIDED = "This game was voided, so it does not count.";
const GIVEN_UP = "This board was not played out, so it scores nothing.";

function verdict({ items, you }) {
  if (!you.counted) return "This board was not played out in time, so it scores nothing.";
  // A deleted player has no row, but is still beaten or not.
  const alone = you.percent === 50 && items.filter((row) => row.counted).length === 1;
  return alone ? "You are the first to finish it." : `You score ${percent(you.percent)} on it.`;
}

/** Fills `node`, and keeps it up to date: the standings lag, and others finish after the player. */
export async function showBoardResult(node, view, signal) {
  const path = `/challenges/${view.challenge_id}`;
  const patiently = { signal, attempts: Infinity };
  const challenge = await get(path, {}, patiently);
  const board = challenge.game_ids.indexOf(view.id) + 1;
  const figures = h("div.stack");
  const all = link("challenge", challenge.id);
  fill(
    node,
    h("h2", board ? `Board ${board} of ${challenge.boards}` : "A board of a challenge"),
    figures,
    h("div.actions", playButton(challenge), h("a.button", { href: all }, "Standings")),
  );
  if (view.reason)
    return fill(figures, h("p", { role: "status" }, GIVEN_UP, !isClosed(challenge) && ` ${SEALED}`));
  for await (const late of board ? polls() : []) {
    if (document.hidden && !signal.aborted) continue;
    const [results, { you }, { players }] = await Promise.all([
      get(`${path}/boards/${board}`, { limit: SHOWN }, patiently),
      get(`${path}/standings`, { limit: 1 }, patiently),
      get(path, {}, patiently),
    ]);
    const voided = !results.you && (await get(`/games/${view.id}/result`, {}, patiently)).voided;
    const place = you?.boards_played >= board && you;
    const words = results.you ? verdict(results) : voided ? VOIDED : late ? LATE : WORKING;
    redraw(figures, [results, place, players, words], () => [
      h(
        "p",
        { role: "status" },
        words,
        place && ` Overall you are ${ordinal(place.rank)} of ${counted(players, "player")}.`,
      ),
      place && place.boards_played < challenge.boards && h("small", UNPLAYED),
      results.you && boardTable(board, results),
      results.next && h("a", { href: link("challenge", challenge.id, { at: board }) }, "Everyone’s results"),
    ]);
    if (voided) return;
  }
}
