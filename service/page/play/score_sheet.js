// @ts-check
// The deals of a running game are gathered as they are scored, so that the score sheet opens with no connection.

import { openSheet } from "../table/sheet.js";
import { waitingFor } from "../ui/notice.js";

/**
 * @import { Schemas, View } from "../tricklog/index.js"
 * @typedef {Schemas["ScoredDeal"]} ScoredDeal
 */

export class ScoreSheet {
  /** @type {ScoredDeal[]} The first deal is at 0. */
  #deals = [];
  /** @type {Map<number, View>} The table as each deal left it, by its version. */
  #ends = new Map();
  #eventsOf;
  #viewAt;

  /**
   * @param {View} view
   * @param {(query: object) => Promise<ScoredDeal[]>} eventsOf
   * @param {(version: number) => Promise<View>} viewAt
   */
  constructor(view, eventsOf, viewAt) {
    this.#eventsOf = eventsOf;
    this.#viewAt = viewAt;
    this.see(view);
    // If this fails, it is tried again when the sheet is asked for.
    this.#dealsUpTo(view).catch(() => {});
  }

  /** @param {View} view */
  see(view) {
    const scored = view.last_deal;
    if (scored) this.#deals[scored.deal - 1] = scored;
    if (scored?.seq === view.version) this.#ends.set(view.version, view);
  }

  /** @param {View} view */
  async open(view) {
    const deals = await waitingFor(this.#dealsUpTo(view));
    openSheet(view, deals, (/** @type {number} */ seq) => this.#ends.get(seq) ?? this.#viewAt(seq));
  }

  /**
   * The server may be ahead of what the table has shown.
   * @param {View} view
   */
  async #dealsUpTo(view) {
    const known = () => Array.from({ length: view.last_deal?.deal ?? 0 }, (_, index) => this.#deals[index]);
    if (!known().every(Boolean))
      for (const scored of await this.#eventsOf({ type: "deal_scored" }))
        this.#deals[scored.deal - 1] = scored;
    return known();
  }
}
