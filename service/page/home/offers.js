// A seat that is kept for the player, to take or decline.

import { goToGame, link } from "../addresses.js";
import { post, remove } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { clock } from "../table/clock.js";
import { humans, seatKeptForMe } from "../table/company.js";
import { terms } from "../table/terms.js";
import { button } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notice.js";
import { hostName, nameOf } from "../words/names.js";
import { rewordFor } from "../words/refusals.js";

function invitation(game) {
  const { title } = variantOf(game);
  const partner = humans(game).find(({ side }) => side === seatKeptForMe(game).side);
  if (game.creator_id)
    return `${hostName(game)} ${game.rematch_of ? "wants a rematch of" : "invites you to"} ${title}`;
  if (partner && game.quick_match) return `${nameOf(partner)} wants you as a partner at ${title}`;
  return `A seat is kept for you at ${title}`;
}

export function offer(game) {
  const seats = `/games/${game.id}/seats`;
  return h(
    "div.offers",
    h(
      "div.words",
      h("h2", h("a", { href: link("game", game.id) }, invitation(game))),
      game.operator_entry && h("p", "To take it, enter the room in the app that runs it."),
      game.deadline && h("p", "A bot takes your seat in ", clock(game.deadline), "."),
      terms(game),
    ),
    h(
      "div.actions",
      !game.operator_entry &&
        button("Take your seat", async () => goToGame(await post(seats).catch(rewordFor(game))), "primary"),
      button("Decline", () => remove(`${seats}/${seatKeptForMe(game).seat}`)),
    ),
  );
}

/** For an offer that has just come into `card`, which may be out of sight. */
export function announceOffer(card, game) {
  // A player who has sent their partner link is waiting for just this.
  if (closeDialogs("offers")) card.scrollIntoView({ block: "center" });
  else if (card.getBoundingClientRect().top < 0) tell(`${invitation(game)}. Answer at the top of the page.`);
}
