// Shows the screen that the address names. A screen works until its signal is aborted.

import { address, reopen } from "./addresses.js";
import { homeScreen, partnerScreen } from "./home/screen.js";
import { banMessage } from "./people/ban.js";
import { button } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { ignoreDoubleTaps } from "./ui/double_tap.js";
import { askName } from "./ui/identity.js";
import { fetched } from "./ui/lazy.js";
import { complain, failure, needsPlayer, tell } from "./ui/notice.js";
import { styleSheet } from "./ui/style_sheet.js";

/** In the order of the cascade. The other screens share these, and the home screen needs none. */
const LATER_SHEETS = [
  "/page/style/table.css",
  "/page/style/scores.css",
  "/page/style/play.css",
  "/page/style/small_screens.css",
  "/page/style/challenge.css",
  "/page/style/ratings.css",
];

/** A screen whose modules are fetched when it is first opened, which keeps the home screen small. */
const lazy = (path, name) => async (place) => {
  const sheets = Promise.all(LATER_SHEETS.map(styleSheet));
  const [module] = await fetched(Promise.all([import(path), sheets]));
  place.signal.throwIfAborted();
  return module[name](place);
};

const SCREENS = new Map([
  ["game", lazy("./play/screen.js", "playScreen")],
  ["partner", partnerScreen],
  ["replay", lazy("./replay/screen.js", "gameReplayScreen")],
  ["log", lazy("./replay/screen.js", "logReplayScreen")],
  ["challenge", lazy("./challenge/screen.js", "challengeScreen")],
  ["tournament", lazy("./tournament/screen.js", "tournamentScreen")],
  ["projector", lazy("./tournament/projector.js", "projectorScreen")],
  ["player", lazy("./ratings/profile.js", "profileScreen")],
  ["leaderboard", lazy("./ratings/leaderboard.js", "leaderboardScreen")],
]);

const signInFirst = () =>
  h(
    "div.message",
    h("h1", "Say who you are first"),
    h("p", "This server shows its games only to its players."),
    h(
      "div.actions",
      button("Set your name", () => askName().then(reopen), "primary"),
      h("a.button", { href: "#/" }, "Home"),
    ),
  );

const main = document.querySelector("main");
let current = new AbortController();

async function open() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const place = address();

  function show(node) {
    if (signal.aborted) return;
    main.replaceChildren(node);
    main.focus({ preventScroll: true });
  }

  function fail(error) {
    if (signal.aborted) return;
    // The token has been forgotten by now, and much can be seen without one.
    if (error.code === "unauthenticated" && error.hadToken) return complain(error);
    show(needsPlayer(error) ? signInFirst() : failure(error));
    current.abort();
  }

  closeDialogs();
  document.title = "tricklog";
  show(h("p.message.loading", "Loading…"));
  try {
    await (SCREENS.get(place.screen) ?? homeScreen)({ ...place, signal, show });
  } catch (error) {
    fail(error);
  }
}

addEventListener("hashchange", () => {
  tell(null);
  open();
});
addEventListener("reopen", open);
addEventListener("banned", ({ detail }) => {
  if (!current.signal.aborted) closeDialogs();
  current.abort();
  main.replaceChildren(banMessage(detail));
  detail.isShown = !document.querySelector("dialog[open]");
});
ignoreDoubleTaps();
reopen();
