// What a rated game did to your rating. A worker settles that a moment after the game's end.

import { link } from "../addresses.js";
import { get } from "../api/client.js";
import { polls } from "../time.js";
import { fill, h, redraw } from "../ui/dom.js";
import { signed } from "../words/names.js";

function words(result, seat) {
  const { outcome, player_id, rating_before: before, rating_after: after } = result.seats[seat];
  if (result.voided) return "This game was voided, so it does not count.";
  if (after === null) return "This game did not change your rating.";
  return [
    outcome === "forfeited" && "You forfeited, so you are rated as last. ",
    h("a", { href: link("player", player_id) }, "Your rating"),
    ` after this game: ${after} (${after === before ? "no change" : signed(after - before)}).`,
  ];
}

export async function showRatingChange(place, view, signal) {
  fill(place, "Working out your rating…");
  const profile = h("a", { href: link("player", "me") }, "your profile");
  for await (const late of polls()) {
    try {
      const result = await get(`/games/${view.id}/result`, {}, { signal, attempts: 1 });
      if (result.number !== null) return fill(place, words(result, view.you));
    } catch (error) {
      if (!error.mayPass) throw error;
    }
    if (late) redraw(place, late, () => ["Your new rating will be on ", profile, " soon."]);
  }
}
