// A table for any game. It knows no rule: the server says what may be chosen.
//
//   <Game client={new Tricklog(url, { token })} gameId={id} />      with one client for the whole app

import { useState, useSyncExternalStore } from "react";

export function Game({ client, gameId, pace = "calm" }) {
  const table = client.table(gameId, { pace });
  const snapshot = useSyncExternalStore(table.subscribe, table.getSnapshot);
  const { view, legal, waiting, summary, connection, error } = snapshot;
  const [picked, setPicked] = useState([]);
  const [refusal, setRefusal] = useState("");
  if (error) return <p role="alert">{error.message}</p>;
  if (!view) return <p>{connection === "offline" ? "The server cannot be reached." : "Loading…"}</p>;

  const chosen = picked.filter((card) => legal?.cards.includes(card));
  function send(fields) {
    setPicked([]);
    setRefusal("");
    table.move({ type: legal.type, ...fields }, view).catch((problem) => setRefusal(problem.message));
  }
  function pick(card) {
    if (legal.type === "play") return send({ card });
    const cards = chosen.includes(card) ? chosen.filter((one) => one !== card) : [...chosen, card];
    return cards.length === legal.count ? send({ cards }) : setPicked(cards);
  }
  const name = (seat) => view.seats[seat].name ?? `Seat ${seat}`;
  const choice = (label, fields) => <button key={label} onClick={() => send(fields)}>{label}</button>;

  return (
    <main>
      <ul>
        {view.seats.map(({ seat, side, bid, tricks, sitting_out: out }) => (
          <li key={seat}>{name(seat)}{seat === view.maker && " (maker)"}: {bid !== null && `bid ${bid}, `}
            {out ? "sits out" : `took ${tricks}`}, score {view.scores[side]}</li>
        ))}
      </ul>
      {view.turned && <p>Turned: {view.turned}</p>}
      <p>{view.calls.map(({ seat, title }) => `${name(seat)}: ${title}`).join(", ")}</p>
      {view.trump && <p>Trumps: {view.trump} {view.top_trumps.join(" ")}</p>}
      <p>{view.trick.map(({ seat, card }) => `${name(seat)}: ${card}`).join(", ")}</p>
      {view.hand.map((card) => (
        <button key={card} disabled={!legal?.cards.includes(card)} aria-pressed={chosen.includes(card)}
          onClick={() => pick(card)}>{card}</button>
      ))}
      {legal && <p>Your turn to {legal.type}{legal.count > 1 && ` ${legal.count} cards`}.</p>}
      {legal?.bids.map((bid) => choice(`Bid ${bid}`, { bid }))}
      {legal?.calls.map(({ call, title }) => choice(title, { call }))}
      {legal?.type === "blind" && [choice("Look", { blind: false }), choice("Bid blind", { blind: true })]}
      {summary && <button onClick={table.goOn}>Points: {summary.points.join(", ")}. Go on</button>}
      {view.status !== "playing" && <h2>The game is {view.status}.</h2>}
      <p role="status">{connection === "offline" ? "Reconnecting…" : waiting ? "Sending…" : refusal}</p>
    </main>
  );
}
