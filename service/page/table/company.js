// Who is at a table, and what they may do about each other. The server has the last word on all of it.

import { me } from "../api/player.js";
import { hasCome } from "../time.js";

const isMe = (id) => id != null && id === me()?.id;

export const isHost = (view) => isMe(view.creator_id) && !view.removed;
export const hostSeat = (view) => view.seats.find(({ player_id: id }) => id && id === view.creator_id);
export const humans = (view) => view.seats.filter(({ kind }) => kind === "human");
export const otherHumans = (view) => humans(view).filter(({ seat }) => seat !== view.you);
export const openSeats = (view) => view.seats.filter(({ kind }) => kind === "open");
export const keptSeats = (view) => openSeats(view).filter((seat) => seat.reserved_for);
export const seatKeptForMe = (view) =>
  view.status === "waiting" ? keptSeats(view).find((seat) => isMe(seat.reserved_for)) : undefined;

/** At the operator's table a player keeps to one seat, and a room or a rated match gives its own. */
export function mayTake(view, seat) {
  if (seat.kind !== "open" || view.removed) return false;
  if (view.operator_entry || (view.rated && view.quick_match)) return false;
  if (seat.reserved_for) return isMe(seat.reserved_for);
  if (view.room) return false;
  return view.creator_id !== null || view.quick_match || (view.you === null && !seatKeptForMe(view));
}

/** Running out of time, or keeping the table waiting, is not leaving. */
export const hasGone = (seat) => ["left", "deleted", "removed"].includes(seat.away);

/** With every person away, the game stops at the turn of one who ran out of time. */
export const isPaused = (view) =>
  view.status === "playing" &&
  humans(view).every(({ away }) => away) &&
  humans(view).some(({ away }) => away === "timeout");

/** The host has got up, and nobody else sits there. */
export const isDeserted = (view) => view.bots_at === view.created_at && !humans(view).length;

export const maySeatBots = (view) =>
  isHost(view) ? !isDeserted(view) : view.you !== null && hasCome(view.bots_at);

/** The others whom the table is waiting for, and whose seats this player may hand to a bot by now. */
export function silentSeats(view) {
  const host = hostSeat(view);
  const hostless = !host || host.away || view.to_move.includes(host.seat);
  const playing = view.you !== null && view.seats[view.you].away !== "removed";
  if (!hasCome(view.kickable_at) || !(isHost(view) || (playing && hostless))) return [];
  return otherHumans(view).filter(({ seat, away }) => !away && view.to_move.includes(seat));
}
