// The QR code of a tournament's link.

import { get } from "../api/client.js";
import { fill, h, svg } from "../ui/dom.js";

const ONLY_HERE = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

export const localWarning = () =>
  ONLY_HERE.test(location.hostname) &&
  h(
    "small.only-here",
    `A link to ${location.hostname} works only on this computer. ` +
      "For phones, open this page at an address that they can reach, and share it from there.",
  );

function picture(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code of the link" },
    svg("path", { d: squares.join("") }),
  );
}

export function qrCode(id, signal) {
  const node = h("div.code", h("p.quiet", "Loading…"));
  get(`/tournaments/${id}/qr-code`, { origin: location.origin }, { signal, attempts: Infinity }).then(
    ({ rows }) => fill(node, picture(rows)),
    () => fill(node, h("p.quiet", "There is no QR code for this address. Please use the link.")),
  );
  return node;
}
