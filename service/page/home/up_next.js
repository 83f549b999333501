// @ts-check
// The card at the top of the home screen, with the one thing that the player most likely came to do.

import { link } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { clock } from "../table/clock.js";
import { hasGone, openSeats, otherHumans, seatKeptForMe } from "../table/company.js";
import { button } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { counted } from "../words/names.js";
import { emblem } from "./emblem.js";
import { announceOffer, offer } from "./offers.js";
import { againInWords, canPlayAgain, playAgain, playFirstGame } from "./play_again.js";
import { byLastMove, isMyTurn, sides } from "./rows.js";

/**
 * @import { Schemas } from "../tricklog/index.js"
 * @typedef {Schemas["Summary"]} Summary
 * @typedef {Schemas["Variant"]} Variant
 * @typedef {{ challengeId: string, heading: string, about: string, action: () => unknown }} NextBoard
 */

/** @type {(variant: string, heading: string, about: unknown, ...action: unknown[]) => HTMLElement} */
const suggestion = (variant, heading, about, ...action) =>
  h("div", h("div.words", h("h2", heading), about), emblem(variant), h("div.actions", action));

/** @type {(game: Summary) => boolean} */
const isUnderWay = (game) =>
  game.status === "waiting" ||
  (game.status === "playing" &&
    game.you !== null &&
    !hasGone(game.seats[game.you]) &&
    otherHumans(game).length > 0);

/** @param {Summary} game */
function tableHeading(game) {
  const { title } = variantOf(game);
  if (game.status === "waiting") return `${title}: ${counted(openSeats(game).length, "seat")} open`;
  return isMyTurn(game) ? `Your turn at ${title}` : `${title} is under way`;
}

/** @type {(game: Summary) => HTMLElement} */
const table = (game) =>
  suggestion(
    game.variant,
    tableHeading(game),
    sides(game),
    h(
      "a.button.primary",
      { href: link("game", game.id) },
      "Back to the table",
      isMyTurn(game) && game.deadline && clock(game.deadline),
    ),
  );

/** @type {(game: Summary) => HTMLElement} */
const again = (game) =>
  suggestion(
    game.variant,
    `More ${variantOf(game).title}?`,
    h("p", againInWords(game)),
    button("Play again", () => playAgain(game), "primary"),
  );

/** @type {(variant: Variant) => HTMLElement} */
const first = (variant) =>
  suggestion(
    variant.name,
    `Learn ${variant.title}`,
    h("p", "Play against bots, with a hint whenever you want one."),
    button("Deal me in", () => playFirstGame(variant), "primary"),
  );

/** @type {(a: Summary, b: Summary) => number} */
const byUrgency = (a, b) =>
  a.deadline && b.deadline
    ? a.deadline.localeCompare(b.deadline)
    : Number(!a.deadline) - Number(!b.deadline) || byLastMove(a, b);

/**
 * The card keeps one size whatever it holds, so that nothing below it moves.
 * @param {Variant} firstVariant What somebody who has never played is offered.
 */
export function upNext(firstVariant) {
  const node = h("section.up-next", { "aria-label": "Up next", "aria-live": "polite" });
  /** @type {string | null} */
  let shown = null;
  /** @type {NextBoard[] | null} Null until the challenges have loaded. */
  let boards = null;
  /** @type {[Summary[], boolean]} */
  let drawn = [[], false];

  /** @type {(key: string | null, facts: unknown, content: () => HTMLElement) => boolean} */
  function show(key, facts, content) {
    const isNew = key !== shown;
    // A tap that was meant for one thing must not start the one that has taken its place.
    if (shown && isNew) settling(node);
    shown = key;
    redraw(node, [key, facts], content);
    return isNew;
  }

  /** @type {(games: Summary[], isWhole: boolean) => unknown} `isWhole` once the ended games are among them. */
  function draw(games, isWhole) {
    drawn = [games, isWhole];
    // An offer lapses, whereas a turn also stands first in My games, just below.
    const [kept] = games
      .filter(seatKeptForMe)
      .sort((a, b) => `${a.created_at}`.localeCompare(`${b.created_at}`));
    if (kept) return show(`offer ${kept.id}`, kept.deadline, () => offer(kept)) && announceOffer(node, kept);
    const [due] = games.filter(isMyTurn).sort(byUrgency);
    const recent = games.toSorted(byLastMove);
    const underWay = recent.filter(isUnderWay);
    const live = due ?? underWay.find(({ status }) => status === "playing") ?? underWay[0];
    if (live)
      return show(`table ${live.id}`, [tableHeading(live), live.seats, live.scores, live.deadline], () =>
        table(live),
      );
    const [latest] = recent;
    if (!isWhole || (latest?.challenge_id && !boards))
      return show(null, null, () => h("p.loading", "Looking for your games…"));
    const board = boards?.find(({ challengeId }) => challengeId === latest?.challenge_id);
    if (board)
      return show(`board ${board.challengeId}`, board.about, () =>
        suggestion(latest.variant, board.heading, h("p", board.about), board.action()),
      );
    const last = recent.find(canPlayAgain);
    return last
      ? show(`again ${last.id}`, null, () => again(last))
      : show("first", null, () => first(firstVariant));
  }

  /** @param {NextBoard[]} next */
  function setBoards(next) {
    boards = next;
    draw(...drawn);
  }
  return { node, draw, setBoards };
}
