// @ts-check
// A newcomer's first deal of a Learning game: each turn brings a word on what it asks, and the hint.

import { keep, recall } from "../storage.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isThrownIn } from "../words/names.js";

/** @import { View } from "../tricklog/index.js" */

/**
 * The deal that is coached. Null until there has been one, and false after it.
 * @type {() => { game: string, deal: number } | false | null}
 */
const lesson = () => recall("coach");

/** @type {(view: View) => boolean} The server gives aids only to one person against bots, in an unrated game. */
const mayCoach = (view) => view.aids && view.you !== null && view.status === "playing";

/** @type {(view: View) => void} */
const startCoach = (view) => keep("coach", { game: view.id, deal: view.deal });

export const stopCoach = () => keep("coach", false);

/** @param {View} view */
export function isCoached(view) {
  const present = lesson();
  return Boolean(present && present.game === view.id && mayCoach(view));
}

/**
 * Begins with the first deal that it is shown, and ends once that has been played out.
 * @param {View} view
 */
export function advanceCoach(view) {
  const [present, scored] = [lesson(), view.last_deal];
  if (present === null && mayCoach(view) && view.phase) startCoach(view);
  if (present && present.game === view.id && scored && scored.deal >= present.deal && !isThrownIn(scored))
    stopCoach();
}

/** @type {(from: string | null, to: string) => void} An undo goes on with the same deal in another game. */
export function carryCoachOver(from, to) {
  const present = lesson();
  if (present && present.game === from) keep("coach", { ...present, game: to });
}

/** @type {Record<string, string>} */
const ASKED = {
  blind: "Choose before you see your cards.",
  bid: "Bid the tricks you expect to win.",
  call: "The calls decide how this deal is played.",
  pass: "Pick the cards to give away, then Pass.",
  discard: "Pick what to put away, then Discard.",
  lead: "You lead: tap a card to start the trick.",
  play: "Your turn: tap a card that is not dimmed.",
};

/** @type {(view: View) => string} */
export const coachWords = ({ legal, trick }) =>
  ASKED[legal?.type === "play" && !trick.length ? "lead" : (legal?.type ?? "")] ?? "";

/** @type {(view: View, onChange: () => void) => HTMLElement | false} */
export const coachField = (view, onChange) =>
  mayCoach(view) &&
  field(
    "Coach me in this deal",
    h("input", {
      type: "checkbox",
      checked: isCoached(view),
      onchange() {
        if (isCoached(view)) stopCoach();
        else startCoach(view);
        onChange();
      },
    }),
  );
