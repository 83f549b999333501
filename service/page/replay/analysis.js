// The strong bot's opinion of each decision, and the list of the costliest.

import { cardSign } from "../cards/names.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { lossWords, moveWords } from "../words/events.js";
import { who } from "../words/names.js";

const COSTLIEST = 8;

export class Analysis {
  #bySeq = new Map();
  #list = h("div");

  /** `run(onProgress)` gives a replay with its analysis. `onListed` is given a mark for each mistake in the list. */
  constructor(frames, { signIn, run, onSeek, onListed }) {
    Object.assign(this, { frames, signIn, run, onSeek, onListed });
    this.node = h("div.stack");
    this.#offer();
  }

  /** The judgement of this event's move, if it cost something. */
  mistakeAt(seq) {
    return this.#bySeq.get(seq);
  }

  #offer() {
    const about = "The strong bot judges each decision, by what that player could know.";
    fill(
      this.node,
      h("p.quiet", about),
      button("Find the mistakes", async () => {
        await this.signIn?.();
        await this.start();
      }),
    );
  }

  async start() {
    const bar = h("progress", { "aria-label": "Analysis" });
    fill(this.node, h("p.quiet", "Judging each decision…"), bar);
    const { analysis } = await this.run((share) => share && (bar.value = share)).catch((error) => {
      this.#offer();
      throw error;
    });
    if (!analysis.length)
      return fill(this.node, h("p.quiet", "There is nothing to judge yet: nobody has had a choice to make."));
    // The game may have gone on since its frames were loaded.
    const mistakes = analysis.filter(({ seq, loss }) => loss > 0 && seq <= this.frames.length);
    this.#bySeq = new Map(mistakes.sort((a, b) => b.loss - a.loss).map((one) => [one.seq, one]));
    const { view } = this.frames.at(-1);
    const seats = view.seats.map(({ seat }) => [seat, who(view, seat)]);
    fill(
      this.node,
      field(
        "Costliest for",
        select([[null, "Everyone"], ...seats], view.you, (seat) => this.#show(seat)),
      ),
      this.#list,
    );
    this.#show(view.you);
  }

  #show(seat) {
    const worst = [...this.#bySeq.values()]
      .filter((one) => seat === null || one.seat === seat)
      .slice(0, COSTLIEST);
    fill(
      this.#list,
      worst.length
        ? h(
            "ol.mistakes",
            worst.map((one) => this.#row(one)),
          )
        : h("p.quiet", "No clear mistake was found."),
    );
    const label = ({ seq, loss }) =>
      `Mistake in deal ${this.frames[seq - 1].view.deal}: ${lossWords(loss)} points`;
    this.onListed(worst.map((one) => ({ seq: one.seq, label: label(one) })));
  }

  #row({ seq, seat, move, best, loss, why }) {
    const { view } = this.frames[seq - 1];
    const words = [
      h("span.name", who(view, seat)),
      h("b", `${lossWords(loss)} pts`),
      h(
        "small",
        `Deal ${view.deal}: chose to ${moveWords(move, cardSign, view)}. Better: ${moveWords(best, cardSign, view)}.`,
      ),
      why && h("small", h("q", why)),
    ];
    return h(
      "li",
      button(words, () => this.onSeek(seq)),
    );
  }
}
