import { remember } from "../addresses.js";
import { hasDatabase } from "../api/database.js";
import { loadVariants } from "../api/variants.js";
import { showRatingLinks } from "../ratings/home.js";
import { h } from "../ui/dom.js";
import { nameButton } from "../ui/identity.js";
import { fetched } from "../ui/lazy.js";
import { complain } from "../ui/notice.js";
import { myGames, publicTables } from "./lists.js";
import { answerPartnerLink } from "./partner.js";
import { roomsBox } from "./rooms.js";
import { setupForm } from "./setup.js";
import { upNext } from "./up_next.js";
import { logOpener } from "./upload.js";

// Fetched with the page, since the connection may be gone by the time that this screen is opened.
const logo = h("img", { src: "/page/style/icon.svg", alt: "" });

/** `show` fills the box, which stays hidden on a server with no database. */
function withDatabase(selector, label, show) {
  const box = h(selector, { "aria-label": label, "aria-busy": "true", hidden: true });
  const giveUp = () => (box.ariaBusy = null);
  hasDatabase()
    .then((has) => (has ? show(box) : giveUp()))
    .catch((error) => {
      giveUp();
      complain(error);
    });
  return box;
}

export async function homeScreen({ signal, show }) {
  const variants = await loadVariants();
  signal.throwIfAborted();
  const next = upNext(variants[0]);
  show(
    h(
      "div.home",
      h("header", h("h1", logo, "tricklog"), nameButton(signal)),
      next.node,
      myGames(signal, next.draw),
      setupForm(variants),
      h(
        "div.stack.elsewhere",
        withDatabase("nav.actions", "Ratings", (box) => showRatingLinks(box, signal)),
        roomsBox(signal),
        withDatabase("section.box.stack.challenges", "Challenges", async (box) =>
          (await fetched(import("../challenge/home_box.js"))).showChallenges(
            box,
            variants,
            signal,
            next.setBoards,
          ),
        ),
        withDatabase("section.box.stack", "Tournaments", async (box) =>
          (await fetched(import("../tournament/home_box.js"))).showTournaments(box, variants, signal),
        ),
        publicTables(signal),
        logOpener(),
        h("footer", "Everything here goes through the ", h("a", { href: "/docs" }, "public API"), "."),
      ),
    ),
  );
}

/** The home screen, with the offer to be the partner of whoever sent the link. */
export async function partnerScreen(screen) {
  await homeScreen(screen);
  await answerPartnerLink(screen, await loadVariants()).catch((error) => {
    if (!screen.signal.aborted) remember("#/");
    complain(error);
  });
}
