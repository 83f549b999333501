// Asking for a rematch, and answering another player's offer.

import { goToGame, link } from "../addresses.js";
import { Problem, followRunningGames, post, remove } from "../api/client.js";
import { enterRoom, openRooms } from "../home/rooms.js";
import { clock } from "../table/clock.js";
import { keptSeats, openSeats, otherHumans, seatKeptForMe } from "../table/company.js";
import { button } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { complainUnlessPassing } from "../ui/notice.js";
import { hostName } from "../words/names.js";

export const hasRematch = (view) =>
  view.you !== null &&
  Boolean(view.deal) &&
  !view.challenge_id &&
  !view.room &&
  view.seats[view.you].away !== "removed" &&
  (view.creator_id !== null || view.quick_match);

/** Calls `show` with this game's running rematch, if the player has one, and the seat that it keeps for them. */
export function followRematch(view, signal, show) {
  if (!otherHumans(view).length) return;
  followRunningGames(signal, (games) => {
    const game = games.find((one) => one.rematch_of === view.id);
    show(game, game && seatKeptForMe(game));
  });
}

export const offerWords = (view, rematch) =>
  `${hostName(rematch)} wants ${view.rated ? "an unrated" : "a"} rematch.`;

/** Asking again offers their seats once more to those who declined. */
const hasFreeSeat = (rematch) => openSeats(rematch).length > keptSeats(rematch).length;

/** The button, and a line that says how things stand. An offer is found however late the table is opened. */
export function rematchControls(view, signal) {
  const news = h("p.offered", { role: "status" });
  // It gives its line to the countdown, so that the panel fits a small phone.
  const unrated = view.rated && "A rematch is not rated.";
  const countdown = h("p.quiet", unrated);
  const decline = h("span.contents");
  const accept = button("Rematch", ask, "primary");
  /** What is said once the offer has gone. */
  let afterwards = null;

  async function ask() {
    try {
      goToGame(await post(`/games/${view.id}/rematch`));
    } catch (error) {
      if (error.code !== "seat_unavailable") throw error;
      throw new Problem({ detail: "Your seat in the rematch has gone to someone else." });
    }
  }

  function turnDown(game, kept) {
    afterwards = "You declined the rematch.";
    return remove(`/games/${game.id}/seats/${kept.seat}`);
  }

  function draw(game, kept) {
    const seated = Boolean(game) && game.you !== null;
    const text = kept ? offerWords(view, game) : !game && afterwards;
    if (kept && !decline.firstChild) afterwards = "The offer of a rematch has ended.";
    // The buttons move to make room for it.
    if (news.textContent !== (text || "")) settling(accept.parentNode);
    redraw(news, text, () => text);
    const deadline = kept && game.deadline;
    redraw(countdown, [deadline, text], () =>
      deadline ? ["A bot takes your seat in ", clock(deadline), "."] : !kept && unrated,
    );
    fill(
      accept,
      kept ? "Join the rematch" : !seated ? "Rematch" : hasFreeSeat(game) ? "Ask again" : "Go to the rematch",
    );
    redraw(decline, [kept && game.id], () => kept && button("Decline", () => turnDown(game, kept)));
  }

  followRematch(view, signal, draw);
  return { lines: [news, countdown], buttons: [accept, decline] };
}

/** A room's game has no rematch. Its players may enter again, if the room is still open to them. */
export function enterAgain(view, signal) {
  if (!view.room || view.you === null) return null;
  const place = h(
    "span.contents",
    button("Enter again", () => enterRoom(view.room), "primary"),
  );
  openRooms(signal)
    .then((rooms) => rooms.some(({ name }) => name === view.room) || fill(place))
    .catch(complainUnlessPassing);
  return place;
}

/** A rematch that never began makes way for another, which is asked for where the first one was. */
export const backToLastGame = (view) =>
  !view.deal &&
  view.rematch_of &&
  h("a.button.primary", { href: link("game", view.rematch_of) }, "Back to the last game");
