// "Play on from here": a practice game that starts at a frame.

import { goToGame } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { markRead } from "../play/sat_out.js";
import { button, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { requireName } from "../ui/identity.js";
import { botChoices, hasEnded, nameOf } from "../words/names.js";

/** The last frame from which there is something left to play. A fork stands after all that a move brings. */
export function lastToPlayOn(frames) {
  const { view } = frames.at(-1);
  if (view.status !== "finished" || view.reason === "decision") return frames.length - hasEnded(view);
  return frames.findLastIndex(({ event }) => event.by);
}

/** The visitor's own seat, or else a person's, before any bot's. */
function likeliestSeat({ seats, you, to_move: toMove }, mistake) {
  const people = seats.filter(({ kind }) => kind === "human").map(({ seat }) => seat);
  const likely = [mistake?.seat, ...toMove].filter((seat) => seat !== undefined);
  return you ?? likely.find((seat) => people.includes(seat)) ?? people[0] ?? likely[0] ?? 0;
}

/** `mistake` is the judgement of this frame's move, which the player may want to make again. */
export function openFork(fork, { seq, view }, mistake) {
  const undo = h("input", { type: "checkbox" });
  const offerUndo = (chosen) => (undo.checked = chosen === mistake?.seat);
  const names = view.seats.map((one) => [one.seat, nameOf(one) + (one.seat === view.you ? " (you)" : "")]);
  const seat = select(names, likeliestSeat(view, mistake), offerUndo);
  const level = select(botChoices(variantOf(view).levels), "normal");
  offerUndo(seat.selectedIndex);

  async function start() {
    await requireName();
    const seats = view.seats.map((_, number) =>
      number === seat.selectedIndex ? { kind: "me" } : { kind: "bot", level: level.value },
    );
    const game = await fork({ at: undo.checked ? seq - 1 : seq, seats, aids: true });
    markRead(game.id, view);
    goToGame(game);
  }

  const whose = mistake && (mistake.seat === view.you ? "your" : `${nameOf(view.seats[mistake.seat])}’s`);
  dialog(
    "Play on from here",
    h("p.quiet", "A private practice game starts from this position, with the same cards, hints and undo."),
    field("Take the seat of", seat),
    field("The others", level),
    mistake && field(`Take ${whose} mistake back first`, undo),
    button("Start", start, "primary"),
  );
}
