// The standings for a whole room to read. A long list turns its own pages.

import { link } from "../addresses.js";
import { firstOf, get } from "../api/client.js";
import { loadVariants } from "../api/variants.js";
import { lead, percent } from "../challenge/words.js";
import { every } from "../time.js";
import { h, redraw } from "../ui/dom.js";
import { counted, isolated } from "../words/names.js";
import { follow } from "./follow.js";
import { localWarning, qrCode } from "./invitation.js";
import { format, progress, progressFacts, reword, takesEntries } from "./words.js";

const PAGE_MS = 10_000;
const [FEWEST_ROWS, MOST_ROWS] = [8, 17];
const COLUMN_PIXELS = 440;

/** Before any round has ended, a row is an entry, and has only a name. */
const line = (row) =>
  h(
    "li",
    row.rank && h("b.rank", row.rank),
    h("span.name", isolated(row.name)),
    row.rank && [h("small", `lead ${lead(row.lead)}`), h("b", percent(row.percent))],
  );

export async function projectorScreen({ id, signal, show }) {
  const [first] = await Promise.all([
    get(`/tournaments/${id}`, {}, { signal }).catch(reword),
    loadVariants(),
  ]);
  signal.throwIfAborted();
  const [state, caption, board] = [h("p.state"), h("h2"), h("ol.board")];
  const invitation = h("div.invitation");
  let [rows, heading, turn] = [[], "", 0];

  function drawBoard() {
    const room = Math.max(1, Math.min(3, Math.floor(board.clientWidth / COLUMN_PIXELS)));
    const columns = Math.min(room, rows.length > 2 * MOST_ROWS ? 3 : rows.length > FEWEST_ROWS ? 2 : 1);
    const tallest = Math.max(4, Math.min(MOST_ROWS, Math.floor(board.clientHeight / 26)));
    const pages = Math.ceil(rows.length / (columns * tallest)) || 1;
    const height = Math.max(Math.min(FEWEST_ROWS, tallest), Math.ceil(rows.length / pages / columns));
    const page = turn % pages;
    const shown = rows.slice(page * columns * height, (page + 1) * columns * height);
    board.style.setProperty("--rows", height);
    board.style.setProperty("--columns", columns);
    redraw(board, shown, () => shown.map(line));
    caption.textContent = heading + (pages > 1 ? ` · page ${page + 1} of ${pages}` : "");
  }

  async function onNews({ tournament, latest, read }) {
    const { rounds_scored: scored, status, players } = tournament;
    redraw(state, progressFacts(tournament, latest), () => progress(tournament, latest));
    const isOpen = takesEntries(tournament);
    redraw(
      invitation,
      isOpen,
      () => isOpen && [h("h2", "Scan to enter"), qrCode(id, signal), localWarning()],
    );
    const path = `/tournaments/${id}/${scored ? "standings" : "entries"}`;
    rows = (await read(path, () => firstOf(path, {}, Infinity, signal))).items;
    const after = status === "finished" ? "Final standings" : `Standings after round ${scored}`;
    heading = scored ? after : counted(players, "player");
    drawBoard();
  }

  const { offline } = follow(id, signal, onNews);
  every(PAGE_MS, signal, () => drawBoard(turn++));
  addEventListener("resize", drawBoard, { signal });
  document.title = first.title;
  show(
    h(
      "div.projector",
      h(
        "header",
        h("h1.name", h("a", { href: link("tournament", id) }, h("bdi", first.title))),
        h("p.quiet", format(first)),
        state,
        offline,
      ),
      h("div.ranks", caption, board),
      invitation,
    ),
  );
}
