// Follows a player's home screen, declines each kept seat, and prints the ids in each list.

import { Tricklog } from "../../../clients/javascript/src/index.js";

const [url, token, id] = process.argv.slice(2);
const client = new Tricklog(url, { token, retryMs: 2 });

client.home.subscribe(async ({ games }, before) => {
  if (games === before.games) return;
  console.log(JSON.stringify(games.map((game) => game.id)));
  for (const game of games) {
    const kept = game.seats.find((seat) => seat.reserved_for === id);
    if (!kept) continue;
    await client.api.leaveSeat({ game_id: game.id, seat: kept.seat });
    console.log(JSON.stringify(["declined"]));
  }
});
