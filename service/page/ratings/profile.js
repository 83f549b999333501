// A player's rating and statistics in each game that they have played.

import { link } from "../addresses.js";
import { me } from "../api/player.js";
import { firstOf, get } from "../api/client.js";
import { loadVariants, variantOf } from "../api/variants.js";
import { topBar } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { requireToken } from "../ui/identity.js";
import { capital, counted } from "../words/names.js";
import { ratingChart } from "./chart.js";

const GAMES_CHARTED = 200;
const PROVISIONAL_GAMES = 10;

const share = (part, whole) => (whole ? `${part} of ${whole} (${Math.round((100 * part) / whole)}%)` : "0");

const PER_DEAL = { penalty_points: "Penalty points a deal", tricks_taken: "Tricks a deal" };

/** A game's own counts. Two such as `nils_bid` and `nils_made` are one figure. */
function figures({ games, won, forfeited, deals, counts }) {
  const own = Object.entries(counts).flatMap(([name, count]) => {
    if (name in PER_DEAL) return [[PER_DEAL[name], deals ? (count / deals).toFixed(1) : "0"]];
    const [bid, made] = ["_bid", "_made"].map((ending) => name.replace(/_(bid|made)$/, ending));
    if (bid === made || !(bid in counts && made in counts)) return [[capital(name), count]];
    return name === made ? [[capital(name), share(count, counts[bid])]] : [];
  });
  return [["Games won", share(won, games)], ["Forfeited", forfeited], ["Deals", deals], ...own];
}

function standing({ rating, provisional, rated_games }) {
  if (rating === null) return h("p.quiet", "No rated game yet.");
  const note = provisional
    ? `Provisional for ${counted(PROVISIONAL_GAMES - rated_games, "more rated game")}`
    : counted(rated_games, "rated game");
  return h("p.rating", h("span.unseen", "Rating "), h("b", rating), " ", h("small", note));
}

async function section(playerId, stats, signal) {
  const { variant } = stats;
  const { title } = variantOf(stats);
  const history =
    stats.rated_games > 1 &&
    (await firstOf(`/players/${playerId}/ratings`, { variant }, GAMES_CHARTED, signal));
  return h(
    "section.box.record",
    { "aria-label": title },
    h("header", h("h2", title), h("a", { href: link("leaderboard", variant) }, "Leaderboard")),
    h("div.stack", standing(stats), history?.items?.length > 1 && ratingChart(history.items.reverse())),
    h(
      "dl",
      figures(stats).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
    ),
  );
}

export async function profileScreen({ id, signal, show }) {
  await Promise.all([requireToken(), loadVariants()]);
  const playerId = id === "me" ? me().id : id;
  const [player, { items }] = await Promise.all([
    get(`/players/${playerId}`, {}, { signal }),
    get(`/players/${playerId}/stats`, {}, { signal }),
  ]);
  const sections = await Promise.all(items.map((stats) => section(playerId, stats, signal)));
  signal.throwIfAborted();
  document.title = `${player.name} · tricklog`;
  show(
    h(
      "div.ratings",
      topBar(h("h1.name", h("bdi", player.name), player.bot && h("small", "A program"))),
      h(
        "div.stack",
        sections,
        !items.length && h("p.box.quiet", "No game has counted yet. Practice games and challenges do not."),
      ),
    ),
  );
}
