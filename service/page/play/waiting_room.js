// The table before the start: what will be played, who is still to come, and what can be done about it.

import { link } from "../addresses.js";
import { get, remove } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { recall } from "../storage.js";
import { clock } from "../table/clock.js";
import {
  hostSeat,
  isDeserted,
  isHost,
  keptSeats,
  maySeatBots,
  mayTake,
  openSeats,
  otherHumans,
  seatKeptForMe,
} from "../table/company.js";
import { terms } from "../table/terms.js";
import { hasCome } from "../time.js";
import { button, field, select } from "../ui/controls.js";
import { about, confirmThen, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { complainUnlessPassing } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { BUILT_IN_LEVELS, botChoices, counted, hostName, keptFor, listed, nameOf } from "../words/names.js";
import { whereIs } from "../words/places.js";
import { rewordFor } from "../words/refusals.js";
import { leaveButtons, removePlayer, seatBot, sit } from "./seating.js";

/** The bot that the host chose for this seat in the form, before opening it to friends. */
const plannedLevel = (view, seat) => recall("levels")?.[view.id]?.[seat] ?? "normal";

function openSeatDialog(view, invite, seat) {
  const levels = view.rated ? BUILT_IN_LEVELS : variantOf(view).levels;
  const level = select(botChoices(levels), plannedLevel(view, seat.seat));
  const closing = (action) => async () => {
    await action();
    box.close();
  };
  const box = dialog(
    `The seat ${whereIs(view, seat.seat)}`,
    seat.reserved_for && h("p", `It is kept for ${keptFor(seat)}, who cannot join once a bot has it.`),
    field("Bot", level),
    h(
      "div.actions",
      button(
        "Add bot",
        closing(() => seatBot(view, seat.seat, level.value)),
        "primary",
      ),
      mayTake(view, seat) &&
        button(
          "Sit here",
          closing(() => sit(view, invite, seat.seat)),
        ),
    ),
  );
  about("seats", box);
}

/** One button at most, so that six seats fit a small phone. */
export function seatButton(view, invite, seat) {
  const labelled = (text, rest, action) => button([text, h("span.unseen", rest)], action);
  if (seat.kind === "human" && seat.seat !== view.you && isHost(view))
    return labelled("Remove", ` ${nameOf(seat)}`, () => removePlayer(view, seat));
  if (seat.kind !== "open") return null;
  const place = whereIs(view, seat.seat);
  if (maySeatBots(view))
    return labelled("Fill", ` the seat ${place}`, () => openSeatDialog(view, invite, seat));
  return mayTake(view, seat) && labelled("Sit here", ` ${place}`, () => sit(view, invite, seat.seat));
}

const keptWords = (names) => `${names.length > 1 ? "Seats are" : "A seat is"} kept for ${listed(names)}`;

function startWithBots(view) {
  async function start() {
    for (const { seat } of openSeats(view)) await seatBot(view, seat, plannedLevel(view, seat));
  }
  const names = keptSeats(view).map(keptFor);
  if (!names.length) return start();
  const warning = `${keptWords(names)}, who cannot join once bots sit down.`;
  about("seats", confirmThen("Start without them", warning, start));
}

function whoMaySit(view) {
  if (view.removed) return "You were removed from this table, and cannot sit at it again. ";
  if (view.rated && view.quick_match) return "Seats are drawn, and names shown, when the game starts. ";
  const names = keptSeats(view).map((seat) => (seat === seatKeptForMe(view) ? "you" : keptFor(seat)));
  const kept = names.length > 0 && `${keptWords(names)}. `;
  if (view.operator_entry) return [kept, "Players enter this room in the app that runs it. "];
  if (view.room) return [kept, "Others come by entering the same room. "];
  const anyone = view.visibility === "public" && !view.rematch_of ? "Anyone" : "Anyone with this link";
  const free = openSeats(view).length > names.length && `${anyone} can take ${kept ? "another" : "a"} seat. `;
  return [kept, free];
}

function whoMayStart(view) {
  if (view.removed) return null;
  if (isDeserted(view)) return "The game needs a person at the table.";
  if (view.deadline) return ["Bots take the open seats in ", clock(view.deadline), "."];
  if (view.room) return "The game starts when the table is full.";
  if (view.creator_id === null) return null;
  const [host, isPrivate] = [hostName(view), view.visibility === "private"];
  if (isHost(view))
    return (
      !view.bots_at &&
      otherHumans(view).length > 0 &&
      "If you are gone for two minutes, your guests may start."
    );
  if (!view.bots_at)
    return `${host} may start with bots. So may anyone seated, if ${host} is gone for two minutes.`;
  if (!hasCome(view.bots_at)) {
    const words = isPrivate
      ? `${host} is not here. You may start with bots in `
      : `${host} may start with bots, and anyone seated may in `;
    return [words, clock(view.bots_at), "."];
  }
  const why = hostSeat(view) ? isPrivate && `${host} is not here. ` : "The host has left. ";
  return [why, "Anyone seated may start with bots."];
}

/** By game, since the waiting room is drawn again whenever somebody comes. */
const roomTitles = new Map();

/** A room that has been removed has none. */
function roomTitle({ id, room }) {
  const line = h("p.room-title", roomTitles.get(id));
  async function load() {
    const { items } = await get("/rooms");
    roomTitles.set(id, items.find(({ name }) => name === room)?.title);
    fill(line, roomTitles.get(id));
  }
  if (!roomTitles.has(id)) load().catch(complainUnlessPassing);
  return line;
}

export function waitingRoom(view, invite) {
  const open = openSeats(view);
  const kept = seatKeptForMe(view);
  async function decline() {
    await remove(`/games/${view.id}/seats/${kept.seat}`).catch(rewordFor(view));
    location.hash = "#/";
  }
  return h(
    "div.lounge",
    view.room && roomTitle(view),
    h("h2", `Waiting for ${counted(open.length, "player")}`),
    terms(view),
    h("p.quiet", whoMaySit(view), whoMayStart(view)),
    !view.room &&
      (view.you !== null || isHost(view)) &&
      shareBox("Link to this table", link("game", view.id, { invite })),
    h(
      "div.actions",
      view.you === null &&
        open.some((seat) => mayTake(view, seat)) &&
        button(kept ? "Take your seat" : "Take a seat", () => sit(view, invite), "primary"),
      kept && button("Decline", decline),
      maySeatBots(view) && button("Start with bots", () => startWithBots(view), "primary"),
      leaveButtons(view),
    ),
  );
}

/** All that the waiting room shows and that can change, so that it is drawn again only then. */
export const waitingFacts = (view) => [
  [view.seats, view.you, view.removed, view.creator_name],
  [view.deadline, view.bots_at, hasCome(view.bots_at)],
];
