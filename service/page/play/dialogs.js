// What the buttons at the top of the table open.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { face } from "../cards/face.js";
import { soundField } from "../effects/sounds.js";
import { guide } from "../table/guide.js";
import { terms } from "../table/terms.js";
import { about, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { shareBox } from "../ui/share.js";
import { endsEarly, goal, optionValue, who } from "../words/names.js";
import { coachField } from "./coach.js";
import { muteField } from "./emotes.js";
import { paceField } from "./pace.js";
import { leaveButtons } from "./seating.js";

export function lastTrick(view) {
  const { winner, plays } = view.last_trick;
  const play = ({ seat, card }) =>
    h(seat === winner ? "li.winner" : "li", face(card, view), h("span.name", who(view, seat)));
  return [h("ol.plays", plays.map(play)), h("p.quiet", `${who(view, winner)} took the last trick.`)];
}

export const openLastTrick = (view) =>
  dialog("Last trick", view.last_trick ? lastTrick(view) : h("p.quiet", "No trick has been played yet."));

function houseRules(view) {
  const values = { ...view.options, deals: view.deals }; // Oh Hell's hand sizes may allow fewer.
  const rule = ({ name, label, description }) =>
    h("li", h("span", label), h("b", optionValue(values[name])), h("small", description));
  const options = variantOf(view).options.filter((option) => !(view.all_deals && endsEarly(option)));
  return h("ul.rules", options.map(rule));
}

/** The last of several paragraphs on scoring says which score ends the game. */
function withNoTarget(variant) {
  const { options, scoring } = variant;
  const namesTarget = options.some(endsEarly) && scoring.length > 1;
  return namesTarget ? { ...variant, scoring: scoring.slice(0, -1) } : variant;
}

/** Others may yet play the cards of a challenge or a tournament, so their tables are not for a friend to see. */
function linkToShare({ id, challenge_id: challenge, tournament_id: tournament }, invite) {
  if (challenge) return shareBox("Link to this challenge", link("challenge", challenge));
  return !tournament && shareBox("Link to this table", link("game", id, { invite }));
}

export function openMenu(view, invite, players, onCoachChange) {
  const variant = variantOf(view);
  const tournament =
    view.tournament_id && h("a.button", { href: link("tournament", view.tournament_id) }, "Tournament");
  const replay =
    view.last_deal && h("a.button", { href: link("replay", view.id, { invite }) }, "Replay past deals");
  const box = dialog(
    variant.title,
    h("p", goal(view, variant)),
    terms(view),
    h("details", h("summary", "How to play"), guide(view.all_deals ? withNoTarget(variant) : variant)),
    h("details", h("summary", "House rules"), houseRules(view)),
    players,
    coachField(view, onCoachChange),
    paceField(),
    soundField(),
    muteField(),
    linkToShare(view, invite),
    h(
      "details",
      h("summary", "Keyboard"),
      h("p.quiet", "← and → choose a card, a bid or a call, and Enter takes it."),
      h("p.quiet", "P passes the chosen cards, and D discards them."),
      h("p.quiet", "L shows the last trick, S the score sheet, E the emotes, and M this menu."),
      view.aids && h("p.quiet", "H asks for a hint, and U takes your last move back."),
    ),
    h("div.actions", tournament || replay, leaveButtons(view)),
  );
  if (view.you !== null) about("leaving", box);
}
