// A game as one line of a list.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { isPaused, openSeats } from "../table/company.js";
import { button } from "../ui/controls.js";
import { fill, h, reconcile, redraw } from "../ui/dom.js";
import { counted, number, who } from "../words/names.js";

const AWAY = { left: "You left", removed: "Removed" };
const LOOKS = { "Your turn": "span.tag.due", Won: "span.tag.won" };

export const lastMove = (game) => game.moved_at ?? game.updated_at;
export const isMyTurn = (game) => game.to_move.includes(game.you) && !game.seats[game.you].away;

function standing(game) {
  const mine = game.seats[game.you];
  if (game.voided) return "Voided";
  if (game.status === "waiting") return `${counted(openSeats(game).length, "seat")} open`;
  if (game.status === "abandoned") return game.reason === "called_off" ? "Called off" : "Abandoned";
  if (!mine) return game.status === "playing" ? "Watch" : "Finished";
  if (game.status === "finished")
    return mine.away ? "Forfeited" : game.winners.includes(mine.side) ? "Won" : "Lost";
  if (mine.away) return AWAY[mine.away] ?? (isPaused(game) ? "Paused" : "You are away");
  return isMyTurn(game) ? "Your turn" : "Playing";
}

function line(game) {
  const names = game.seats.filter(({ kind }) => kind !== "open").map(({ seat }) => who(game, seat));
  const day = new Date(lastMove(game)).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  const scores = game.voided
    ? "Does not count"
    : game.scores.some(Boolean) && game.scores.map(number).join(" / ");
  const marks = [game.practice && "Practice", game.rated && "Rated", game.challenge_id && "Challenge"];
  marks.push(game.room);
  const word = standing(game);
  return [
    h(
      "span.name",
      h("strong", variantOf(game).title),
      [...marks, game.tournament_id && "Tournament"].map((mark) => mark && [" ", h("small.mark", mark)]),
    ),
    h(LOOKS[word] ?? "span.tag", word),
    h("small.name", [day, scores, names.join(", ")].filter(Boolean).join(" · ")),
  ];
}

/** A list that changes in place, so that the keyboard stays on its game when the order changes. */
export function gameList(title, whenEmpty, showMore) {
  const list = h("ul.games");
  const empty = h("p.quiet");
  const more = button("Show more", showMore);
  const foot = h("div.stack");
  const node = h("section.box", { "aria-label": title }, h("h2", title), list, empty, foot);

  function draw(games, hasMore) {
    const focused = list.contains(document.activeElement) && document.activeElement;
    const ids = games.map(({ id }) => id);
    const rows = reconcile(list, ids, (id) => h("li", h("a", { href: link("game", id) })));
    games.forEach((game, index) => redraw(rows[index].firstChild, game, () => line(game)));
    fill(empty, !games.length && whenEmpty);
    redraw(foot, hasMore, () => hasMore && more);
    if (focused) focused.focus({ preventScroll: true });
  }
  return { node, draw };
}
