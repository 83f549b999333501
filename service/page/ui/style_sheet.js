import { h } from "./dom.js";

const asked = {};

/** For a module that is not on the first screen, which awaits its style sheet as it loads. */
export const styleSheet = (href) =>
  (asked[href] ??= new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  ));
