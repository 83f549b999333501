// @ts-check
// Asks for the key, and shows the screen that the address names. A screen works until its signal is aborted.

import { address } from "../addresses.js";
import { button, field } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { ignoreDoubleTaps } from "../ui/double_tap.js";
import { tell } from "../ui/notice.js";
import { gameScreen } from "./game.js";
import { gamesScreen } from "./games.js";
import { failure, form, page } from "./layout.js";
import { playerScreen } from "./player.js";
import { playersScreen } from "./players.js";
import { replayScreen } from "./replay.js";
import { reportScreen } from "./report.js";
import { reportsScreen } from "./reports.js";
import { roomScreen } from "./room_form.js";
import { roomsScreen } from "./rooms.js";
import { client, isOperator, signIn } from "./session.js";
import { todayScreen } from "./today.js";

/** @type {Record<string, Record<string, import("./layout.js").Screen>>} Each tab opens the first of its screens. */
const TABS = {
  Today: { today: todayScreen },
  Players: { players: playersScreen, player: playerScreen },
  Games: { games: gamesScreen, game: gameScreen, replay: replayScreen },
  Reports: { reports: reportsScreen, report: reportScreen },
  Rooms: { rooms: roomsScreen, room: roomScreen },
};

const masthead = /** @type {HTMLElement} */ (document.querySelector(".masthead"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let current = new AbortController();

function askKey() {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const help = "It is kept only in this tab’s memory, so a reload asks for it again.";
  const submit = () => signIn(input.value.trim()).then(open);
  const keyForm = form("Open the console", submit, field("Operator’s or reader’s key", input, help));
  fill(main, h("div.gate.box.stack", h("h1", "Support console"), keyForm));
  input.focus();
}

/** @param {string} tab */
function drawMasthead(tab) {
  const tabs = Object.entries(TABS).map(([name, screens]) =>
    h("a", { href: `#/${Object.keys(screens)[0]}/`, "aria-current": name === tab && "page" }, name),
  );
  fill(
    masthead,
    h("strong", "tricklog"),
    h("nav", { "aria-label": "Console" }, tabs),
    h("span.tag", isOperator() ? "Operator" : "Read only"),
    button("Forget the key", () => location.reload()),
  );
  masthead.hidden = false;
}

async function open() {
  if (!client.token) return;
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const place = address();
  const tab = Object.keys(TABS).find((name) => Object.hasOwn(TABS[name], place.screen));
  const screen = tab ? TABS[tab][place.screen] : todayScreen;
  closeDialogs();
  drawMasthead(tab ?? "Today");
  fill(main, h("p.message.loading", "Loading…"));
  let node;
  try {
    node = await screen({ ...place, signal });
  } catch (error) {
    if (!signal.aborted) node = page("That could not be opened", h("div.box", failure(error, open)));
  }
  if (signal.aborted) return;
  fill(main, node).focus({ preventScroll: true });
  document.documentElement.scrollTop = 0;
}

addEventListener("hashchange", () => {
  tell(null);
  open();
});
ignoreDoubleTaps();
askKey();
