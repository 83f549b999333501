// A game as it happens: the library's table feeds the stage.

import { link, remember, reopen } from "../addresses.js";
import { me } from "../api/player.js";
import { client, get, noted, watch } from "../api/client.js";
import { loadVariants } from "../api/variants.js";
import { addEffects } from "../effects/cues.js";
import { otherHumans } from "../table/company.js";
import { tool } from "../ui/controls.js";
import { fetched } from "../ui/lazy.js";
import { complain, complainUnlessPassing, tell } from "../ui/notice.js";
import { hasEnded, isolated } from "../words/names.js";
import { openLastTrick, openMenu } from "./dialogs.js";
import { emoteText, openEmotes } from "./emotes.js";
import { listenForKeys } from "./keys.js";
import { Mover } from "./mover.js";
import { paceFactor } from "./pace.js";
import { markRead, openingView } from "./sat_out.js";
import { ScoreSheet } from "./score_sheet.js";
import { Stage } from "./stage.js";
import { showSummary } from "./summary.js";
import { followUndo, isTakenBack, tellOfLostUndo } from "./undo.js";
import { forgetMove, waitingMove } from "./waiting_move.js";

// How far into the pause before a trick is taken its winner is marked, and it is swept away.
const MARK_AT = 0.27;
const SWEEP_AT = 0.77;

function goHome(why) {
  remember("#/");
  reopen();
  tell(why);
}

/** The seat and the hand on the screen may be those of a player whom another tab has signed out. */
function reopenAtSignIn(signal) {
  let known = me();
  function onPlayer({ detail }) {
    const before = known;
    known = me();
    if (detail !== "another tab" || known?.token === before?.token) return;
    reopen();
    if (!known) tell("You were signed out in another tab.");
    else if (known.id !== before?.id) tell(`Another tab has signed in as ${isolated(known.name)}.`);
  }
  addEventListener("player", onPlayer, { signal });
}

export async function playScreen({ id, invite, signal, show }) {
  reopenAtSignIn(signal);
  const viewAt = (at, more) => get(`/games/${id}`, { at, invite }, { signal, ...more });
  async function eventsOf(query) {
    const events = [];
    for (let { after = 0 } = query; after !== null;) {
      const page = await get(`/games/${id}/events`, { ...query, after, invite }, { signal });
      events.push(...page.items);
      after = page.next;
    }
    return events;
  }

  const [present] = await Promise.all([viewAt(), loadVariants()]);
  if (isTakenBack(present) && (await followUndo(present, signal))) return;
  let unsent = waitingMove(present);
  if (unsent?.version > present.version) {
    forgetMove(present, unsent.key);
    tell("The server’s record of this game has changed, so your last move was not made.");
    unsent = undefined;
  }
  // The table opens where a waiting move was chosen, so that all that came of it is seen.
  const view = await (unsent ? viewAt(unsent.version) : openingView(present, viewAt, eventsOf));
  signal.throwIfAborted();
  invite = present.invite ?? invite;
  remember(link("game", view.id, { invite }));

  const table = client().table(view.id, { view, invite, pace: () => (document.hidden ? 0 : paceFactor()) });
  const mover = new Mover(table, { signal, onChange: () => stage.draw() });
  mover.follow({ legal: view.legal, waiting: null });
  const sheet = new ScoreSheet(view, eventsOf, (at) => viewAt(at, { attempts: 1 }));
  const tools = {
    e: tool("emote", "Emotes", () => openEmotes(stage.view)),
    l: tool("trick", "Last trick", () => openLastTrick(stage.view)),
    s: tool("sheet", "Score sheet", () => sheet.open(stage.view)),
    m: tool("menu", "Menu", () =>
      openMenu(stage.view, invite, stage.seatMenus.list(), () => mover.dropHint()),
    ),
  };
  tools.e.classList.add("for-company");
  const stage = new Stage(view, { invite, mover, signal, tools: Object.values(tools) });
  show(stage.node);
  stage.draw();
  if (!isTakenBack(present)) tellOfLostUndo(present);
  listenForKeys(stage.node, tools, signal);
  if (view.tournament_id)
    fetched(import("../tournament/at_table.js"))
      .then(async ({ attend }) => stage.setOccasion(await attend(view, signal)))
      .catch(complainUnlessPassing);
  if (hasEnded(view) && !otherHumans(view).length) return;
  addEffects(table, stage.node, signal);

  async function onNotice(notice) {
    const text = notice.type === "emote" && (await emoteText(notice, stage.view));
    if (text) stage.showEmote(notice.seat, text);
  }

  let sweeping = [];
  function sweep(next) {
    sweeping.forEach(clearTimeout);
    if (next?.event.type !== "trick_won") return;
    sweeping = [
      setTimeout(() => stage.markWinner(next.event.seat), next.ms * MARK_AT),
      setTimeout(() => stage.sweepTo(next.event.seat), next.ms * SWEEP_AT),
    ];
  }

  let reading = new AbortController();
  function onChange(now, before) {
    const changed = (name) => now[name] !== before[name];
    const event = changed("event") ? now.event : null;
    if (event?.type === "seat_left" && event.reason === "removed" && event.player_id === me()?.id)
      return goHome("You were removed from the table.");
    if (changed("resets")) {
      reopen();
      return tell("The server’s record of this game has changed, so the table was loaded again.");
    }
    if (before.summary && changed("summary")) {
      markRead(view.id, before.view);
      reading.abort();
      stage.resume();
    }
    // That is no end to show. Unless this table's own Undo is at work, another tab or device has done it.
    if (now.view && isTakenBack(now.view)) {
      if (mover.isHeld || !changed("view")) return;
      const leaving = followUndo(now.view, signal).then((isKnown) => isKnown || reopen());
      return mover.holdDuring(leaving).catch(complain);
    }
    mover.follow(now);
    if (now.view && changed("view")) sheet.see(now.view);
    if (now.view && ["view", "legal", "waiting"].some(changed)) stage.draw(now.view, event);
    if (unsent && now.view) {
      mover.send(unsent.move, unsent.key);
      unsent = undefined;
    }
    if (now.summary && changed("summary")) {
      reading = new AbortController();
      showSummary(table, stage, now.summary, AbortSignal.any([signal, reading.signal]));
    }
    if (changed("next")) sweep(now.next);
    if (changed("connection")) stage.setConnected(now.connection !== "offline");
    if (changed("present")) stage.setPresent(now.present);
    if (changed("notice")) onNotice(now.notice).catch(complainUnlessPassing);
  }

  const error = await new Promise((resolve) => {
    watch(table, signal, (now, before) => (now.error ? resolve(now.error) : onChange(now, before)));
  });
  // Without its invite, a private table is hidden as soon as the seat is gone.
  if (error.code === "not_found" && view.status === "waiting")
    return goHome("You no longer have a seat at that table.");
  throw noted(error);
}
