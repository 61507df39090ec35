// The games that the pages know. A new game is registered here and nowhere else.

import { about as shutTheBox } from "./shut-the-box/about.js";
import { about as whatsInTheBox } from "./whats-in-the-box/about.js";

/** @type {Record<string, import("./types.js").About>} */
export const GAMES = { "shut-the-box": shutTheBox, "whats-in-the-box": whatsInTheBox };
