// Asking for a rematch, and answering another player's offer.

import { goToGame, link } from "../addresses.js";
import { Problem, followRunningGames, post, remove } from "../api/client.js";
import { enterRoom, openRooms } from "../home/rooms.js";
import { clock } from "../table/clock.js";
import { otherHumans, seatKeptForMe } from "../table/company.js";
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

/** The button, and a line that says how things stand. An offer is found however late the table is opened. */
export function rematchControls(view, signal) {
  const news = h("p.offered", { role: "status" });
  const countdown = h("p.quiet");
  const decline = h("span.contents");
  const accept = button("Rematch", ask, "primary");
  let offered = false;

  async function ask() {
    try {
      goToGame(await post(`/games/${view.id}/rematch`));
    } catch (error) {
      if (error.code !== "seat_unavailable") throw error;
      throw new Problem({ detail: "Your seat in the rematch has gone to someone else." });
    }
  }

  function draw(games) {
    const game = games.find((one) => one.rematch_of === view.id);
    const kept = game && seatKeptForMe(game);
    const seated = Boolean(game) && game.you !== null;
    const text = kept
      ? `${hostName(game)} wants a rematch.`
      : offered && !game && "The offer of a rematch has ended.";
    offered ||= Boolean(kept);
    // The buttons move to make room for it.
    if (news.textContent !== (text || "")) settling(accept.parentNode);
    redraw(news, text, () => text);
    const deadline = kept && game.deadline;
    redraw(countdown, [deadline], () => deadline && ["A bot takes your seat in ", clock(deadline), "."]);
    fill(accept, kept ? "Join the rematch" : seated ? "Go to the rematch" : "Rematch");
    redraw(
      decline,
      [kept && game.id],
      () => kept && button("Decline", () => remove(`/games/${game.id}/seats/${kept.seat}`)),
    );
  }

  if (otherHumans(view).length) followRunningGames(signal, draw);
  return { lines: [news, countdown], buttons: [accept, decline] };
}

/** A room's game has no rematch. Its players may enter again, if the room is still open to them. */
export function enterAgain(view, signal) {
  if (!view.room || view.you === null) return null;
  const place = h("span.contents", button("Enter again", () => enterRoom(view.room), "primary"));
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
