// Plays one deal against the server's bots, and tells it as it goes.
//
//   node examples/play.mjs http://127.0.0.1:8000 [VARIANT]

import { Tricklog } from "./tricklog.mjs";

const [url, variant = "spades"] = process.argv.slice(2);
if (!url) {
  console.error("Usage: node play.mjs URL [VARIANT]");
  process.exit(2);
}

// An app asks its player here.
function choose({ type, cards, bids, count }) {
  if (type === "blind") return { type, blind: false };
  if (type === "bid") return { type, bid: bids.includes(3) ? 3 : bids[0] };
  return type === "pass" ? { type, cards: cards.slice(-count) } : { type, card: cards[0] };
}

const client = new Tricklog(url, { onRetry: (error) => console.error(`Trying again: ${error.message}`) });
client.token = (await client.request("POST", "/v1/players", { name: "Ann" })).token;
const game = await client.request("POST", "/v1/games", { variant, options: { deals: 1 } });

for await (const { event, view, reset } of client.follow(game.id)) {
  if (reset) console.log("The server lost some moves. From the start:");
  if (event?.type === "bid_made") console.log(`Seat ${event.seat} bids ${event.bid}.`);
  if (event?.type === "card_played") console.log(`Seat ${event.seat} plays ${event.card}.`);
  if (event?.type === "trick_won") console.log(`Seat ${event.seat} wins trick ${event.trick}.`);
  if (event?.type === "game_finished") console.log(`Final scores: ${event.scores.join(", ")}.`);
  if (view?.legal) await client.move(view, choose(view.legal));
}
