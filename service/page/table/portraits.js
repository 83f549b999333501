// @ts-check
// The bots' faces. Each seat's bot is named after a bird, in words/names.js, and this is that bird.

import { svg } from "../ui/dom.js";

const INK = "#1c1713";
const CREAM = "#fbf3dc";
const BUST = "M4 40C4 32 8 27 8 20a11.5 11.5 0 0 1 23 0c0 6 4 11 3 20z";

/** @type {(x: number, y: number, radius: number) => string} */
const dot = (x, y, radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;

/** @type {(x: number, y: number, radius?: number) => string[][]} */
const eye = (x, y, radius = 2.3) => [
  [CREAM, dot(x, y, radius + 0.7)],
  [INK, dot(x, y, radius)],
  ["#fff", dot(x + 0.7, y - 0.8, radius / 3)],
];

/** By seat: robin, wren, finch, lark, heron and swift. Each is 40 across, back to front, as [paint, outline]. */
const BIRDS = [
  [
    [INK, "M30 17l7.5 3L30 22.5z"],
    ["#75573a", BUST],
    ["#e2571e", "M27.5 12C21 11 16 15 17 22s-3 10-1 18h18c1-9-3-14-3-20q0-5-3.5-8z"],
    [CREAM, "M16 40c2-6 12-7 18-3v3z"],
    ...eye(23.5, 18),
  ],
  [
    ["#6d3f1c", "M5 33L2 14l6-2 4 18z"],
    [INK, "M30 18q5 0 9 3.5-5-1-9 0z"],
    ["#a3642f", BUST],
    ["#e9cb9b", "M31 22c-8 0-13 7-12 18h15c1-8-2-13-3-18z"],
    [CREAM, "M12 17q7-8 17-2.5-9-2-17 2.5z"],
    ["#5a3215", "M8 28l8 1v1.5l-8.5-1zM6.5 32l9 1v1.5l-9.5-1z"],
    ...eye(23.5, 19, 2),
  ],
  [
    ["#b98b56", BUST],
    ["#fff", "M8 20a11.5 11.5 0 0 1 23 0l1 7c-8 5-19 3-24-7z"],
    [INK, "M25 10C14 5 6 13 8 23l5 6c-2-9 1-16 12-19z"],
    ["#cf2230", "M25 10c-7 5-7 14 1 18l5.5-3c-.5-6 0-12-6.5-15z"],
    ["#f6e3cf", "M29 15.5l9 4.5-9 4z"],
    ["#ffd21f", "M5 33q9-1 13 7H4z"],
    ...eye(24.5, 18, 2),
  ],
  [
    ["#6b4b26", "M24 10L13 2l2 5-8-2 4 5-7 1 7 5z"],
    ["#57422a", "M30 17.5l8 2.5-8 2.5z"],
    ["#b48d52", BUST],
    [CREAM, "M31 22c-9 0-15 7-15 18h18c1-8-2-13-3-18z"],
    ["#6b4b26", "M14 18q1 8 8 6-5-1-8-6zM21 30h1.5l-1 5zM25 28h1.5l-.5 5zM29 30h1.5v5z"],
    ...eye(23.5, 17.5),
  ],
  [
    ["#66788a", "M2 40c1-8 8-10 14-8l8 8z"],
    ["#d98a0b", "M23 13l16 6-17 .5z"],
    ["#fff", "M13 40c6-8-5-13-4-23 1-10 15-10 16-2l-1 5-6 2c2 6 9 9 7 18z"],
    ["#1f2a3a", "M23 11C17 5 9 9 2 21c6-6 11-10 21-10zM19 28l2 3-1 1zM21 33l1.5 4H21z"],
    ...eye(19, 15, 1.7),
  ],
  [
    [INK, "M30 18l5.5 3-5.5 1.5z"],
    ["#3f4256", BUST],
    ["#e8e4da", "M31 22.5c-6-1-9 1-9 4s6 5 10.5 2z"],
    ["#1e2030", "M21 40C19 29 10 26 2 10c-2 12 1 23 6 30z"],
    ...eye(23.5, 17.5, 2.6),
  ],
];

/** @param {number} seat */
export const portrait = (seat) =>
  svg(
    "svg",
    { viewBox: "0 0 40 40", "aria-hidden": "true" },
    BIRDS[seat].map(([fill, d]) => svg("path", { fill, d })),
  );
