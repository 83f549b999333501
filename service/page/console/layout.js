// @ts-check
// What the screens are built of: a page, sections that load by themselves, lists, tables and forms.

import { Problem } from "../tricklog/index.js";
import { button } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { attempt, tell, waitingFor } from "../ui/notice.js";
import { client } from "./session.js";

/**
 * @typedef {{ id: string, at: number, given: URLSearchParams, signal: AbortSignal }} Place
 * @typedef {(place: Place) => HTMLElement | Promise<HTMLElement>} Screen
 */

/** @type {Record<string, string>} */
const FAILURES = {
  no_database: "This needs a database, and this server runs without one.",
  unauthenticated: "The server no longer accepts this key. Reload the page to give another.",
};

/** @type {(heading: HTMLElement, title: string) => HTMLElement} */
export function retitle(heading, title) {
  document.title = `${title} · tricklog console`;
  return fill(heading, title);
}

/** @type {(title: string | HTMLElement, ...content: unknown[]) => HTMLElement} */
export const page = (title, ...content) =>
  h("div.console.stack", typeof title === "string" ? retitle(h("h1"), title) : title, content);

/** @type {(...columns: unknown[]) => HTMLElement} */
export const columns = (...columns) =>
  h(
    "div.columns",
    columns.map((column) => h("div.stack", column)),
  );

/** @type {(title: string, ...content: unknown[]) => HTMLElement} */
export const box = (title, ...content) =>
  h("section.box.stack", { "aria-label": title }, h("h2", title), content);

/**
 * Why something is missing.
 * @type {(error: unknown, retry: () => unknown) => HTMLElement}
 */
export function failure(error, retry) {
  if (!(error instanceof Problem)) throw error;
  const words = FAILURES[error.code ?? ""] ?? error.errors?.[0]?.detail ?? error.detail;
  return h("div.missing", h("p", { role: "status" }, words), error.mayPass && button("Try again", retry));
}

/**
 * Shows what `load` gives, or why it cannot, and loads again whenever the console has changed something.
 * Each load aborts the one before it, so a slow answer never replaces a later one.
 * `reload` keeps what is shown meanwhile. `restart` clears it, since it answers another question.
 * @param {AbortSignal} lasting
 * @param {(signal: AbortSignal) => Promise<unknown>} load
 * @returns {HTMLElement & { reload: () => Promise<void>, restart: () => void }}
 */
export function loaded(lasting, load, waiting = "Loading…") {
  const node = h("div.stack", { tabindex: -1 });
  let latest = new AbortController();
  let loads = 0;
  async function reload() {
    latest.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([lasting, latest.signal]);
    node.ariaBusy = "true";
    const content = await load(signal).catch((error) => signal.aborted || failure(error, reload));
    if (signal.aborted) return;
    const hadFocus = node.contains(document.activeElement);
    redraw(node, ++loads, () => content);
    if (hadFocus && !node.contains(document.activeElement)) node.focus({ preventScroll: true });
    node.ariaBusy = null;
  }
  function restart() {
    fill(node, h("p.loading", waiting));
    reload();
  }
  addEventListener("changed", reload, { signal: lasting });
  restart();
  return Object.assign(node, { reload, restart });
}

/**
 * Waits for a change to be made, says so, and has the screen show it.
 * @type {(request: Promise<unknown>, done: string) => Promise<void>}
 */
export async function change(request, done) {
  try {
    await waitingFor(request);
  } catch (error) {
    if (!(error instanceof Problem && error.mayPass)) throw error;
    throw new Problem({
      detail: `${error.detail} It may have been done all the same, and is safe to repeat.`,
    });
  } finally {
    dispatchEvent(new Event("changed"));
  }
  // By then the dialog that asked has closed, which takes its own notice away.
  setTimeout(() => tell(done));
}

/**
 * The first page of a list, and a button for each next one.
 * @template Item
 * @param {(query: { cursor: string | null, limit: number }) => Promise<{ items: Item[], next: string | null }>} read
 * @param {(item: Item) => HTMLElement} draw
 * @param {string} ifEmpty
 */
export async function paged(read, draw, ifEmpty, limit = 20) {
  const list = h("ul.entries");
  /** @type {string | null} */
  let cursor = null;
  const more = button("More", async () => (await extend())[0]?.querySelector("a")?.focus());
  async function extend() {
    const { items, next } = await read({ cursor, limit });
    const rows = items.map(draw);
    list.append(...rows);
    cursor = next;
    more.hidden = !next;
    return rows;
  }
  return (await extend()).length || cursor ? [list, more] : h("p.quiet", ifEmpty);
}

/** @type {(title: unknown, details: unknown[], ...tags: unknown[]) => HTMLElement} */
export const entry = (title, details, ...tags) =>
  h("li", h("div", title, h("small", details.filter(Boolean).join(" · "))), tags);

/**
 * Those with no value are left out.
 * @type {(values: Record<string, unknown>, look?: string) => HTMLElement}
 */
export const facts = (values, look = "facts") =>
  h(
    `dl.${look}`,
    Object.entries(values).map(([name, value]) =>
      value || value === 0 ? h("div", h("dt", name), h("dd", value)) : null,
    ),
  );

/**
 * The first cell of each row is its heading.
 * @type {(headings: string[], rows: unknown[][]) => HTMLElement}
 */
export const table = (headings, rows) =>
  h(
    "table.figures",
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      rows.map(([first, ...rest]) =>
        h(
          "tr",
          h("th", { scope: "row" }, first),
          rest.map((cell) => h("td", cell)),
        ),
      ),
    ),
  );

/** @type {(label: string, submit: () => unknown, ...fields: unknown[]) => HTMLFormElement} */
export function form(label, submit, ...fields) {
  const node = h(
    "form.stack",
    { onsubmit: attempt(() => (refuseKey(node), submit())) },
    fields,
    h("button.primary", label),
  );
  return node;
}

/**
 * The key may still be on the clipboard, and must not reach an address, a note or a player.
 * @param {HTMLFormElement} form
 */
function refuseKey(form) {
  const { token } = client;
  if (
    token &&
    Array.from(form.elements).some((control) => "value" in control && `${control.value}`.includes(token))
  )
    throw new Problem({ detail: "That holds the key, so it was not sent. Please take it out." });
}
