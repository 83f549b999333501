// A game as one line of a list.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { isPaused, openSeats, seatKeptForMe } from "../table/company.js";
import { button } from "../ui/controls.js";
import { fill, h, reconcile, redraw } from "../ui/dom.js";
import { counted, hasEnded, number, sideName, who } from "../words/names.js";

const AWAY = { left: "You left", removed: "Removed" };
const LOOKS = { "Your turn": "span.tag.due", Invited: "span.tag.due", Won: "span.tag.won" };

const lastMove = (game) => game.moved_at ?? game.updated_at;
export const byLastMove = (a, b) => lastMove(b).localeCompare(lastMove(a));
export const isMyTurn = (game) => game.to_move.includes(game.you) && !game.seats[game.you].away;

function standing(game) {
  const mine = game.seats[game.you];
  if (game.voided) return "Voided";
  if (seatKeptForMe(game)) return "Invited";
  if (game.status === "waiting") return `${counted(openSeats(game).length, "seat")} open`;
  // A board is played against the other entrants, so the bots at its table are neither beaten nor lost to.
  if (game.challenge_id && hasEnded(game)) return game.reason || mine?.away ? "Not finished" : "Played";
  if (game.status === "abandoned") return game.reason === "called_off" ? "Called off" : "Abandoned";
  if (!mine) return game.status === "playing" ? "Watch" : "Finished";
  if (game.status === "finished")
    return mine.away ? "Forfeited" : game.winners.includes(mine.side) ? "Won" : "Lost";
  if (mine.away) return AWAY[mine.away] ?? (isPaused(game) ? "Paused" : "You are away");
  return isMyTurn(game) ? "Your turn" : "Playing";
}

/** Each side's names beside its score, the player's own first. Before the start, who has sat down. */
export function sides(game) {
  if (!game.moved_at) {
    const seated = game.seats.filter(({ kind }) => kind !== "open");
    return h("small.name", seated.map(({ seat }) => who(game, seat)).join(", "));
  }
  const mine = game.seats[game.you]?.side;
  const order = [...game.scores.keys()].sort((a, b) => (b === mine) - (a === mine));
  const side = (one) =>
    h("span", h("span.name", sideName(game, one)), " ", h("b", number(game.scores[one])), " ");
  return h("small.sides", order.map(side));
}

function line(game) {
  const day = new Date(lastMove(game)).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  const marks = [
    game.aids ? "Learning" : game.practice && "Practice",
    game.rated && "Rated",
    game.challenge_id && "Challenge",
    game.tournament_id && "Tournament",
    game.room && "Room",
  ];
  const word = standing(game);
  return [
    h("strong.name", variantOf(game).title),
    h(LOOKS[word] ?? "span.tag", word),
    h("small.name.marks", [day, ...marks].filter(Boolean).join(" · ")),
    game.voided ? h("small", "Does not count") : sides(game),
  ];
}

/** A list that changes in place, so that the keyboard stays on its game when the order changes. */
export function gameList(title, whenEmpty, showMore) {
  const list = h("ul.games");
  const empty = h("p.quiet.empty");
  const more = button("Show more", showMore);
  const foot = h("div.stack.more");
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
