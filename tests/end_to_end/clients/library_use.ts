// It is only compiled, against the types of the installed package.

import { Problem, Tricklog, type Schemas, type View } from "tricklog";

const client = new Tricklog("http://localhost", { renewToken: async () => "token" });
const game: View = await client.api.createGame({ body: { variant: "spades" } });
const variants: Schemas["Variant"][] = (await client.api.listVariants()).items;
await client.api.takeSeat({ game_id: game.id, invite: "abc" });
await client.api.createReplayOfFile({ body: new Blob([]) });
const table = client.table(game.id, { pace: "calm" });
table.subscribe(({ view, legal }) => legal && table.play(legal.cards[0], view));
client.tournament("id").subscribe(({ tournament, standings }) => standings?.you?.rank ?? tournament?.round);
export const words = (error: unknown): string => (error instanceof Problem ? error.detail : variants[0].title);

// @ts-expect-error
await client.api.getGame({});
// @ts-expect-error
await client.api.createGame({ body: { variant: 4 } });
// @ts-expect-error
(await client.api.getMe()).hand;
// @ts-expect-error
client.table(game.id, { pace: "fast" });
// @ts-expect-error
table.getSnapshot().view.hand;
