// The player's own games, and the public tables.

import { forEachPlayer, me } from "../api/player.js";
import { firstOf, followRunningGames } from "../api/client.js";
import { h, redraw } from "../ui/dom.js";
import { complainUnlessPassing } from "../ui/notice.js";
import { keepFresh } from "./refresh.js";
import { byLastMove, gameList, isMyTurn } from "./rows.js";

const PAGE = 6;
const TABLES_OF_EACH_STATUS = 4;
const MORE = 24;
const REFRESH_MS = 10_000;
/** How far back to look for games that began, behind any that did not. */
const MOST_PASSED_OVER = 200;

async function endedGames(count, signal) {
  for (let asked = count; ; asked *= 4) {
    const { items, more } = await firstOf("/games", { status: ["finished", "abandoned"] }, asked, signal);
    const begun = items.filter(({ moved_at: movedAt }) => movedAt);
    if (!more || begun.length >= count || asked - count >= MOST_PASSED_OVER) return { items: begun, more };
  }
}

/** `onChange` is given all the games that are known, and whether the ended ones are among them yet. */
export function myGames(signal, onChange) {
  const list = gameList("My games", "Your games will be kept here.", showMore);
  const offline = h("p.quiet.lost", { role: "status" });
  let count, running, ended, isWhole, lasting;
  let asked = 0;

  function draw() {
    const mine = running.toSorted((a, b) => isMyTurn(b) - isMyTurn(a) || byLastMove(a, b));
    const past = ended.items.filter(({ id }) => !running.some((game) => game.id === id));
    const games = [...mine, ...past.sort(byLastMove)];
    const shown = Math.max(count, mine.filter(isMyTurn).length);
    list.draw(games.slice(0, shown), games.length > shown || ended.more);
    list.node.ariaBusy = isWhole ? null : "true";
    onChange(games, isWhole);
  }

  async function loadEnded() {
    const turn = ++asked;
    try {
      const loaded = await endedGames(count, lasting);
      if (turn === asked) ended = loaded;
    } finally {
      if (turn === asked) {
        isWhole = true;
        draw();
      }
    }
  }

  function showMore() {
    count += MORE;
    draw();
    return loadEnded();
  }

  list.node.classList.add("my-games");
  forEachPlayer(signal, (playerSignal) => {
    [count, running, ended, lasting] = [PAGE, [], { items: [], more: false }, playerSignal];
    isWhole = !me();
    asked++;
    list.node.classList.toggle("signed-out", !me());
    let stale = true;
    function onGames(games) {
      stale ||= running.some(({ id }) => !games.some((game) => game.id === id));
      running = games;
      draw();
      if (stale) loadEnded().catch(complainUnlessPassing);
      stale = false;
    }
    function onConnected(connected) {
      stale = true;
      if (!connected) list.node.ariaBusy = null;
      redraw(offline, connected, () => !connected && "Connection lost. Trying again…");
    }
    draw();
    if (me()) followRunningGames(lasting, onGames, onConnected);
  });
  list.node.append(offline);
  return list.node;
}

export function publicTables(signal) {
  const list = gameList("Public tables", "Nobody is at a public table just now.", showMore);
  let count = TABLES_OF_EACH_STATUS;

  const load = () =>
    Promise.all(["waiting", "playing"].map((status) => firstOf("/lobby", { status }, count, signal)));

  function draw(pages) {
    // A table may have started between the two answers.
    const games = new Map(pages.flatMap(({ items }) => items).map((game) => [game.id, game]));
    list.draw(
      [...games.values()],
      pages.some(({ more }) => more),
    );
  }

  function showMore() {
    count += MORE;
    return reload();
  }

  const reload = keepFresh(list.node, { signal, everyMs: REFRESH_MS, load, draw });
  return list.node;
}
