// One frame of a replay: the table with every hand open, and what has just happened.

import { drawFan } from "../cards/face.js";
import { cardSign } from "../cards/names.js";
import { Felt } from "../table/felt.js";
import { drawScores, scoreboard } from "../table/scoreboard.js";
import { dealTable } from "../table/sheet.js";
import { fill, h, redraw } from "../ui/dom.js";
import { lossWords, moveWords, sentence } from "../words/events.js";
import { who } from "../words/names.js";

export class Board {
  #overlay = h("div.overlay");
  #scores = scoreboard();
  caption = h("p.caption", { role: "status" });

  constructor(view) {
    this.felt = new Felt(view);
    // Each hand is drawn at its seat and in a list. The style sheet shows whichever there is room for.
    this.hands = view.seats.map(({ seat }) => ({
      name: h("span.name"),
      fans: [h("div.fan"), h("div.fan")],
      seat,
    }));
    this.hands.forEach(({ seat, fans }) => fill(this.felt.seats[seat].held, fans[0]));
    const rows = this.hands.map(({ name, fans, seat }) =>
      h("li", { "data-side": view.seats[seat].side }, name, fans[1]),
    );
    // In the order of play, ending with the visitor's own.
    if (view.you !== null) rows.push(...rows.splice(0, view.you + 1));
    this.nodes = [
      this.#scores,
      h("div.room", this.felt.node, this.#overlay),
      h("ul.hands", { "aria-label": "Hands" }, rows),
    ];
  }

  draw({ event, view, hands }, mistake) {
    const won = event.type === "trick_won";
    // The view has already cleared a trick that was won, and a past deadline means nothing.
    this.felt.draw({ ...view, deadline: null, trick: won ? view.last_trick.plays : view.trick });
    if (won) this.felt.markWinner(event.seat);
    drawScores(this.#scores, view);

    const better = mistake?.best.cards ?? [mistake?.best.card];
    for (const { seat, name, fans } of this.hands) {
      name.textContent = who(view, seat);
      this.felt.seats[seat].node.classList.toggle("own", seat === view.you);
      for (const card of fans.flatMap((fan) => drawFan(fan, hands[seat], view))) {
        card.classList.toggle("better", better.includes(card.dataset.key));
      }
    }

    const scored = ["deal_scored", "game_finished"].includes(event.type) && view.last_deal;
    redraw(this.#overlay, scored, () => scored && h("div.panel.result", dealTable(view, scored)));
    const verdict =
      mistake &&
      h("mark", `Better: ${moveWords(mistake.best, cardSign, view)}, by ${lossWords(mistake.loss)} points.`);
    fill(this.caption, sentence(event, view, cardSign), " ", verdict);
  }
}
