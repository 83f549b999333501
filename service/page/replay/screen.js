// Loading a replay: of a game on this server, or of an uploaded log.

import { link, remember } from "../addresses.js";
import { me } from "../api/player.js";
import { analysisOf, framesOf, replayOf, wasAnalysed, whenDone } from "../api/replays.js";
import { Problem, get, post } from "../api/client.js";
import { loadVariants } from "../api/variants.js";
import { SEALED, isClosed } from "../challenge/words.js";
import { h } from "../ui/dom.js";
import { requireToken } from "../ui/identity.js";
import { fetched } from "../ui/lazy.js";
import { complainUnlessPassing } from "../ui/notice.js";
import { styleSheet } from "../ui/style_sheet.js";
import { hasEnded } from "../words/names.js";
import { viewer } from "./viewer.js";

await styleSheet("/page/style/replay.css");

/** The frames, each as seen from the visitor's own seat if they have one. */
async function load({ signal, show }, path, events, invite) {
  const bar = h("progress", { "aria-label": "Loading", max: events });
  show(h("div.message.loading", h("p", "Loading the game…"), bar));
  const onProgress = (count) => (bar.value = count);
  const [frames] = await Promise.all([framesOf(path, { signal, invite, onProgress }), loadVariants()]);
  signal.throwIfAborted();
  const id = me()?.id;
  for (const { view } of frames)
    view.you = view.seats.find((seat) => id && seat.player_id === id)?.seat ?? null;
  return frames;
}

function nothingYet(game, invite) {
  const hidden = "A replay shows every hand, so it stops short of a deal that is still being played.";
  const why = !hasEnded(game)
    ? `${hidden} You can replay and analyse this game once its first deal is over.`
    : game.challenge_id
      ? `This board was not played out. ${SEALED}`
      : game.deal
        ? `${hidden} This game’s first deal went on in a new game when a move was taken back.`
        : "This game ended before any cards were dealt.";
  return h(
    "div.message",
    h("h1", hasEnded(game) ? "Nothing to replay" : "Nothing to replay yet"),
    h("p", why),
    h(
      "div.actions",
      h("a.button.primary", { href: link("game", game.id, { invite }) }, "Go to the table"),
      h("a.button", { href: "#/" }, "Home"),
    ),
  );
}

const sealedRound = (game) =>
  h(
    "div.message",
    h("h1", "Nothing to replay yet"),
    h("p", "Other tables are playing the same cards. The replay opens when the last of them has ended."),
    h("div.actions", h("a.button.primary", { href: link("tournament", game.tournament_id) }, "Tournament")),
  );

/** It needs no token and no worker, until something more is asked for. */
export async function gameReplayScreen(screen) {
  const { id, signal, show } = screen;
  // A player's own list has no invites, but a link that they share needs one.
  const game = await get(`/games/${id}`, { invite: screen.invite }, { signal });
  const invite = game.invite ?? screen.invite;
  if (game.tournament_id)
    fetched(import("../tournament/at_table.js"))
      .then(({ attend }) => attend(game, signal))
      .catch(complainUnlessPassing);
  const frames = await load(screen, `/games/${id}`, game.version, invite).catch((error) => {
    if (error.code !== "forbidden" || !game.tournament_id) throw error;
  });
  if (!frames) return show(sealedRound(game));
  if (!frames.at(-1).view.deal) return show(nothingYet(game, invite));
  // A game that has gone on since has more to analyse.
  const [subject, body] = [`${game.id}/${frames.length}`, { game_id: game.id }];
  const source = {
    addressOf: (at) => link("replay", id, { invite, at }),
    signIn: requireToken,
    wasAnalysed: wasAnalysed(subject),
    analyse: (onProgress) => analysisOf(subject, body, { signal, invite, onProgress }),
    fork: (request) => post(`/games/${id}/forks`, request, { query: { invite } }),
    check: () => replayOf(body, { signal, invite }),
    log: () => get(`/games/${id}/log`, { invite }),
    isOpenBoard: async () =>
      game.challenge_id && !isClosed(await get(`/challenges/${game.challenge_id}`, {}, { signal })),
  };
  show(viewer(frames, source, screen));
}

/** The file is gone after a reload, but the frames hold all of its events that are right. */
function logIn(frames) {
  const named = frames.at(-1).view.seats.filter((seat) => seat.player_id && seat.name);
  const names = Object.fromEntries(named.map((seat) => [seat.player_id, seat.name]));
  return { format: "tricklog/1", names, events: frames.map(({ event }) => event) };
}

export async function logReplayScreen(screen) {
  const { signal, show } = screen;
  let [id, owner] = [screen.id, me()?.id];
  if (!owner)
    throw new Problem({ detail: "The replay of a file is shown only to the player who opened it." });
  const checked = await whenDone(id, signal);
  if (!checked.version)
    throw new Problem({
      detail: `This log goes wrong at event ${checked.error.seq}. ${checked.error.detail}`,
    });
  const frames = await load(screen, `/replays/${id}`, checked.version);

  async function fork(request) {
    // A replay is its uploader's alone, and another player may have signed in since.
    if (me().id !== owner) {
      [id, owner] = [(await replayOf({ log: logIn(frames) }, { signal })).id, me().id];
      remember(source.addressOf(request.at));
    }
    return post(`/replays/${id}/forks`, request);
  }

  const source = {
    addressOf: (at) => link("log", id, { at }),
    signIn: requireToken,
    wasAnalysed: wasAnalysed(id),
    analyse: (onProgress) => analysisOf(id, { log: logIn(frames) }, { signal, onProgress }),
    fork,
    checked,
  };
  show(viewer(frames, source, screen));
}
