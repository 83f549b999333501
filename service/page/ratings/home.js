// What the home screen offers of ratings. Each part stays hidden on a server with no database.

import { link } from "../addresses.js";
import { hasDatabase } from "../api/database.js";
import { me } from "../api/player.js";
import { field } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** It keeps its place meanwhile, so that its coming moves nothing. */
export function ratedSwitch(checkbox) {
  const node = field("Rated", checkbox, "Against bots or in a quick match. Leaving counts as coming last.");
  node.style.visibility = "hidden";
  hasDatabase().then((has) => has && node.style.removeProperty("visibility"));
  return node;
}

/** Fills `node` and shows it. */
export function showRatingLinks(node, signal) {
  const profile = h("a.button", { href: link("player", "me") }, "Your profile");
  const offerProfile = () => (profile.hidden = !me() || Boolean(me().guest));
  addEventListener("player", offerProfile, { signal });
  offerProfile();
  const leaderboard = h("a.button", { href: link("leaderboard", "") }, "Leaderboard");
  Object.assign(fill(node, profile, leaderboard), { hidden: false, ariaBusy: null });
}
