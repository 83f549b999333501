// Tournaments on the home screen: the player's own, the public ones, and making one.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { me } from "../api/player.js";
import { variantOf } from "../api/variants.js";
import { keepFresh } from "../home/refresh.js";
import { button } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { fetched } from "../ui/lazy.js";
import { counted, hasEnded } from "../words/names.js";

const FIRST = 3;
const MOST = 192;
const REFRESH_MS = 30_000;
const STATES = { waiting: "Open", finished: "Finished", abandoned: "Called off" };

function row(tournament) {
  const { id, title, status, round, rounds, players, entry, organiser_id: organiser } = tournament;
  const part = organiser && organiser === me()?.id ? "Yours" : entry?.status === "entered" && "Entered";
  const notes = [part, variantOf(tournament).title, counted(players, "player")];
  return h(
    "li",
    h(
      "a",
      { href: link("tournament", id) },
      h("strong.name", h("bdi", title)),
      h(tournament.game_id ? "span.tag.due" : "span.tag", STATES[status] ?? `Round ${round}/${rounds}`),
      h("small.name", notes.filter(Boolean).join(" · ")),
    ),
  );
}

async function organise(variants) {
  const { openForm } = await fetched(import("./form.js"));
  openForm(variants);
}

/** Fills `node` and shows it. */
export function showTournaments(node, variants, signal) {
  let limit = FIRST;
  /** By tournament, the signal for whose length it has an usher. */
  const ushered = new Map();

  function load(lasting) {
    const list = (mine) => get("/tournaments", { mine, limit }, { signal: lasting, attempts: 1 });
    // The player's own are asked for apart, or newer public ones would push them out.
    return Promise.all([me() && list(true), list(false)].filter(Boolean));
  }

  function showOlder() {
    limit *= 4;
    return reload();
  }

  async function draw(pages, lasting) {
    const found = new Map(pages.flatMap(({ items }) => items).map((one) => [one.id, one]));
    const shown = [...found.values()].sort((a, b) => hasEnded(a) - hasEnded(b));
    const hasMore = pages.some(({ next }) => next) && limit < MOST;
    redraw(node, [shown, hasMore, me()?.id], () => [
      h("h2", "Tournaments"),
      shown.length
        ? h("ul.games", shown.map(row))
        : h("p.quiet", "An evening of rounds for a club or friends."),
      h(
        "div.actions",
        button("Organise a tournament", () => organise(variants)),
        hasMore && button("Older tournaments", showOlder),
      ),
    ]);
    for (const one of shown) {
      if (one.entry?.status !== "entered" || hasEnded(one) || ushered.get(one.id) === lasting) continue;
      ushered.set(one.id, lasting);
      (await fetched(import("./usher.js"))).usher(one.id, lasting);
    }
  }

  const reload = keepFresh(node, { signal, everyMs: REFRESH_MS, load, draw });
}
