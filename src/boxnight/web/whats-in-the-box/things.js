// How a hidden thing is named and pictured once it may be seen.

import { h } from "../kit/dom.js";
import { say } from "../kit/say.js";

/** @import { Secret } from "./types.js" */

/** @param {Secret} secret */
export function thingName({ thing, idea_card }) {
  return thing ?? say(idea_card ? "box.anIdeaCard" : "box.realThing");
}

/** Its picture, or else its first letter on a tag. @param {Secret} secret */
export function thingPicture({ picture, thing, idea_card }) {
  const sign = picture ?? [...(thing ?? "★")][0].toUpperCase();
  const props = {
    class: "thing",
    "data-card": idea_card,
    "data-letter": !picture,
    "aria-hidden": true,
  };
  return h("span", props, sign);
}
