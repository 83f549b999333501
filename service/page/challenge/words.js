// How a challenge and its figures are put into words.

import { variantOf } from "../api/variants.js";
import { hasCome } from "../time.js";
import { counted, isolated, signed } from "../words/names.js";

const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (rank) => `${rank}${ENDINGS[ORDINALS.select(rank)]}`;
export const percent = (value) => `${Number(value.toFixed(1))}%`;
export const lead = (value) => signed(Number(value.toFixed(1)));
export const playerName = (row) => isolated(row.name);

export const title = (challenge) =>
  `${challenge.daily ? "Daily " : ""}${variantOf(challenge).title} challenge`;

export const isClosed = (challenge) => challenge.seed !== null || hasCome(challenge.closes_at);
export const played = (challenge) => challenge.boards_played ?? 0;
export const canPlay = (challenge) => !isClosed(challenge) && played(challenge) < challenge.boards;

/** A board is one deal, so a game whose bags build up over many may charge for each at once. */
export const bagCost = ({ options: { bag_limit: limit, bag_penalty: penalty } }) =>
  limit === 1 &&
  penalty > 0 &&
  `Each bag, a trick beyond your side’s bid, costs ${counted(penalty, "point")}.`;

export const UNPLAYED = "A board that you have not played yet counts as 0.";
export const SEALED = "Its cards and results are shown when the challenge closes.";
