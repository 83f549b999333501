import { h, reconcile, redraw, svg } from "../ui/dom.js";
import { FIGURES, PIPS, STAR, SUIT_SHAPES } from "./art.js";
import { JOKERS, SUITS, cardName, printedRank } from "./names.js";

function sign(shape, x, y, size) {
  const turn = y > 70 ? " rotate(180)" : "";
  return svg("path", { d: shape, transform: `translate(${x} ${y}) scale(${size / 100})${turn}` });
}

const bothWaysUp = (draw) => [svg("g", draw()), svg("g", { transform: "rotate(180 50 70)" }, draw())];

function corner(card) {
  if (card in JOKERS) {
    const letters = card === "BJ" ? "BIG" : "LITTLE";
    const word = [...letters].map((letter, index) => svg("text.word", { x: 14, y: 41 + 12 * index }, letter));
    return [sign(STAR, 14, 18, 22), word];
  }
  const narrowed = card[0] === "T" && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { x: 13.5, y: 26, ...narrowed }, printedRank(card)),
    sign(SUIT_SHAPES[card[1]], 13.5, 42, 18),
  ];
}

function middle(card) {
  const [rank, suit] = card;
  const figure = card in JOKERS ? FIGURES.joker : FIGURES[rank];
  if (figure) {
    return [
      svg("rect.frame", { x: 27, y: 12, width: 46, height: 116, rx: 2 }),
      bothWaysUp(() => figure.map(([paint, d]) => svg(`path.drawn.${paint}`, { d }))),
    ];
  }
  if (rank === "A") return sign(SUIT_SHAPES[suit], 50, 70, suit === "S" ? 54 : 42);
  const [outer, inner] = PIPS[rank];
  const places = [
    ...outer.flatMap((y) => [
      [36, y],
      [64, y],
    ]),
    ...inner.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => sign(SUIT_SHAPES[suit], x, y, outer.length > 3 ? 17.5 : 20));
}

/** The suit that a card counts as in this view's deal. */
const suitOf = (card, view) => (view?.top_trumps.includes(card) && view.trump) || card[1];
const colour = (suit) => ("DH".includes(suit) ? "red" : "black");

/** Given a view, its top trumps are marked: with a star, or the sign of trumps if another suit is printed. */
export function face(card, view) {
  const trump = view?.top_trumps.includes(card);
  const adopted = !(card in JOKERS) && suitOf(card, view) !== card[1] && view.trump;
  const note = (trump ? ", a top trump" : "") + (adopted ? `, counts as ${SUITS[adopted]}` : "");
  const mark = () =>
    adopted
      ? [
          svg("circle", { cx: 14, cy: 66, r: 13 }),
          svg(`g.${colour(adopted)}`, sign(SUIT_SHAPES[adopted], 14, 66, 17)),
        ]
      : sign(STAR, 13.5, 64, 20);
  return svg(
    `svg.card.${card === "BJ" ? "red" : colour(card[1])}`,
    { viewBox: "0 0 100 140", role: "img", "aria-label": cardName(card) + note },
    svg("g.middle", middle(card)),
    bothWaysUp(() => corner(card)),
    trump && !(card in JOKERS) && svg("g.trump", mark()),
  );
}

/** For a card that stays in sight while trumps are chosen, which may change its mark. */
export const drawFace = (element, card, view) =>
  redraw(element, view.top_trumps.includes(card) && [view.trump], () => face(card, view));

/** The server's order with diamonds first, so that red and black suits take turns. */
export function arranged(cards, view) {
  const early = (card) => suitOf(card, view) === "D";
  return cards.toSorted((a, b) => early(b) - early(a));
}

/** Show these cards face up, overlapping, in a `.fan` element. Gives an element for each. */
export function drawFan(fan, cards, view) {
  fan.style.setProperty("--count", Math.max(cards.length, 1));
  const elements = reconcile(fan, arranged(cards, view), () => h("span"));
  for (const element of elements) drawFace(element, element.dataset.key, view);
  return elements;
}
