// A thing that the catalogue has no body for: the Keeper says what it is like, and hears it first.

import { dropdown, segments } from "../../kit/choices.js";
import { button, h, write } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { say } from "../../kit/say.js";
import { openSheet } from "../../kit/sheet.js";
import { complain } from "../../kit/voice.js";
import { hear } from "../shake/hearing.js";

/** @import { Line } from "../../net/line.js" */

const TRAITS = /** @type {const} */ ({
  material: [
    "plastic",
    "metal",
    "wood",
    "glass",
    "stone",
    "rubber",
    "paper",
    "fabric",
    "leather",
    "food",
  ],
  form: ["piece", "round", "linked", "loose", "floppy", "soft", "liquid"],
  size: ["small", "medium", "large"],
  weight: ["light", "medium", "heavy"],
});

/**
 * @param {Line} line
 * @param {{ thing: string, known: boolean, withBots: boolean }} about A known thing is an Idea Card.
 * @param {(how: object) => void} hide
 */
export function openDescribing(line, { thing, known, withBots }, hide) {
  const body = { material: "plastic", form: "piece", size: "medium", weight: "light" };
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const trait = (/** @type {keyof typeof TRAITS} */ name) => {
    const options = TRAITS[name].map((value) => ({ value, label: say(`box.trait.${value}`) }));
    const control = options.length > 3 ? dropdown : segments;
    return control(say(`box.${name}`), options, body[name], (value) => (body[name] = value));
  };
  const listen = async () => {
    const sound = await line.ask("preview", { body });
    write(caption, sound.caption);
    hear(sound);
  };
  const describe = [
    /** @type {const} */ (["material", "form", "size", "weight"]).map(trait),
    caption,
    h(
      "div",
      "row",
      button([icon("sound"), say("box.hearIt")], () => listen().catch(complain)),
      button(say("box.closeLid"), () => hide({ body }), "button brass"),
    ),
  ].flat();
  const asCard = button(
    say("box.asIdeaCard"),
    () => hide({ idea_card: true }),
    known ? "button brass" : "button",
  );
  if (known) {
    const fits = h(
      "details",
      {},
      h("summary", {}, say("box.mineFits")),
      h("div", "stack", describe),
    );
    openSheet(thing, h("p", {}, say("box.tooBig")), asCard, fits);
  } else {
    const warning = withBots && h("p", "warning", say("box.botsDontKnow"));
    openSheet(thing, warning, h("p", {}, say("box.describe")), describe, asCard);
  }
}
