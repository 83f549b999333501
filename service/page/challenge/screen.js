// One challenge: playing on, the link for friends, the standings and each board's results.

import { link, remember } from "../addresses.js";
import { forEachPlayer } from "../api/player.js";
import { get } from "../api/client.js";
import { loadVariants, variantOf } from "../api/variants.js";
import { clock } from "../table/clock.js";
import { ruleTags } from "../table/terms.js";
import { every } from "../time.js";
import { button, topBar } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { complainUnlessPassing } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { counted } from "../words/names.js";
import { boardTable, playButton, standingsTable } from "./results.js";
import { SEALED, UNPLAYED, bagCost, isClosed, played, title } from "./words.js";

const PAGE = 50;
const REFRESH_MS = 5000;
const OVERALL = 0;

function terms(challenge) {
  const { boards, level, players, closes_at: closesAt } = challenge;
  const done = played(challenge) === boards;
  const variant = variantOf(challenge);
  // Every board is one deal, which is no house rule.
  const rules = ruleTags(variant, variant.usual_players, { ...challenge.options, deals: null });
  return [
    h(
      "p",
      `Everyone plays the same ${counted(boards, "deal")} against the same ${level} bots, once. `,
      bagCost(challenge),
    ),
    h("ul.terms", { "aria-label": "House rules" }, rules),
    h(
      "p.quiet",
      `${counted(players, "player")}. `,
      isClosed(challenge) ? "It has closed." : ["Closes in ", clock(closesAt), "."],
      done && " You have played every board.",
    ),
    playButton(challenge),
  ];
}

export async function challengeScreen({ id, at, signal, show }) {
  const path = `/challenges/${id}`;
  let [challenge] = await Promise.all([get(path, {}, { signal }), loadVariants()]);
  const about = h("div.stack");
  const tabs = h("div.tabs", { role: "group", "aria-label": "Results of" });
  const results = h("div.stack");
  const isOpen = (board) => board <= (isClosed(challenge) ? challenge.boards : played(challenge));
  let board = Number.isInteger(at) && at > 0 && isOpen(at) ? at : OVERALL;
  let count = PAGE;
  let asked = 0;

  async function places() {
    const list = `${path}/${board === OVERALL ? "standings" : `boards/${board}`}`;
    const rows = new Map();
    let page;
    do {
      page = await get(list, { limit: PAGE, cursor: page?.next }, { signal });
      // Places move between two pages, so a player can be on both.
      for (const row of page.items) rows.set(row.player_id, row);
    } while (page.next && rows.size < count);
    return { ...page, items: [...rows.values()] };
  }

  async function load() {
    const turn = ++asked;
    const latest = await get(path, {}, { signal });
    if (turn !== asked) return;
    challenge = latest;
    if (!isOpen(board)) board = OVERALL;
    drawTerms();
    const page = await places().catch((error) => {
      if (error.code !== "forbidden") throw error;
    });
    if (turn !== asked) return;
    if (!page)
      return redraw(results, board, () => h("p.quiet", `You did not play this board out. ${SEALED}`));
    redraw(results, [board, page], () => [
      page.items.length === 0
        ? h("p.quiet", "Nobody has finished a board yet.")
        : board === OVERALL
          ? standingsTable(page)
          : boardTable(board, page),
      page.next && button("Show more", showMore),
    ]);
  }

  function showMore() {
    count += PAGE;
    return load();
  }

  function tab(number) {
    const choice = button(number === OVERALL ? "Overall" : String(number), () => {
      [board, count] = [number, PAGE];
      remember(link("challenge", id, { at: number || null }));
      drawTerms();
      redraw(results, null, () => h("p.quiet", "Loading…"));
      return load();
    });
    if (number !== OVERALL) choice.setAttribute("aria-label", `Board ${number}`);
    return choice;
  }

  function drawTerms() {
    redraw(about, [challenge, isClosed(challenge)], () => terms(challenge));
    [...tabs.children].forEach((choice, number) => {
      choice.disabled = !isOpen(number);
      choice.setAttribute("aria-pressed", number === board);
    });
  }

  tabs.append(...Array.from({ length: challenge.boards + 1 }, (_, number) => tab(number)));
  drawTerms();
  document.title = title(challenge);
  show(
    h(
      "div.challenge",
      topBar(h("h1", title(challenge))),
      h(
        "section.box.stack",
        about,
        h("small", "To challenge friends, send them this link."),
        shareBox("Link to this challenge", link("challenge", id)),
      ),
      h(
        "section.box.stack",
        tabs,
        results,
        h(
          "small",
          "Your lead on a board is your side’s score against the others’. You score the share of players " +
            "whose lead you beat, and you can see a board once you have played it out. " +
            `Your overall score is the average over all the boards. ${UNPLAYED}`,
        ),
      ),
    ),
  );
  const refresh = () => load().catch(complainUnlessPassing);
  forEachPlayer(signal, refresh);
  every(REFRESH_MS, signal, () => document.hidden || refresh());
}
