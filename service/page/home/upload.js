// Opening a log file as a replay. The server reads the file, as the command line would.

import { link } from "../addresses.js";
import { post } from "../api/client.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { requireToken } from "../ui/identity.js";
import { attempt } from "../ui/notice.js";

// One more than the server takes, which is enough for it to say that the file is too large.
const MOST_BYTES = 8 * 2 ** 20 + 1;

export function logOpener() {
  const input = h("input", { type: "file", hidden: true, onchange: attempt(open) });

  async function open() {
    const [file] = input.files;
    if (!file) return;
    const reading = file.slice(0, MOST_BYTES).arrayBuffer();
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    const bytes = new Uint8Array(await reading.finally(() => (input.value = "")));
    await requireToken();
    location.hash = link("log", (await post("/replays/files", bytes)).id);
  }

  return h(
    "section.box.stack",
    h("h2", "Replay a log"),
    h("p.quiet", "Step through a saved game with every hand open."),
    button("Open a log file", () => input.click()),
    input,
  );
}
