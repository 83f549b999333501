// The rooms that a player can enter from here. One that only the operator enters is left out.

import { goToGame } from "../addresses.js";
import { get, post } from "../api/client.js";
import { variantOf } from "../api/variants.js";
import { button } from "../ui/controls.js";
import { h, reconcile, redraw } from "../ui/dom.js";
import { settling } from "../ui/double_tap.js";
import { requireName } from "../ui/identity.js";
import { keepFresh } from "./refresh.js";

const REFRESH_MS = 10_000;

export const openRooms = async (signal) =>
  (await get("/rooms", {}, { signal, attempts: 1 })).items.filter(({ entry }) => entry === "open");

export async function enterRoom(room) {
  await requireName();
  goToGame(await post("/matches", { room }));
}

function line(room) {
  const facts = [variantOf(room).title, room.rated && "Rated", `${room.waiting} waiting`];
  return [
    h("span", h("strong", room.title), h("small", facts.filter(Boolean).join(" · "))),
    button(["Enter", h("span.unseen", ` ${room.title}`)], () => enterRoom(room.name)),
  ];
}

export function roomsBox(signal) {
  const list = h("ul.rooms");
  const box = h("section.box", { "aria-label": "Rooms", hidden: true }, h("h2", "Rooms"), list);
  let shown = "";

  function draw(rooms) {
    const names = rooms.map(({ name }) => name);
    // A tap that was meant for one room must not enter the one that has taken its place.
    if (shown && shown !== names.join()) settling(list);
    shown = names.join();
    box.hidden = !shown;
    const rows = reconcile(list, names, () => h("li"));
    rooms.forEach((room, index) => redraw(rows[index], room, () => line(room)));
  }

  keepFresh(box, { signal, everyMs: REFRESH_MS, load: openRooms, draw });
  return box;
}
