// The replay viewer, put together.

import { link, remember } from "../addresses.js";
import { variantOf } from "../api/variants.js";
import { paceField } from "../play/pace.js";
import { openSheet } from "../table/sheet.js";
import { button, tool, topBar } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { complain } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { Analysis } from "./analysis.js";
import { Board } from "./board.js";
import { markDeal, scoreChart } from "./chart.js";
import { lastToPlayOn, openFork } from "./fork.js";
import { Transport } from "./transport.js";
import { faultBanner, verdict } from "./verdict.js";

// Safari refuses to change the address more than a few times a second.
const ADDRESS_DELAY_MS = 300;
const BOARD_IS_SEALED = "Your friends may still play these cards, so this link leads to the challenge.";

function save(log, name) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(log)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * `source` has `addressOf(seq)` and `analyse(onProgress)`, and at the card table `signIn()`, `wasAnalysed` and
 * `fork(request)`. A file also has `checked`, the server's verdict on it. A game on this server has `log()`
 * instead, and may have `check()` and `isOpenBoard()`. `bar(heading, tools)` makes the top of the screen.
 */
export function viewer(frames, source, { at, signal }, bar = topBar) {
  const { view } = frames.at(-1);
  const { title } = variantOf(view);
  const deals = frames.map(({ event }) => event).filter(({ type }) => type === "deal_scored");
  const fault = source.checked?.error;
  const lastFork = lastToPlayOn(frames);
  const board = new Board(view);
  const note = h("small");
  const chart = h(
    "div",
    scoreChart(view, frames[0].view.scores, deals, (seq) => transport.seek(seq)),
  );
  const playOn = button("Play on from here", paused(fork), "primary");
  const analysis = new Analysis(frames, {
    signIn: source.signIn,
    run: source.analyse,
    onSeek: (seq) => {
      transport.seek(seq);
      scrollTo(0, 0);
    },
    onListed: (marks) => {
      transport.mark(marks);
      draw(frames[transport.at - 1]);
    },
  });
  let addressTimer;

  function draw(frame) {
    board.draw(frame, analysis.mistakeAt(frame.seq));
    markDeal(chart, frame.view.deal);
    note.textContent = frame.view.deal ? `Replay · Deal ${frame.view.deal}` : "Replay";
    playOn.disabled = frame.seq > lastFork;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
  }

  function writeAddress() {
    clearTimeout(addressTimer);
    // The address changes a moment before the signal says so.
    const here = location.hash.startsWith(source.addressOf().split("?")[0]);
    if (here && !signal.aborted) remember(source.addressOf(transport.at));
  }

  /** For whatever opens a dialog, behind which play must not go on. */
  function paused(action) {
    return () => {
      transport.stop();
      return action();
    };
  }

  function fork() {
    openFork(source.fork, frames[transport.at - 1], analysis.mistakeAt(transport.at));
  }

  async function share() {
    const isOpenBoard = await source.isOpenBoard?.();
    const [words, label, address] = isOpenBoard
      ? [BOARD_IS_SEALED, "Link to this challenge", link("challenge", view.challenge_id)]
      : [
          "This link opens the replay at the present move.",
          "Link to this replay",
          source.addressOf(transport.at),
        ];
    dialog(
      "Share",
      h("p.quiet", words),
      shareBox(label, address),
      !isOpenBoard &&
        button("Save the log file", async () => save(await source.log(), `${view.variant}-${view.id}.json`)),
    );
  }

  const transport = new Transport(frames, draw, signal);
  const firstDeal = frames.find(({ event }) => event.type === "deal_started")?.seq ?? 1;
  transport.seek(at || (fault ? frames.length : firstDeal));
  writeAddress();
  // A press elsewhere may lead away, and Back must then find this position.
  addEventListener("click", ({ target }) => transport.node.contains(target) || writeAddress(), {
    signal,
    capture: true,
  });
  if (source.wasAnalysed) analysis.start().catch(complain);
  document.title = `Replay of ${title} · tricklog`;
  const tools = [
    tool(
      "sheet",
      "Score sheet",
      paused(() => openSheet(view, deals, (seq) => frames[seq - 1].view)),
    ),
    source.log && tool("share", "Share", paused(share)),
  ];
  return h(
    "div.replay",
    bar(h("h1", title, " ", note), tools),
    h(
      "div.theatre",
      fault && faultBanner(fault, view, () => transport.seek(frames.length)),
      board.nodes,
      h("div.controls", board.caption, transport.node),
    ),
    h(
      "aside.stack",
      source.fork && playOn,
      h("section.box.stack", h("h2", "Scores"), chart, verdict(frames, source)),
      !fault && h("section.box.stack", h("h2", "Analysis"), analysis.node),
      h("div.box", paceField()),
    ),
  );
}
