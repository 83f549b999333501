// The table itself: the seats around it and the trick in the middle. Play and replay both use it.

import { face } from "../cards/face.js";
import { h, reconcile, redraw } from "../ui/dom.js";
import { nameOf, who } from "../words/names.js";
import { plate, plateFacts } from "./seat.js";
import { drawTrumps } from "./trumps.js";

/** Clockwise from the viewer, by the number of seats. The style sheet says where each place is. */
const PLACES = {
  2: ["s", "n"],
  3: ["s", "nw", "ne"],
  4: ["s", "w", "n", "e"],
  5: ["s", "sw", "nw", "ne", "se"],
  6: ["s", "sw", "nw", "n", "ne", "se"],
};

const BUBBLE_MS = 4000;

export class Felt {
  #trumps = h("div.trumps");
  #trick = h("div.trick", { role: "group", "aria-label": "The trick" });

  constructor(view) {
    const count = view.seats.length;
    this.seats = view.seats.map(({ side }) => {
      const parts = { held: h("div.held"), plate: h("div.plate") };
      return { ...parts, node: h("div.seat", { role: "group", "data-side": side }, parts.held, parts.plate) };
    });
    this.node = h(
      "section.felt",
      { "aria-label": "The table", "data-seats": count },
      this.seats.map(({ node }) => node),
      this.#trumps,
      this.#trick,
    );
  }

  /** `here` lists the seats whose players are present, or is null if that is not known. */
  drawSeats(view, here = null) {
    const count = view.seats.length;
    this.places = view.seats.map(({ seat }) => PLACES[count][(seat - (view.you ?? 0) + count) % count]);
    for (const seat of view.seats) {
      const { node, plate: element } = this.seats[seat.seat];
      const facts = plateFacts(view, seat, here);
      node.dataset.place = this.places[seat.seat];
      node.ariaLabel = nameOf(seat);
      node.classList.toggle("to-move", facts.toMove);
      node.classList.toggle("out", Boolean(view.phase) && seat.sitting_out);
      node.classList.toggle("open", seat.kind === "open");
      redraw(element, facts, () => plate(facts));
    }
  }

  draw(view, here) {
    this.drawSeats(view, here);
    this.node.classList.toggle("speaking", ["bidding", "calling"].includes(view.phase));
    drawTrumps(this.#trumps, view);
    const keys = view.trick.map(({ seat, card }) => `${card} ${seat}`);
    reconcile(this.#trick, keys, (_, index) => {
      const { seat, card } = view.trick[index];
      const fields = { "data-place": this.places[seat], "data-seat": seat };
      return h(
        "div.play",
        fields,
        h("span.unseen", `${who(view, seat)}:`),
        face(card, view),
        index === 0 && h("small", "led"),
      );
    });
    this.markWinner(null);
    delete this.#trick.dataset.place;
  }

  /** A speech bubble at a seat, for a few seconds. */
  say(seat, text) {
    const { node } = this.seats[seat];
    const bubble = h("p.bubble", { "aria-hidden": "true" }, text);
    node.querySelector(".bubble")?.remove();
    node.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }

  markWinner(seat) {
    for (const play of this.#trick.children)
      play.classList.toggle("winner", play.dataset.seat === String(seat));
  }

  /** Slide the trick over to a seat. The next `draw` clears it. */
  sweepTo(seat) {
    this.#trick.dataset.place = this.places[seat];
  }
}
