// Taking a player to their table when a round starts.

import { link, reopen } from "../addresses.js";
import { followRunningGames } from "../api/client.js";
import { forEachPlayer, me } from "../api/player.js";
import { keep, recall } from "../storage.js";
import { tell } from "../ui/notice.js";

const TABLES_KEPT = 10;

const visited = () => recall("tables") ?? [];

/** A player is taken to a table once, and may then look at something else. */
export function markVisited(gameId) {
  if (!visited().includes(gameId)) keep("tables", [gameId, ...visited()].slice(0, TABLES_KEPT));
}

/** It listens to the player's games, so it works at once, and in a hidden tab too. */
export function usher(tournamentId, signal) {
  function look(games) {
    const game = games.find((one) => one.tournament_id === tournamentId && !visited().includes(one.id));
    if (!game || signal.aborted || ["left", "removed"].includes(game.seats[game.you].away)) return;
    markVisited(game.id);
    history.pushState(null, "", link("game", game.id));
    reopen();
    tell("The round has started. This is your table.");
  }
  forEachPlayer(signal, (lasting) => me() && followRunningGames(lasting, look));
}
