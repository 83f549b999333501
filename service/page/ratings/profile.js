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

function figures({ games, won, forfeited, deals, counts }) {
  const { contracts_bid, contracts_made, nils_bid, nils_made, penalty_points, tricks_taken, ...others } =
    counts;
  const perDeal = (total) => (deals ? (total / deals).toFixed(1) : "0");
  return [
    ["Games won", share(won, games)],
    ["Forfeited", forfeited],
    ["Deals", deals],
    contracts_bid !== undefined && ["Contracts made", share(contracts_made, contracts_bid)],
    nils_bid !== undefined && ["Nils made", share(nils_made, nils_bid)],
    penalty_points !== undefined && ["Penalty points a deal", perDeal(penalty_points)],
    tricks_taken !== undefined && ["Tricks a deal", perDeal(tricks_taken)],
    ...Object.entries(others).map(([name, count]) => [capital(name), count]),
  ].filter(Boolean);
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
