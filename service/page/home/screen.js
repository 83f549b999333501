import { remember } from "../addresses.js";
import { hasDatabase } from "../api/database.js";
import { loadVariants } from "../api/variants.js";
import { ratingLinks } from "../ratings/home.js";
import { h } from "../ui/dom.js";
import { nameButton } from "../ui/identity.js";
import { complain } from "../ui/notice.js";
import { myGames, publicTables } from "./lists.js";
import { drawOffers, offerList } from "./offers.js";
import { answerPartnerLink } from "./partner.js";
import { roomsBox } from "./rooms.js";
import { setupForm } from "./setup.js";
import { logOpener } from "./upload.js";

/** It stays hidden on a server with no database. */
function challengeBox(variants, signal) {
  const box = h("section.box.stack.challenges", { "aria-label": "Challenges", hidden: true });
  hasDatabase()
    .then(
      async (has) => has && (await import("../challenge/home_box.js")).showChallenges(box, variants, signal),
    )
    .catch(complain);
  return box;
}

function tournamentBox(variants, signal) {
  const box = h("section.box.stack", { "aria-label": "Tournaments", hidden: true });
  hasDatabase()
    .then(
      async (has) =>
        has && (await import("../tournament/home_box.js")).showTournaments(box, variants, signal),
    )
    .catch(complain);
  return box;
}

export async function homeScreen({ signal, show }) {
  const variants = await loadVariants();
  signal.throwIfAborted();
  const offers = offerList();
  show(
    h(
      "div.home",
      h(
        "header",
        h("h1", h("img", { src: "/page/style/icon.svg", alt: "" }), "tricklog"),
        nameButton(signal),
      ),
      offers,
      setupForm(variants),
      h(
        "div.stack",
        ratingLinks(signal),
        roomsBox(signal),
        myGames(signal, (games) => drawOffers(offers, games)),
        challengeBox(variants, signal),
        tournamentBox(variants, signal),
        publicTables(signal),
        logOpener(),
      ),
      h("footer", "Everything here goes through the ", h("a", { href: "/docs" }, "public API"), "."),
    ),
  );
}

/** The home screen, with the offer to be the partner of whoever sent the link. */
export async function partnerScreen(screen) {
  await homeScreen(screen);
  remember("#/");
  await answerPartnerLink(screen, await loadVariants()).catch(complain);
}
