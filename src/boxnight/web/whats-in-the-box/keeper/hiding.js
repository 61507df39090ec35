// The Keeper chooses what goes in the box: a thing by name, an Idea Card, or a real box.

import { tickBox } from "../../kit/choices.js";
import { button, fill, form, h, set } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { isBot, nameOf } from "../../kit/people.js";
import { say } from "../../kit/say.js";
import { closeSheets, openSheet } from "../../kit/sheet.js";
import { complain } from "../../kit/voice.js";
import { LIMITS } from "../../net/limits.js";
import { openDescribing } from "./describing.js";

/** @import { Line } from "../../net/line.js" */
/** @import { Table } from "../../types.js" */
/** @import { Dock } from "../types.js" */
/** @typedef {{ name: string, idea_card: boolean, icon: string }} Listed */

const CARDS_DEALT = 12;
// A family with a real box on the table has it all evening.
let realBox = false;
/** Each Idea Card's name and picture, once asked for. @type {[string, string][] | undefined} */
let ideas;

/** @param {Table} table @param {Line} line @returns {Dock} */
export function hidingDock(table, line) {
  const el = h("div", "hiding paper");
  const name = nameOf(line.view.room, Number(line.view.seat));
  if (table.hands.length > 1) {
    const uncover = button(
      say("iAm", { name }),
      () => fill(el, chooser(line)),
      "button brass large",
    );
    fill(
      el,
      h(
        "div",
        "covered",
        icon("eye"),
        h("h2", {}, say("passTo", { name })),
        h("p", {}, say("box.lookAway")),
        uncover,
      ),
    );
  } else {
    fill(el, chooser(line));
  }
  return { el, draw() {}, close: closeSheets };
}

/** @param {Line} line */
function chooser(line) {
  const withBots = line.view.room.people.some((person) => isBot(person) && !person.left);
  const real = () => realBox && !withBots;
  const input = h("input", {
    class: "field",
    maxlength: LIMITS.thing,
    autocomplete: "off",
    autocapitalize: "none",
    dir: "auto",
    required: !real(),
  });
  const hide = (/** @type {object} */ secret) => line.move({ do: "hide", ...secret });

  const hideTyped = async () => {
    const thing = input.value.trim() || undefined;
    /** @type {Listed | null} */
    const known = thing ? await line.ask("look_up", { thing }) : null;
    if (real()) return hide({ thing, picture: known?.icon || undefined, real_box: true });
    if (!thing) return input.reportValidity();
    if (!withBots || !known || known.name.toLowerCase() === thing.toLowerCase())
      return hideAs(thing, known);
    askIfMeant(thing, known, (meant) => hideAs(thing, meant ? known : null, !meant));
  };
  /** @param {string} thing @param {Listed | null} known */
  const hideAs = (thing, known, unlisted = false) => {
    const secret = { thing, picture: known?.icon || undefined, unlisted };
    if (known && !known.idea_card) return hide(secret);
    openDescribing(line, { thing, known: Boolean(known), withBots }, (how) =>
      hide({ ...secret, ...how }),
    );
  };
  const pickCard = async () => {
    ideas ??= Object.entries(await line.ask("idea_cards"));
    // The Keeper may have hidden something else while the cards were on their way.
    if (input.isConnected) openCards(ideas);
  };
  const openCards = (/** @type {[string, string][]} */ all) => {
    const cards = h("div", "idea-cards");
    /** @type {typeof all} */
    let deck = [];
    const deal = () => {
      if (deck.length < CARDS_DEALT) deck = shuffled(all);
      const card = (/** @type {string[]} */ [thing, picture]) =>
        button(
          [h("span", { "aria-hidden": true }, picture), thing],
          () => hide({ thing, picture, idea_card: true, real_box: real() }),
          "idea-card",
        );
      fill(cards, deck.splice(0, CARDS_DEALT).map(card));
    };
    deal();
    openSheet(
      say("box.pickIdea"),
      h("p", {}, say("box.ideaNote")),
      cards,
      button(say("box.otherCards"), deal),
    );
  };
  const chooseReal = (/** @type {boolean} */ on) => {
    realBox = on;
    set(input, { required: !on, placeholder: on ? say("box.optional") : null });
  };
  chooseReal(real());
  return [
    h("h2", {}, say("box.youKeep")),
    h("p", {}, say(withBots ? "box.tipsWithBots" : "box.hidingTips")),
    form(
      () => hideTyped().catch(complain),
      "line-form",
      h("label", {}, h("span", "label", say("box.whatDidYouHide")), input),
      h("button", "button brass", say("box.closeLid")),
    ),
    !withBots && tickBox(say("box.realBox"), realBox, chooseReal),
    button(say("box.pickIdea"), () => pickCard().catch(complain)),
  ];
}

/** Bots guess by the catalogue, so its reading of a name must be the Keeper's too.
 * @param {string} thing @param {Listed} known @param {(meant: boolean) => unknown} decide */
function askIfMeant(thing, known, decide) {
  const reply = (/** @type {boolean} */ meant) => () => {
    close();
    decide(meant);
  };
  const { close } = openSheet(
    thing,
    h("p", {}, say("box.takenFor")),
    h("p", "taken-for", h("span", { "aria-hidden": true }, known.icon), " ", known.name),
    h(
      "div",
      "row",
      button(say("box.notThat"), reply(false)),
      button(say("box.thatsIt"), reply(true), { class: "button brass", autofocus: true }),
    ),
  );
}

/** @template T @param {T[]} items */
function shuffled(items) {
  const drawn = items.map((item) => ({ item, lot: Math.random() }));
  return drawn.sort((one, other) => one.lot - other.lot).map(({ item }) => item);
}
