// One tournament, for its organiser, its players and anyone who has its link.

import { link, remember } from "../addresses.js";
import { get } from "../api/client.js";
import { loadVariants, variantOf } from "../api/variants.js";
import { ruleTags } from "../table/terms.js";
import { button, topBar } from "../ui/controls.js";
import { closeDialogs, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { shareBox } from "../ui/share.js";
import { botTitle, duration, hasEnded, isolated } from "../words/names.js";
import { entryControls, suitorsIn } from "./entry.js";
import { follow } from "./follow.js";
import { localWarning, qrCode } from "./invitation.js";
import { entrantList, standingsList, tableList } from "./lists.js";
import { mayOrganise, organiserControls } from "./organiser.js";
import { usher } from "./usher.js";
import { format, progress, progressFacts, reword } from "./words.js";

const PAGE = 50;
const [PLAYERS, STANDINGS] = ["players", "standings"];
const RESTLESS = new Set(["version", "updated_at", "moved_at", "deadline", "to_move"]);

function terms(tournament) {
  const { organiser_name: organiser, turn_seconds: seconds, pause_seconds: pause, level } = tournament;
  const variant = variantOf(tournament);
  const tags = [
    `${duration(seconds)} for each move`,
    pause && `${duration(pause)} between rounds`,
    `${botTitle(level)}s fill the tables`,
  ];
  return [
    h("p.quiet", format(tournament), organiser && `, organised by ${isolated(organiser)}`, "."),
    h(
      "ul.terms",
      { "aria-label": "Clock and house rules" },
      tags.map((text) => text && h("li.tag", text)),
      ruleTags(variant, variant.usual_players, { ...tournament.options, deals: undefined }),
    ),
  ];
}

function sharing({ id }, signal) {
  const showCode = () => dialog("Scan to enter", qrCode(id, signal), localWarning());
  return [
    shareBox("Link to this tournament", link("tournament", id)),
    localWarning(),
    h(
      "div.actions",
      button("QR code", showCode),
      h("a.button", { href: link("projector", id) }, "Projector"),
    ),
  ];
}

/** The first `count` items of a list. Places move between two pages, so an item can be on both. */
async function pages(ask, path, count) {
  const items = new Map();
  let page;
  do {
    page = await ask(path, { limit: PAGE, cursor: page?.next });
    for (const item of page.items) items.set(item.id ?? item.player_id, item);
  } while (page.next && items.size < count);
  return { ...page, items: [...items.values()] };
}

export async function tournamentScreen({ id, given, signal, show }) {
  const [first] = await Promise.all([
    get(`/tournaments/${id}`, {}, { signal }).catch(reword),
    loadVariants(),
  ]);
  signal.throwIfAborted();
  const [state, own, organising] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const tabs = h("div.tabs", { role: "group", "aria-label": "Show" });
  const list = h("div.stack", h("p.quiet", "Loading…"));
  const running = new AbortController();
  /** The tab that was chosen: one of the two names, or a round's number. With none, it follows the play. */
  let chosen = given.get("show");
  let [count, stage, suitors] = [PAGE, null, []];

  function tabOf({ round, in_play: inPlay, rounds_scored: scored }) {
    if ([PLAYERS, STANDINGS].includes(chosen)) return chosen;
    if (/^[1-9]\d*$/.test(chosen) && chosen <= round) return Number(chosen);
    return inPlay ? round : scored ? STANDINGS : PLAYERS;
  }

  function choose(tab) {
    [chosen, count] = [tab, PAGE];
    remember(link("tournament", id, { show: tab }));
    return draw();
  }

  function showMore() {
    count += PAGE;
    return draw();
  }

  function drawTabs({ players, round }, shown) {
    const rounds = Array.from({ length: round }, (_, index) => [index + 1, `Round ${index + 1}`]);
    redraw(tabs, [players, round, shown], () =>
      [[PLAYERS, `Players (${players})`], [STANDINGS, "Standings"], ...rounds].map(([tab, label]) =>
        Object.assign(
          button(label, () => choose(tab)),
          { ariaPressed: String(tab === shown) },
        ),
      ),
    );
  }

  function drawControls(tournament, latest) {
    redraw(state, progressFacts(tournament, latest), () => [
      h("h2", progress(tournament, latest)),
      tournament.too_few && h("p", tournament.too_few),
      !latest?.you && terms(tournament),
    ]);
    const { entry, round, status, in_play: inPlay, too_few: tooFew } = tournament;
    redraw(own, [entry, round, status, inPlay, latest?.you?.status, suitors], () =>
      entryControls(tournament, latest, suitors, refresh),
    );
    const isOrganiser = mayOrganise(tournament);
    redraw(
      organising,
      [isOrganiser, round, inPlay, Boolean(tooFew)],
      () => isOrganiser && organiserControls(tournament, refresh),
    );
  }

  async function onNews({ tournament, latest, read }) {
    const now = [tournament.round, tournament.in_play].join();
    if (stage && stage !== now) {
      closeDialogs("round");
      settling(organising); // "End round 1 now" may just have become "Start round 2".
      chosen = null;
      remember(link("tournament", id));
    }
    stage = now;
    if (hasEnded(tournament)) running.abort();
    drawControls(tournament, latest);

    const tab = tabOf(tournament);
    const [path, isLive, listOf] = {
      [PLAYERS]: ["/entries", true, entrantList],
      [STANDINGS]: ["/standings", false, standingsList],
    }[tab] ?? [`/rounds/${tab}`, tournament.in_play && tab === tournament.round, tableList];
    const page = await read(`${path} ${count}`, (ask) => pages(ask, path, count), isLive);
    if (tab === PLAYERS) suitors = suitorsIn(page.items);
    drawControls(tournament, latest);
    drawTabs(tournament, tab);
    // A table's summary changes with every card, and a link that is drawn again can lose a tap.
    const seen = JSON.stringify(page, (name, value) => (RESTLESS.has(name) ? undefined : value));
    redraw(list, [tab, seen, tournament.status, mayOrganise(tournament)], () => [
      listOf(tournament, page, refresh),
      page.next && (tab !== STANDINGS || page.rounds_scored > 0) && button("Show more", showMore),
    ]);
  }

  const { refresh, draw, offline } = follow(id, signal, onNews);
  if (!hasEnded(first)) usher(first.id, AbortSignal.any([signal, running.signal]));
  const boxes = [h("section.box.stack", sharing(first, signal)), h("section.box.stack.lists", tabs, list)];
  document.title = first.title;
  show(
    h(
      "div.challenge.tournament",
      topBar(h("h1.name", h("bdi", first.title))),
      h("section.box.stack.doings", offline, state, own, organising),
      // On a phone, the link must not lie under a long list while the organiser is passing it on.
      mayOrganise(first) && !first.round ? boxes : boxes.toReversed(),
    ),
  );
}
