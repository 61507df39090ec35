import { svg } from "./dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 13l5 5L19 7",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.700-1.8 1.3-1.8 2.7M12 18.5v.1",
  sound: "M4 10v4h3l5 4V6l-5 4zM15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  tv: "M3 5h18v12H3zM8 21h8",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7-10-7-10-7zM12 9.5a2.5 2.5 0 1 0 .01 0",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  first: "M6 5v14M18 5l-8 7 8 7",
  last: "M18 5v14M6 5l8 7-8 7",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: STROKES[name] }));
}
