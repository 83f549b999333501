import { h, redraw } from "../ui/dom.js";
import { counted, isNil, number, seatsOf, sideName } from "../words/names.js";

export const scoreboard = () => h("ul.scoreboard", { "aria-label": "Scores" });

const hasContract = (view, side) => seatsOf(view, side).some(({ bid }) => bid !== null && !isNil(view, bid));

export function drawScores(board, view) {
  const sides = view.scores.map((score, side) => ({
    name: sideName(view, side),
    score,
    contract: view.phase && hasContract(view, side) ? `bid ${view.contracts[side]}` : null,
    bags: view.bags.length ? counted(view.bags[side], "bag") : null,
  }));
  board.dataset.sides = sides.length;
  redraw(board, sides, () =>
    sides.map(({ name, score, contract, bags }, side) =>
      h(
        "li",
        { "data-side": side },
        h("span.name", { title: name }, name),
        h("b", number(score)),
        (contract || bags) &&
          h("small", contract && h("span.contract", contract, bags && " · "), bags && h("span.bags", bags)),
      ),
    ),
  );
}
