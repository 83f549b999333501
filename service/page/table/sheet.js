// The score sheet. Every figure and reason is read from a `deal_scored` event and the view just after it.

import { variantOf } from "../api/variants.js";
import { cardSign } from "../cards/names.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { complainUnlessPassing } from "../ui/notice.js";
import {
  bidName,
  capital,
  counted,
  isThrownIn,
  number,
  optionValue,
  seatsOf,
  sideName,
  signed,
  who,
} from "../words/names.js";
import { inTableWords } from "../words/refusals.js";

/** The shooter either loses points, or is the one player who is given none. */
export function shooter(view, scored) {
  const pointsOf = (seat) =>
    scored.lines.find((line) => line.reason === "moon" && line.seat === seat)?.points ?? 0;
  const points = view.seats.map(({ seat }) => pointsOf(seat));
  return points.some(Boolean) ? points.indexOf(Math.min(...points)) : null;
}

/** "Q♠, A♥ 9♥ 2♥" */
function cardList(cards) {
  const suits = Object.values(Object.groupBy(cards.toReversed(), (card) => card[1]));
  return suits.map((suit) => suit.map(cardSign).join(" ")).join(", ");
}

/** What each of a side's players did. `ended` is the table as the deal left it, if that is known. */
function efforts(view, scored, side, ended) {
  const seats = seatsOf(view, side);
  return seats.flatMap(({ seat }) => {
    const [blind, cards] = [ended?.seats[seat].blind, ended?.penalty_cards[seat]];
    const [bid, tricks] = [scored.bids[seat], scored.tricks[seat]];
    const call = [null, seat].includes(ended?.maker) && ended.calls.findLast((one) => one.seat === seat);
    const played =
      bid === undefined
        ? `won ${counted(tricks, "trick")}`
        : `bid ${bidName(view, bid, blind)}, won ${tricks}`;
    const did = ended?.seats[seat].sitting_out
      ? "sat out"
      : call
        ? `said “${call.title}”, ${played}`
        : played;
    return [
      seats.length > 1 ? `${who(view, seat)} ${did}` : capital(did),
      ...(shooter(view, scored) === seat
        ? ["Shot the moon"]
        : cards?.length
          ? [`Took ${cardList(cards)}`]
          : []),
    ];
  });
}

function reason(view, scored, line) {
  const points = signed(line.points);
  if (line.reason === "moon" && shooter(view, scored) !== null)
    return line.points < 0 ? `Moon ${points}` : `${who(view, shooter(view, scored))} shot the moon ${points}`;
  const whose = line.seat !== null && seatsOf(view, line.side).length > 1 ? ` (${who(view, line.seat)})` : "";
  const title = variantOf(view).reasons.find(({ reason }) => reason === line.reason)?.title;
  return `${title ?? capital(line.reason)}${whose} ${points}`;
}

/** How the points of a reason are worked out, under this table's house rules. */
function explained(view, { title, explanation }) {
  const text = explanation.replace(/{(\w+)}/g, (whole, name) => {
    const [value, option] = [view.options[name], variantOf(view).options.find((one) => one.name === name)];
    if (!option) return whole;
    return option.type === "boolean" ? (value ? option.description : "") : optionValue(value);
  });
  return h("small", h("b", title), `: ${inTableWords(text, view).trim()}`);
}

/** The key to a deal's lines, but for the reasons that the `deals` above it have had. */
function key(view, scored, deals) {
  const has = ({ lines }, reason) => lines.some((line) => line.reason === reason);
  const reasons = variantOf(view).reasons.filter(
    ({ reason, explanation }) =>
      explanation && has(scored, reason) && !deals.some((deal) => has(deal, reason)),
  );
  const words = reasons.map((one) => explained(view, one));
  return words.length > 0 && h("tfoot", h("tr", h("td", { colspan: 3 }, words)));
}

/** One deal, with each side's points explained. It says more if `view` is the table as that deal left it. */
export function dealTable(view, scored, dealsAbove = []) {
  const ended = view.deal === scored.deal ? view : null;
  const rows = scored.points.map((points, side) => {
    const reasons = scored.lines
      .filter((line) => line.side === side)
      .map((line) => reason(view, scored, line));
    const did = isThrownIn(scored) ? [] : efforts(view, scored, side, ended);
    const why = [...did, ...reasons].map((text) => [h("span", `${text}.`), " "]);
    return h(
      "tr",
      { "data-side": side },
      h("th", { scope: "row" }, h("span.name", sideName(view, side)), h("small", why)),
      h("td", signed(points)),
      h("td.total", number(scored.scores[side])),
    );
  });
  const title = `Deal ${scored.deal}${isThrownIn(scored) ? ": thrown in" : ""}`;
  const headings = [title, "Points", "Total"].map((text) => h("th", { scope: "col" }, text));
  return h("table.deal", h("thead", h("tr", headings)), h("tbody", rows), key(view, scored, dealsAbove));
}

/** `viewAt(seq)` is asked for the end of each deal that comes into sight, so that a long game costs no more. */
export function openSheet(view, deals, viewAt) {
  const aim = `The ${view.lowest_wins ? "lowest" : "highest"} score wins.`;
  const note = deals.length ? "The latest deal is first." : "No deal has been scored yet.";
  const draw = (view, scored) => dealTable(view, scored, deals.slice(deals.indexOf(scored) + 1));
  const tables = new Map(deals.toReversed().map((scored) => [draw(view, scored), scored]));
  dialog("Score sheet", h("p.quiet", `${aim} ${note}`), [...tables.keys()]);

  async function complete(table) {
    watcher.unobserve(table);
    const scored = tables.get(table);
    table.replaceChildren(...draw(await viewAt(scored.seq), scored).children);
  }
  const watcher = new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries)
      if (isIntersecting) complete(target).catch(complainUnlessPassing);
  });
  for (const table of tables.keys()) watcher.observe(table);
}
