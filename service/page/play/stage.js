// Everything on the playing screen, drawn from one view.

import { variantOf } from "../api/variants.js";
import { drawFan } from "../cards/face.js";
import { cardName } from "../cards/names.js";
import { SeatMenus } from "../people/seat_menu.js";
import { otherHumans, silentSeats } from "../table/company.js";
import { Felt } from "../table/felt.js";
import { drawScores, scoreboard } from "../table/scoreboard.js";
import { every } from "../time.js";
import { topBar } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { tell } from "../ui/notice.js";
import { sentence } from "../words/events.js";
import { dealName, hasEnded, who } from "../words/names.js";
import { aidButtons, hintLine } from "./aids.js";
import { coachWords, isCoached } from "./coach.js";
import { lastTrick } from "./dialogs.js";
import { drawHand, handElement } from "./hand.js";
import { offerFocus } from "./keys.js";
import { laysDown } from "./mover.js";
import {
  PROGRESS_LINES,
  choicePanel,
  hasPanel,
  layDownButton,
  markHinted,
  notePanel,
  statusLine,
} from "./prompt.js";
import { dealPanel, gamePanel } from "./results.js";
import { comeBackButton, handToBotButton, stakesOfLeaving } from "./seating.js";
import { seatButton, waitingFacts, waitingRoom } from "./waiting_room.js";

const SENTENCES_KEPT = 12;

const backs = (count) =>
  Array.from({ length: count }, (_, index) => h("i.back", { "--turn": index - (count - 1) / 2 }));

function discardPile(view) {
  const fan = h("div.fan");
  drawFan(fan, view.discarded, view);
  return [h("small", "You discarded"), fan];
}

export class Stage {
  #heading = h("h1");
  #scores = scoreboard();
  #corner = h("aside.corner", { "aria-hidden": "true" });
  #discards = h("div.discards");
  #overlay = h("div.overlay");
  #status = h("p", { role: "status" });
  #action = h("span");
  #hand = handElement();
  #lounge = h("div");
  #commentary = h("div.unseen", { role: "log", "aria-label": "Commentary" });
  #offline = h("div.offline", { role: "status" });
  #decision = null;
  #aids = null;
  /** The seats whose players are present, or null while that is not known. */
  #here = null;
  /** The `title` and `round` of the tournament, at one's table. */
  #occasion = null;

  constructor(view, { invite, mover, tools, signal }) {
    Object.assign(this, { view, invite, mover, signal, felt: new Felt(view) });
    this.felt.node.append(this.#corner, this.#discards);
    const plates = this.felt.seats.map(({ plate }) => plate);
    this.seatMenus = new SeatMenus(() => this.view, plates);
    if (view.aids && view.you !== null) this.#aids = aidButtons(view, mover, signal);
    this.node = h(
      "div.playing",
      topBar(this.#heading, this.#offline, tools),
      this.#scores,
      h("div.room", this.felt.node, this.#overlay),
      h("div.dock", h("div.prompt", this.#status, this.#action, this.#aids?.node), this.#hand, this.#lounge),
      this.#commentary,
    );
    // What may be done about an absent person depends on how long they have been awaited.
    every(1000, signal, () => this.#drawActions(this.view));
  }

  draw(view = this.view, event = null) {
    const before = this.view;
    this.view = view;
    this.mover.see(view);
    Object.assign(this.node.dataset, {
      status: view.status,
      version: view.version,
      begun: view.status !== "waiting" && Boolean(view.deal),
      seated: view.you !== null,
      company: view.you !== null && otherHumans(view).length > 0,
    });
    this.#drawHeading(view);
    drawScores(this.#scores, view);
    this.#drawTable(view);
    this.#drawChoice(view);
    this.#drawActions(view);
    if (stakesOfLeaving(view) !== stakesOfLeaving(before) && closeDialogs("leaving")) settling(this.node);
    if (!event) return;
    // A question about a seat may by now be about somebody else.
    if (closeDialogs("seats")) settling(this.node);
    const words = sentence(event, view, cardName, before);
    this.#comment(words);
    if (event.by === "clock" && event.seat === view.you) tell("Your time ran out, so a bot moved for you.");
    if (event.type === "seat_declined" || ["removed", "kicked"].includes(event.reason)) tell(words);
  }

  setPresent(seats) {
    this.#here = seats;
    this.felt.drawSeats(this.view, seats);
    this.#sayStatus();
  }

  setOccasion(occasion) {
    this.#occasion = occasion;
    this.#drawHeading(this.view);
  }

  showEmote(seat, text) {
    this.felt.say(seat, text);
    this.#comment(`${who(this.view, seat)}: ${text}`);
  }

  markWinner(seat) {
    this.felt.markWinner(seat);
    this.#say(`${who(this.view, seat)} took the trick`);
  }

  sweepTo(seat) {
    this.felt.sweepTo(seat);
  }

  /** Resolves when the player has read it. */
  summarise(scored) {
    return new Promise((resolve) => {
      fill(this.#overlay, dealPanel(this.view, scored, resolve));
      offerFocus(this.#overlay.querySelector("button"));
    });
  }

  resume() {
    fill(this.#overlay);
  }

  setConnected(connected) {
    redraw(this.#offline, connected, () => !connected && h("p", "Connection lost. Trying again…"));
  }

  #comment(text) {
    this.#commentary.append(h("p", text));
    if (this.#commentary.children.length > SENTENCES_KEPT) this.#commentary.firstChild.remove();
  }

  #say(text) {
    redraw(this.#status, text, () => text);
  }

  #sayStatus() {
    const { hint, legal, progress } = this.mover;
    const coach = legal && isCoached(this.view) && coachWords(this.view);
    if (hint || coach)
      redraw(this.#status, [hint, coach], () => [
        coach && [h("b.coach", coach), " "],
        hint && hintLine(hint, this.view),
      ]);
    else this.#say(PROGRESS_LINES[progress] ?? statusLine(this.view, this.#here));
  }

  #drawHeading(view) {
    const variant = variantOf(view);
    const { title, round } = this.#occasion ?? variant;
    const name = this.#occasion
      ? h("span.occasion", h("bdi.name", title), round > 0 && [" ", h("small", `Round ${round}`)])
      : title;
    const notes = [
      view.deal && dealName(view, variant),
      view.practice && (view.aids ? "Learning" : "Practice"),
      view.you === null && view.status !== "waiting" && "Watching",
    ];
    redraw(this.#heading, [round, notes], () => [name, " ", h("small", notes.filter(Boolean).join(" · "))]);
    document.title = `${this.mover.legal ? "Your turn · " : ""}${title} · tricklog`;
  }

  #drawTable(view) {
    this.felt.draw(view, this.#here);
    this.seatMenus.draw();
    const last = view.seats.some(({ tricks }) => tricks) && view.phase && view.last_trick;
    redraw(this.#corner, last, () => last && lastTrick(view));
    const discards = view.phase ? view.discarded : [];
    redraw(this.#discards, [discards, view.trump], () => discards.length > 0 && discardPile(view));
  }

  #drawActions(view) {
    const room = view.status === "waiting" && waitingFacts(view);
    for (const seat of view.seats) {
      const count = seat.seat === view.you || seat.sitting_out ? 0 : seat.cards_left;
      const held = () => (room ? seatButton(view, this.invite, seat) : backs(count));
      redraw(this.felt.seats[seat.seat].held, [room, count], held);
    }
    redraw(this.#lounge, room, () => room && waitingRoom(view, this.invite));

    const { mover } = this;
    const away =
      view.status === "playing" && ![undefined, null, "removed"].includes(view.seats[view.you]?.away);
    const laying = laysDown(mover.legal) && [mover.legal.type, mover.raised];
    const silent = mover.legal || away ? [] : silentSeats(view);
    redraw(this.#action, [away, laying, silent], () => [
      laying && layDownButton(mover),
      away && comeBackButton(view),
      silent.length > 0 && settling(handToBotButton(view, silent)),
    ]);
  }

  #drawChoice(view) {
    const { mover } = this;
    const { legal, raised } = mover;
    const asked = (hasPanel(legal) || laysDown(legal)) && legal;
    const panel = () => (hasPanel(legal) ? choicePanel(view, mover) : notePanel(view, legal));

    this.node.classList.toggle("your-turn", Boolean(legal));
    this.#aids?.draw(view);
    this.#sayStatus();
    drawHand(this.#hand, view, { legal, raised, onPick: (card) => mover.pick(card) });
    redraw(this.#overlay, [hasEnded(view), view.voided, asked], () =>
      hasEnded(view) ? gamePanel(view, this.invite, this.signal) : asked && panel(),
    );
    markHinted(this.#overlay, mover.hint?.move);

    const decision = hasEnded(view) || (legal && `${legal.type} ${view.deal} ${view.hand.length}`);
    if (decision && decision !== this.#decision)
      offerFocus(this.#overlay.querySelector("[tabindex]") ?? this.#hand);
    this.#decision = decision;
  }
}
