// Plays one deal, and tells it as it goes. It is against the server's bots, unless a third word is given:
//
//   node examples/play.mjs http://127.0.0.1:8000 [VARIANT]
//   node examples/play.mjs http://127.0.0.1:8000 spades wait        prints its id, and waits to be invited
//   node examples/play.mjs http://127.0.0.1:8000 spades PLAYER_ID   asks for a quick match with that partner

import { Problem, Tricklog } from "../clients/javascript/src/index.js"; // In an app: from "tricklog".

const [url, variant = "spades", partner] = process.argv.slice(2);
if (!url) {
  console.error("Usage: node play.mjs URL [VARIANT [wait | PARTNER_ID]]");
  process.exit(2);
}

process.on("uncaughtException", (error) => {
  console.error(error instanceof Problem ? error.message : error);
  process.exit(1);
});

// An app asks its player here.
function choose({ type, cards, bids, calls, count }) {
  if (type === "blind") return { type, blind: false };
  if (type === "bid") return { type, bid: bids.includes(3) ? 3 : bids[0] };
  if (type === "call") return { type, call: calls[0].call };
  return type === "play" ? { type, card: cards[0] } : { type, cards: cards.slice(-count) };
}

const client = new Tricklog(url);
const me = await client.api.createPlayer({ body: { name: partner === "wait" ? "Ben" : "Ann" } });
client.token = me.token;

async function findGame() {
  const body = { variant, options: { deals: 1 } };
  if (!partner) return client.api.createGame({ body });
  if (partner !== "wait") return client.api.quickMatch({ body: { ...body, partner_id: partner } });
  console.log(`Waiting for a seat as ${me.id}.`);
  const offer = await new Promise((resolve) => {
    const stop = client.home.subscribe(({ games, error }) => {
      if (error) throw error;
      const kept = games?.find((game) => game.seats.some((seat) => seat.reserved_for === me.id));
      if (!kept) return;
      stop();
      resolve(kept);
    });
  });
  return client.api.takeSeat({ game_id: offer.id });
}

function tell(event) {
  if (event.type === "bid_made") console.log(`Seat ${event.seat} bids ${event.bid}.`);
  if (event.type === "call_made") console.log(`Seat ${event.seat} calls ${event.call}.`);
  if (event.type === "card_played") console.log(`Seat ${event.seat} plays ${event.card}.`);
  if (event.type === "trick_won") console.log(`Seat ${event.seat} wins trick ${event.trick}.`);
  if (event.type === "game_finished") console.log(`Final scores: ${event.scores.join(", ")}.`);
}

const game = await findGame();
const table = client.table(game.id, { view: game, pace: "instant", holdSummaries: false });
const stop = table.subscribe(({ view, event, legal, present, notice, error }, before) => {
  if (error) throw error;
  if (event && event !== before.event) tell(event);
  if (present && present !== before.present) console.log(`Present: seats ${present.join(", ")}.`);
  if (notice?.emote && notice !== before.notice) console.log(`Seat ${notice.seat} says ${notice.emote}.`);
  if (view.last_trick && !before.view?.last_trick)
    client.api.sendEmote({ game_id: game.id, body: { emote: "well_played" } });
  if (legal) table.move(choose(legal));
  // An app would stay, to hear of a rematch.
  if (view.status === "finished" || view.status === "abandoned") stop();
});
