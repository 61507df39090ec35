// A guesser's dock: Ask, Shake and Guess. A question can be drafted while others play.

import { button, enable, form, h, refill, set, write } from "../kit/dom.js";
import { botPlays } from "../kit/people.js";
import { say } from "../kit/say.js";
import { confirmThen } from "../kit/sheet.js";
import { toast } from "../kit/voice.js";
import { LIMITS } from "../net/limits.js";

/** @import { Line } from "../net/line.js" */
/** @import { Table } from "../types.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Dock, View } from "./types.js" */

export const HINT_COST = 3;
const KINDS = /** @type {const} */ ({
  ask: "ask",
  guess: "guess",
  ask_to_shake: "shake",
  ask_for_hint: "hint",
});

/** Each seat's unsent words, kept while another dock is in use. @type {Map<number | null, string>} */
const drafts = new Map();

/** @param {Table} table @param {Line} line @param {Talk} talk @returns {Dock} */
export function askingDock(table, line, talk) {
  const { seat } = line.view;
  const input = h("input", {
    class: "field",
    value: drafts.get(seat),
    maxlength: LIMITS.question,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    "aria-label": say("box.yourQuestion"),
    oninput: () => table.redraw(),
  });
  /** @type {string | null} */
  let sentAt = null;
  const can = (/** @type {string} */ what) =>
    sentAt !== line.view.moment && line.view.play.can.includes(what);
  // Bots cannot hear.
  const aloud = () =>
    line.view.room.people.every(({ left }, other) => left || !botPlays(line.view, other));

  /** @param {keyof typeof KINDS} what @param {string} [text] */
  const send = async (what, text) => {
    if (!can(what)) return;
    const number = (line.view.play.exchanges.at(-1)?.number ?? 0) + 1;
    sentAt = line.view.moment;
    talk.pending = { number, seat: Number(seat), kind: KINDS[what], text };
    table.redraw();
    const done = await line.move({ do: what, text });
    if (!done && text && !input.value) input.value = text;
    [talk.pending, sentAt] = [null, null];
    table.redraw();
  };
  /** @param {"ask" | "guess"} what */
  const sendTyped = (what, mayBeAloud = aloud()) => {
    const text = input.value.trim();
    if (!can(what)) return;
    if (!text && !mayBeAloud) {
      input.focus();
      return toast(say(what === "ask" ? "box.typeQuestion" : "box.typeGuess"));
    }
    input.value = "";
    send(what, text || undefined);
  };
  const ask = button("", () => sendTyped("ask"), "button brass");
  const shake = button("", () => send("ask_to_shake"), "button ivory");
  const guess = button("", () => sendTyped("guess"), "button ivory");
  const askForHint = () => {
    const { moment, play } = line.view;
    const cost = say("box.hintCosts", { n: play.marble, after: play.marble - HINT_COST });
    confirmThen(say("box.hint"), cost, say("box.getHint"), () => {
      if (line.view.moment === moment) send("ask_for_hint");
    });
  };
  const hint = button(say("box.hint"), askForHint, "button");
  // A tap on a button must not put the keyboard away.
  for (const each of [ask, guess])
    each.addEventListener("mousedown", (event) => input.value && event.preventDefault());
  const offers = h("div", "offers");
  const starters = [say("box.starter1"), say("box.starter2"), say("box.starter3")];
  const { stage } = line.view.room;
  const giveUp = button(
    say("box.giveUp"),
    () =>
      confirmThen(say("box.giveUp"), say("box.giveUpNote"), say("box.giveUp"), () =>
        table.hostLine?.rule({ do: "annul" }, stage),
      ),
    "link give-up",
  );

  const draw = () => {
    /** @type {View} */
    const { play, room } = line.view;
    drafts.set(seat, input.value);
    const spoken = aloud() && !input.value.trim();
    set(input, { placeholder: say(can("ask") ? "box.typeHere" : "box.draftHere") });
    write(ask, say(spoken ? "box.askAloud" : "box.ask"));
    write(guess, say(spoken ? "box.guessAloud" : "box.guess"));
    write(shake, say(play.free_shake ? "box.shakeFree" : "box.shake"));
    enable(ask, can("ask"));
    enable(shake, can("ask_to_shake"));
    enable(guess, can("guess"));
    hint.hidden = !play.rules.hints;
    enable(hint, can("ask_for_hint"));
    const last = can("ask") ? play.exchanges.at(-1) : null;
    const offer = can("guess") && last?.seat === seat ? last.offer : null;
    const opening = can("ask") && !last && botPlays(line.view, play.keeper);
    const suggestions = opening ? starters : (last?.seat === seat && last.suggestions) || [];
    refill(offers, [offer, suggestions], () => [
      offer &&
        button(say("box.guessIt", { text: offer }), () => send("guess", offer), "offer strong"),
      suggestions.map((text) => button(text, () => send("ask", text), "offer")),
    ]);
    // Stricter than onlyBotsBeside: someone whose seat a bot holds may yet come back.
    const onlyUs = room.people.every(
      (person, other) =>
        person.bot || person.left || table.hands.some(({ view }) => view.seat === other),
    );
    giveUp.hidden = !(
      table.hostLine &&
      onlyUs &&
      room.people[play.keeper].bot &&
      play.turn !== null
    );
  };
  const el = h(
    "div",
    "asking",
    offers,
    giveUp,
    form(() => sendTyped("ask", false), {}, input, h("div", "row", ask, shake, guess, hint)),
  );
  const key = (/** @type {KeyboardEvent} */ event) => /^\p{L}$/u.test(event.key) && input.focus();
  return { el, draw, key };
}
