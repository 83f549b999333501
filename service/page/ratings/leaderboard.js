// The best players of one game, of all time or in a period, and where you stand among them.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { loadVariants } from "../api/variants.js";
import { me } from "../api/player.js";
import { recall } from "../storage.js";
import { hasCome } from "../time.js";
import { button, field, topBar } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { periodSteps, periodTabs } from "./periods.js";

const AROUND = 7;

function row({ rank, player_id, name, rating, rated_games, won, games }, you) {
  const yours = player_id === you?.player_id;
  return h(
    "tr",
    { "aria-current": yours && "true" },
    h("td", rank.toLocaleString("en-GB")),
    h(
      "th",
      { scope: "row" },
      h("a", { href: link("player", player_id) }, h("bdi.name", name), yours && h("span.tag", "You")),
    ),
    h("td", h("b", won ?? rating)),
    h("td", games ?? rated_games),
  );
}

function table(load, first) {
  const [body, foot, more] = [h("tbody"), h("tfoot"), button("Show more", showMore)];
  const rows = new Map();
  let next;

  function add(page) {
    // A player whose rating fell between two pages comes in both.
    for (const item of page.items) if (!rows.has(item.player_id)) rows.set(item.player_id, item);
    const { you } = page;
    fill(
      body,
      [...rows.values()].map((item) => row(item, you)),
    );
    fill(foot, you && !rows.has(you.player_id) && row(you, you));
    next = page.next;
    more.hidden = !next;
  }

  async function showMore() {
    add(await load({ cursor: next }));
  }

  add(first);
  const columns = ["Rank", "Player", first.period ? "Won" : "Rating", "Games"];
  const headings = columns.map((text) => h("th", { scope: "col" }, text));
  return [h("table.leaderboard", h("thead", h("tr", headings)), body, foot), more];
}

function explanation({ period, room }, page) {
  if (!period) return "A place takes ten rated games, and one of them in the last 30 days.";
  const where = room ? ` in the room ${room}` : "";
  const zone = page.period.time_zone.replaceAll("_", " ");
  return `Places go by rated games won${where}. A day begins at midnight, ${zone} time.`;
}

export async function leaderboardScreen({ id, given, signal, show }) {
  const variants = await loadVariants();
  const name = id || (variants.find((one) => one.name === recall("variant")) ?? variants[0]).name;
  const query = Object.fromEntries(["period", "on", "room"].map((key) => [key, given.get(key)]));
  query.bots = given.get("bots") === "true" || null;
  query.around = me() && given.get("around") === "me" ? "me" : null;
  const ask = (more) => get(`/leaderboards/${name}`, { ...query, ...more }, { signal });
  const page = await ask({ limit: query.around && AROUND });
  // Later pages are of the same period, even if midnight passes.
  const load = (more) => ask({ on: page.period?.first_day, ...more });
  const to = (changes) => link("leaderboard", name, { ...query, ...changes });
  const toggle = (key, value) =>
    h("input", {
      type: "checkbox",
      checked: Boolean(query[key]),
      onchange: ({ target }) => (location.hash = to({ [key]: target.checked ? value : null })),
    });
  const tab = (one) =>
    h(
      "a.button",
      { href: link("leaderboard", one.name, query), "aria-current": one.name === name && "page" },
      one.title,
    );
  const over = page.period && hasCome(page.period.ends_at);
  document.title = "Leaderboard · tricklog";
  show(
    h(
      "div.ratings",
      topBar(h("h1", "Leaderboard")),
      h(
        "div.stack",
        h("nav", { "aria-label": "Game" }, variants.map(tab)),
        h(
          "div.box.stack",
          periodTabs(query.period, to),
          page.period && periodSteps(query.period, page.period, to),
          page.you && field("Around me", toggle("around", "me")),
          field("Show programs instead", toggle("bots", true)),
          page.items.length
            ? table(load, page)
            : h("p", `Nobody is on this leaderboard${over ? "" : " yet"}.`),
          h("small", explanation(query, page)),
        ),
      ),
    ),
  );
  if (query.around) document.querySelector(".leaderboard [aria-current]")?.scrollIntoView({ block: "center" });
}
