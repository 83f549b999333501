// Sitting down, getting up, and making room.

import { link, reopen } from "../addresses.js";
import { Problem, post, remove } from "../api/client.js";
import { hasGone, isHost, otherHumans } from "../table/company.js";
import { button } from "../ui/controls.js";
import { about, confirmThen } from "../ui/dialog.js";
import { requireName } from "../ui/identity.js";
import { hasEnded, listed, nameOf } from "../words/names.js";
import { rewordFor } from "../words/refusals.js";

export async function sit(view, invite, seat) {
  await requireName();
  await post(`/games/${view.id}/seats`, { seat, invite }).catch(rewordFor(view));
  // The table may have been opened before this browser had a token.
  if (view.you === null) reopen();
}

export const seatBot = (view, seat, level) =>
  post(`/games/${view.id}/seats`, { kind: "bot", seat, level }).catch(rewordFor(view));

const othersStay = (view) => otherHumans(view).some((seat) => !hasGone(seat));

/** When this changes, so does the cost or the way of leaving, and a dialog `about("leaving")` is no longer true. */
export const stakesOfLeaving = (view) => [view.status, view.you, othersStay(view)].join();

export function leaveButtons(view) {
  if (hasEnded(view) || view.seats[view.you]?.away === "removed") return [];
  function exit(title, warning, path) {
    async function go() {
      await remove(`/games/${view.id}${path}`).catch(rewordFor(view));
      // The game ends with this, and its result says what that did to the player's rating.
      if (view.rated && view.status === "playing" && !othersStay(view)) return;
      location.hash = view.tournament_id ? link("tournament", view.tournament_id) : "#/";
    }
    return button(title, () => about("leaving", confirmThen(title, warning, go)));
  }
  const leave = (warning) => view.you !== null && exit("Leave the table", warning, `/seats/${view.you}`);
  if (view.challenge_id) return [leave("This board scores nothing, and you cannot play it again.")];
  if (view.tournament_id) {
    const cost = othersStay(view)
      ? "A bot plays for you. If you stay away, or it makes over a quarter of your moves, this round scores 0 for you."
      : "No other person is playing, so the game ends, and this round scores 0 for you.";
    return [leave(`${cost} Leaving the table does not withdraw you from the tournament.`)];
  }
  if (view.status === "playing") {
    const [warning, cost] = othersStay(view)
      ? [
          "A bot plays for you until you come back.",
          "If you stay away, or it makes over a quarter of your moves, you are rated as last.",
        ]
      : ["No other person is playing, so the game ends.", "You are rated as last."];
    return [leave(view.rated ? `${warning} ${cost}` : warning)];
  }
  if (!isHost(view)) return [leave("Your seat opens for someone else.")];
  return [
    othersStay(view) && leave("Your seat opens for someone else, and the others may start without you."),
    exit("Call off", "The table closes for everyone.", ""),
  ];
}

const kick = (view, { seat }) => post(`/games/${view.id}/kick`, { seat }).catch(rewordFor(view));

export function removePlayer(view, seat) {
  const name = nameOf(seat);
  about(
    "seats",
    confirmThen(`Remove ${name}`, `${name} cannot sit at this table again.`, () => kick(view, seat)),
  );
}

export function handToBotButton(view, seats) {
  const names = listed(seats.map(nameOf));
  const warning = `The table has waited two minutes for ${names}. They can come back at any time.`;
  async function hand() {
    try {
      for (const seat of seats) await kick(view, seat);
    } catch (error) {
      throw error.code === "too_soon"
        ? new Problem({ detail: `There is still time for ${names} to move.` })
        : error;
    }
  }
  return button("Let a bot play", () =>
    about("seats", confirmThen(`Let a bot play for ${names}`, warning, hand)),
  );
}

export const comeBackButton = (view) =>
  button("I’m back", () => post(`/games/${view.id}/seats`).catch(rewordFor(view)), "primary");
