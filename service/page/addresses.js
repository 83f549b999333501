// Every address is a fragment, so an invite stays out of the request for the page and of any Referer.

export function address() {
  const [path, query] = location.hash.slice(1).split("?");
  const [, screen, id = ""] = path.split("/");
  const given = new URLSearchParams(query);
  const [invite, at] = [given.get("invite"), Number(given.get("at"))];
  return { screen, id: encodeURIComponent(id), invite, at, given };
}

/** `?a=1&b=2`, without the fields that have no value. A list gives its field more than once. */
function queryOf(fields = {}) {
  const pairs = Object.entries(fields).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  const query = String(new URLSearchParams(pairs));
  return query && `?${query}`;
}

export const link = (screen, id, fields) => `#/${screen}/${id}${queryOf(fields)}`;

export function goToGame(view) {
  location.hash = link("game", view.id, { invite: view.invite });
}

/** Change the address without leaving the screen. */
export const remember = (fragment) => history.replaceState(null, "", fragment);

/** Build the present screen again from nothing. */
export const reopen = () => dispatchEvent(new Event("reopen"));
