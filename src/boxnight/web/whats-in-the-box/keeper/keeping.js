// The Keeper's dock: large buttons, and the secret only while it is pressed.

import { fitted } from "../../kit/device/fit.js";
import { button, enable, fill, h, write } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { botPlays, nameOf } from "../../kit/people.js";
import { say } from "../../kit/say.js";
import { confirmThen, openSheet } from "../../kit/sheet.js";
import { pressedTwice } from "../../kit/taps.js";
import { announce } from "../../kit/voice.js";
import { HINT_COST } from "../asking.js";
import { wordsOf } from "../talk.js";
import { thingName, thingPicture } from "../things.js";
import { hinting } from "./hinting.js";

/** @import { Line } from "../../net/line.js" */
/** @import { Table } from "../../types.js" */
/** @import { Dock, View } from "../types.js" */

const REPLIES = {
  yes: { do: "answer", yes: true },
  no: { do: "answer", yes: false },
  close: { do: "answer", yes: false, close: true },
  sometimes: { do: "void", sometimes: true },
};
/** @typedef {keyof typeof REPLIES} Reply */
/** @type {Record<string, Reply>} */
const KEYS = { y: "yes", n: "no", s: "sometimes", c: "close" };

/**
 * With a real box the questions are spoken, and the Keeper enters them: Yes and No need no tap
 * before them, on this device or any other.
 * @param {Table} table @param {Line} line @returns {Dock}
 */
export function keepingDock(table, line) {
  // A tap is about what is on the screen, which may be a frame behind the line.
  let view = /** @type {View} */ (line.view);
  const waiting = () => {
    const last = view.play.exchanges.at(-1);
    return last?.reply ? undefined : last;
  };
  const listens = () =>
    Boolean(view.play.secret?.real_box) && !waiting() && !botPlays(view, Number(view.play.turn));
  const maySay = (/** @type {Reply} */ reply) => {
    const kind = listens() && !view.play.holding ? "ask" : waiting()?.kind;
    if (reply === "sometimes") return kind === "ask";
    if (reply === "close") return kind === "guess" && view.play.rules.hints;
    return Boolean(kind) && kind !== "hint";
  };
  let busy = false;

  /** @param {() => Promise<unknown>} work */
  const once = async (work) => {
    if (busy) return;
    busy = true;
    table.redraw();
    await work();
    busy = false;
    table.redraw();
  };
  /** @param {string} what */
  const send = (what) => once(() => line.move({ do: what }, view.moment));
  /** The asker may have tapped Ask aloud meanwhile, which comes to the same.
   * @param {View} seen @param {Reply} reply */
  const answerSpoken = async (seen, reply) => {
    await line.move({ do: "ask" }, seen.moment);
    const { play, summary } = /** @type {View} */ (line.view);
    const [asked, before] = [play.exchanges.at(-1), seen.play.exchanges.at(-1)?.number ?? 0];
    const isIt =
      asked?.number === before + 1 && asked.kind === "ask" && !asked.text && !asked.reply;
    if (isIt && summary.round === seen.summary.round) await line.move(REPLIES[reply]);
  };
  /** @param {Reply} reply */
  const answer = (reply) => {
    if (!maySay(reply)) return;
    const [said, seen, yes] = [waiting(), view, reply === "yes"];
    const give = () =>
      once(() => (said ? line.move(REPLIES[reply], seen.moment) : answerSpoken(seen, reply)));
    const kind = said?.kind ?? "ask";
    const opens = yes ? kind === "guess" : kind !== "shake" && seen.play.marble === 1;
    if (!opens || reply === "sometimes") return give();
    const note =
      yes && said ? say("box.confirmRight", { text: wordsOf(said) }) : say("box.confirmLast");
    confirmThen(say("box.openTheBox"), note, say(yes ? "box.yesOpen" : "box.noOpen"), give);
  };
  const yes = button([icon("tick"), say("box.yes")], () => answer("yes"), "button answer yes");
  const no = button([icon("close"), say("box.no")], () => answer("no"), "button answer no");
  const shade = () => (maySay("close") ? "close" : "sometimes");
  const between = button(say("box.sometimes"), () => answer(shade()), "button ivory between");
  const answers = h("div", "row", no, between, yes);
  const hint = hinting(table, line);
  const cannot = button(say("box.cannotAnswer"), () => send("void"), "button small");
  const [shake, guess, wantHint, putDown] = /** @type {const} */ ([
    "ask_to_shake",
    "guess",
    "ask_for_hint",
    "put_down",
  ]).map((what) => button(say(`box.spoken.${what}`), () => send(what), "button ivory"));
  const question = fitted(h("p", "put"));
  const spoken = h("div", "row spoken", shake, guess, wantHint, putDown);
  const peek = table.hands.length > 1 ? coveredPeek(line) : peekButton(line);

  const draw = () => {
    view = line.view;
    const { play, room } = view;
    const said = waiting();
    question.hidden = !said;
    write(
      question,
      said
        ? say(`box.put.${said.kind}`, { name: nameOf(room, said.seat), text: wordsOf(said) })
        : "",
    );
    for (const each of [yes, no]) enable(each, !busy && maySay("yes"));
    write(between, say(`box.${shade()}`));
    enable(between, !busy && maySay(shade()));
    answers.hidden = said?.kind === "hint";
    hint.draw();
    write(cannot, say(answers.hidden ? "box.noHint" : "box.cannotAnswer"));
    enable(cannot, !busy && play.can.includes("void"));
    spoken.hidden = !listens();
    shake.hidden = guess.hidden = play.holding;
    wantHint.hidden = play.holding || !play.rules.hints;
    enable(wantHint, !busy && play.marble > HINT_COST);
    putDown.hidden = !play.holding;
    enable(shake, !busy && !play.shake_refused);
    enable(guess, !busy && play.cards[Number(play.turn)] > 0);
    enable(putDown, !busy);
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    const reply = KEYS[event.key.toLowerCase()];
    const unasked = event.repeat || (pressedTwice() && !waiting());
    if (!unasked && reply) answer(reply);
  };
  const el = h("div", "keeping", question, spoken, answers, hint.el, h("div", "row", peek, cannot));
  return { el, draw, key, close: hint.close };
}

/** @param {Line} line */
function peekButton(line) {
  const glimpse = h("span", { class: "glimpse paper", hidden: true, "aria-hidden": true });
  const show = () => {
    const { secret } = /** @type {View} */ (line.view).play;
    if (!secret || !glimpse.hidden) return;
    fill(glimpse, thingPicture(secret), h("b", { dir: "auto" }, thingName(secret)));
    glimpse.hidden = false;
  };
  const hide = () => {
    glimpse.hidden = true;
    fill(glimpse);
  };
  const el = h(
    "button",
    {
      class: "button small peek",
      type: "button",
      "data-repeats": true,
      onpointerdown: show,
      onpointerup: hide,
      onpointerleave: hide,
      onpointercancel: hide,
      onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
        (key === " " || key === "Enter") && show(),
      onkeyup: hide,
      onblur: hide,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      // A screen reader cannot hold a button down.
      onclick: (/** @type {MouseEvent} */ { detail }) =>
        detail || announce(thingName(line.view.play.secret)),
    },
    icon("eye"),
    say("box.peek"),
  );
  return h("span", "peeking", el, glimpse);
}

/** On a device that is passed round, the peek lies behind a cover. @param {Line} line */
function coveredPeek(line) {
  const open = () => {
    const name = nameOf(line.view.room, Number(line.view.seat));
    const { dialog } = openSheet(
      say("box.onlyFor", { name }),
      h("p", {}, say("box.lookAway")),
      peekButton(line),
    );
    dialog.classList.add("cover");
  };
  return button([icon("eye"), say("box.peekCovered")], open, "button small");
}
