// A deal that a player sits out waits for nobody, so it may be over before their table has opened.

import { keep, recall } from "../storage.js";

const GAMES_KEPT = 50;

const lastRead = (id) => recall("read")?.find(([game]) => game === id)?.[1] ?? 0;

/** The player has seen how the deals up to `view` ended, so the game `id` does not show them again. */
export function markRead(id, view) {
  const others = (recall("read") ?? []).filter(([game]) => game !== id);
  keep("read", [[id, view.last_deal?.deal ?? 0], ...others].slice(0, GAMES_KEPT));
}

/** Where the table opens: at `view`, or before the deals that the player has just sat out and not seen. */
export async function openingView(view, viewAt, eventsOf) {
  const { id, you, status, last_deal: latest } = view;
  if (you === null || status === "abandoned") return view;
  let last = latest;
  while (last?.deal > lastRead(id) && (await viewAt(last.seq)).seats[you].sitting_out)
    last = (await viewAt(last.seq - 1)).last_deal;
  if (last === latest) return view;
  const events = await eventsOf({ after: last?.seq ?? 0 });
  const { seq } =
    events.findLast(({ by, seat }) => by && seat === you) ??
    events.find(({ type }) => type === "deal_started");
  return seq < latest.seq ? viewAt(seq) : view;
}
