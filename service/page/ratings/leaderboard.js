// The best-rated players of one game, and where you stand among them.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { loadVariants } from "../api/variants.js";
import { recall } from "../storage.js";
import { button, field, topBar } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const HEADINGS = ["Rank", "Player", "Rating", "Games"];

function row({ rank, player_id, name, rating, rated_games }, you) {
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
    h("td", h("b", rating)),
    h("td", rated_games),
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
  const headings = HEADINGS.map((text) => h("th", { scope: "col" }, text));
  return [h("table.leaderboard", h("thead", h("tr", headings)), body, foot), more];
}

export async function leaderboardScreen({ id, given, signal, show }) {
  const variants = await loadVariants();
  const name = id || (variants.find((one) => one.name === recall("variant")) ?? variants[0]).name;
  const query = given.get("bots") === "true" ? { bots: true } : {};
  const load = (more) => get(`/leaderboards/${name}`, { ...query, ...more }, { signal });
  const page = await load();
  const programs = h("input", {
    type: "checkbox",
    checked: query.bots,
    onchange: () => (location.hash = link("leaderboard", name, { bots: programs.checked || null })),
  });
  const tab = (one) =>
    h(
      "a.button",
      { href: link("leaderboard", one.name, query), "aria-current": one.name === name && "page" },
      one.title,
    );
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
          field("Show programs instead", programs),
          page.items.length ? table(load, page) : h("p", "Nobody is on this leaderboard yet."),
          h("small", "A place takes ten rated games, and one of them in the last 30 days."),
        ),
      ),
    ),
  );
}
