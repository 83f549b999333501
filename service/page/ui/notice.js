// Telling the player what went wrong.

import { reopen } from "../addresses.js";
import { operatorsMatter } from "../words/refusals.js";
import { fill, h } from "./dom.js";

const WAITING = "Waiting for the server…";
const SLOW_MS = 1500;

const notice = document.querySelector("#notice");
let timer;

export function tell(text) {
  clearTimeout(timer);
  // A modal dialog covers everything outside it.
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (notice.parentNode !== front) front.append(notice);
  fill(notice, text && h(text === WAITING ? "p.slow" : "p", { onclick: () => tell(null) }, text));
  if (text) timer = setTimeout(() => tell(null), 4000 + 50 * text.length);
}

/** What `answer` gives. If that is slow in coming, the player is told that their tap was not lost. */
export async function waitingFor(answer) {
  const earlier = notice.firstChild;
  const slow = setTimeout(() => {
    if (notice.firstChild && notice.firstChild !== earlier) return; // News matters more.
    tell(WAITING);
    clearTimeout(timer);
  }, SLOW_MS);
  try {
    return await answer;
  } finally {
    clearTimeout(slow);
    if (notice.textContent === WAITING) tell(null);
  }
}

const inLocalTime = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });

export function wordsFor(error) {
  if (error.code === "banned") return error.detail.replace(error.banned_until, inLocalTime);
  // The whole problem's detail starts with a JSON pointer, which means nothing to a player.
  if (error.errors?.length) return error.errors[0].detail;
  if (error.detail) return operatorsMatter(error) || error.detail;
  console.error(error);
  return "Something went wrong in this page.";
}

export function complain(error) {
  if (error.name === "AbortError" || error.isShown) return;
  if (error.code !== "unauthenticated" || !error.hadToken) return tell(wordsFor(error));
  reopen();
  tell(`You have been signed out. ${error.detail}`);
}

/** A server may be set to show nothing without a token. */
export const needsPlayer = (error) => error.code === "unauthenticated" && !error.hadToken;

/** For work in the background, which is done again later. */
export const complainUnlessPassing = (error) => error.mayPass || needsPlayer(error) || complain(error);

/** An event handler that shows its failure, and ignores presses while it is at work. */
export function attempt(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      complain(error);
    } finally {
      busy = false;
    }
  };
}

/** In place of a screen that cannot be shown. */
export function failure(error) {
  return h(
    "div.message",
    h("h1", "That could not be opened"),
    h("p", { role: "alert" }, wordsFor(error)),
    h(
      "div.actions",
      h("a.button.primary", { href: "#/" }, "Home"),
      h("button", { onclick: error.retry ?? reopen }, "Try again"),
    ),
  );
}
