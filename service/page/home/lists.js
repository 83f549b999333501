// The player's own games, and the public tables.

import { forEachPlayer, me } from "../api/player.js";
import { firstOf, followRunningGames } from "../api/client.js";
import { seatKeptForMe } from "../table/company.js";
import { every } from "../time.js";
import { h, redraw } from "../ui/dom.js";
import { complain, complainUnlessPassing, needsPlayer } from "../ui/notice.js";
import { gameList, isMyTurn, lastMove } from "./rows.js";

const PAGE = 6;
const TABLES_OF_EACH_STATUS = 4;
const MORE = 24;
const REFRESH_MS = 10_000;

const byLastMove = (a, b) => lastMove(b).localeCompare(lastMove(a));

/** `onOffers` is given the games in which a seat is kept for the player, whenever they may have changed. */
export function myGames(signal, onOffers) {
  const list = gameList("My games", "Your games will be kept here.", showMore);
  const offline = h("p.quiet", { role: "status" });
  let count, running, ended, lasting;
  let asked = 0;

  function draw() {
    const mine = running.filter((game) => !seatKeptForMe(game));
    mine.sort((a, b) => isMyTurn(b) - isMyTurn(a) || byLastMove(a, b));
    const past = ended.items.filter(({ id }) => !running.some((game) => game.id === id));
    const games = [...mine, ...past.sort(byLastMove)];
    const shown = Math.max(count, mine.filter(isMyTurn).length);
    list.draw(games.slice(0, shown), games.length > shown || ended.more);
  }

  async function loadEnded() {
    const turn = ++asked;
    const loaded = await firstOf("/games", { status: ["finished", "abandoned"] }, count, lasting);
    if (turn !== asked) return;
    ended = loaded;
    draw();
  }

  function showMore() {
    count += MORE;
    draw();
    return loadEnded();
  }

  forEachPlayer(signal, (playerSignal) => {
    [count, running, ended, lasting] = [PAGE, [], { items: [], more: false }, playerSignal];
    let stale = true;
    function onGames(games) {
      stale ||= running.some(({ id }) => !games.some((game) => game.id === id));
      running = games;
      onOffers(games.filter(seatKeptForMe));
      if (games.length || !stale) draw();
      if (stale) loadEnded().catch(complainUnlessPassing);
      stale = false;
    }
    function onConnected(connected) {
      stale = true;
      redraw(offline, connected, () => !connected && "Connection lost. Trying again…");
    }
    onOffers([]);
    if (me()) followRunningGames(lasting, onGames, onConnected);
    else draw();
  });
  list.node.append(offline);
  return list.node;
}

export function publicTables(signal) {
  const list = gameList("Public tables", "Nobody is at a public table just now.", showMore);
  let count = TABLES_OF_EACH_STATUS;

  async function load() {
    const pages = await Promise.all(
      ["waiting", "playing"].map((status) => firstOf("/lobby", { status }, count, signal)),
    );
    // A table may have started between the two answers.
    const games = new Map(pages.flatMap(({ items }) => items).map((game) => [game.id, game]));
    list.node.hidden = false;
    list.draw(
      [...games.values()],
      pages.some(({ more }) => more),
    );
  }

  function showMore() {
    count += MORE;
    return load();
  }

  const hideOrComplain = (error) => (needsPlayer(error) ? (list.node.hidden = true) : complain(error));
  forEachPlayer(signal, () => load().catch(hideOrComplain));
  every(REFRESH_MS, signal, () => document.hidden || load().catch(complainUnlessPassing));
  return list.node;
}
