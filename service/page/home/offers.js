// The seats that are kept for the player, to take or decline.

import { goToGame, link } from "../addresses.js";
import { post, remove } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { clock } from "../table/clock.js";
import { humans, seatKeptForMe } from "../table/company.js";
import { terms } from "../table/terms.js";
import { button } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { h, reconcile } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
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

function offer(game) {
  const seats = `/games/${game.id}/seats`;
  return h(
    "li.box.stack",
    h("h2", h("a", { href: link("game", game.id) }, invitation(game))),
    terms(game),
    game.deadline && h("p.quiet", "A bot takes your seat in ", clock(game.deadline), "."),
    game.operator_entry && h("p", "To take it, enter the room in the app that runs it."),
    h(
      "div.actions",
      !game.operator_entry &&
        button("Take your seat", async () => goToGame(await post(seats).catch(rewordFor(game))), "primary"),
      button("Decline", () => remove(`${seats}/${seatKeptForMe(game).seat}`)),
    ),
  );
}

export const offerList = () => h("ul.offers", { "aria-label": "Seats kept for you", "aria-live": "polite" });

export function drawOffers(list, games) {
  const before = [...list.children].map(({ dataset }) => dataset.key).join();
  const ids = games.toSorted((a, b) => a.created_at.localeCompare(b.created_at)).map(({ id }) => id);
  if (before === ids.join()) return;
  reconcile(list, ids, (id) => offer(games.find((game) => game.id === id)));
  // Everything below has moved.
  settling(list.parentNode);
  const fresh = games.find(({ id }) => !before.includes(id));
  if (!fresh) return;
  const node = list.children[ids.indexOf(fresh.id)];
  // A player who has sent their partner link is waiting for just this.
  if (closeDialogs("offers")) node.scrollIntoView({ block: "center" });
  else if (node.getBoundingClientRect().top < 0) tell(`${invitation(fresh)}. Answer at the top of the page.`);
}
