// The Keeper's dock: two large buttons, and the secret only while it is pressed.

import { fitted } from "../../kit/device/fit.js";
import { button, enable, fill, h, write } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { botPlays, nameOf } from "../../kit/people.js";
import { say } from "../../kit/say.js";
import { confirmThen, openSheet } from "../../kit/sheet.js";
import { pressedTwice } from "../../kit/taps.js";
import { announce } from "../../kit/voice.js";
import { wordsOf } from "../talk.js";
import { thingName, thingPicture } from "../things.js";

/** @import { Line } from "../../net/line.js" */
/** @import { Table } from "../../types.js" */
/** @import { Dock, View } from "../types.js" */

/**
 * With a real box the questions are spoken, and the Keeper enters them: Yes and No need no tap
 * before them, on this device or any other.
 * @param {Table} table @param {Line} line @returns {Dock}
 */
export function keepingDock(table, line) {
  // A tap is about what is on the screen, which may be a frame behind the line.
  let view = /** @type {View} */ (line.view);
  const waiting = () => (view.play.can.includes("answer") ? view.play.exchanges.at(-1) : undefined);
  const listens = () =>
    Boolean(view.play.secret?.real_box) && !waiting() && !botPlays(view, Number(view.play.turn));
  const mayAnswer = () => Boolean(waiting()) || (listens() && !view.play.holding);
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
   * @param {View} seen @param {boolean} yes */
  const answerSpoken = async (seen, yes) => {
    await line.move({ do: "ask" }, seen.moment);
    const { play, summary } = /** @type {View} */ (line.view);
    const [asked, before] = [play.exchanges.at(-1), seen.play.exchanges.at(-1)?.number ?? 0];
    const isIt =
      asked?.number === before + 1 && asked.kind === "ask" && !asked.text && !asked.reply;
    if (isIt && summary.round === seen.summary.round) await line.move({ do: "answer", yes });
  };
  /** @param {boolean} yes */
  const answer = (yes) => {
    if (!mayAnswer()) return;
    const [said, seen] = [waiting(), view];
    const give = () =>
      once(() => (said ? line.move({ do: "answer", yes }, seen.moment) : answerSpoken(seen, yes)));
    const kind = said?.kind ?? "ask";
    const opens = yes ? kind === "guess" : kind !== "shake" && seen.play.marble === 1;
    if (!opens) return give();
    const note =
      yes && said ? say("box.confirmRight", { text: wordsOf(said) }) : say("box.confirmLast");
    confirmThen(say("box.openTheBox"), note, say(yes ? "box.yesOpen" : "box.noOpen"), give);
  };
  const yes = button([icon("tick"), say("box.yes")], () => answer(true), "button answer yes");
  const no = button([icon("close"), say("box.no")], () => answer(false), "button answer no");
  const cannot = button(say("box.cannotAnswer"), () => send("void"), "button small");
  const [shake, guess, putDown] = /** @type {const} */ (["ask_to_shake", "guess", "put_down"]).map(
    (what) => button(say(`box.spoken.${what}`), () => send(what), "button ivory"),
  );
  const question = fitted(h("p", "put"));
  const spoken = h("div", "row", shake, guess, putDown);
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
    for (const each of [yes, no]) enable(each, !busy && mayAnswer());
    enable(cannot, !busy && play.can.includes("void"));
    spoken.hidden = !listens();
    shake.hidden = guess.hidden = play.holding;
    putDown.hidden = !play.holding;
    enable(shake, !busy && !play.shake_refused);
    enable(guess, !busy && play.cards[Number(play.turn)] > 0);
    enable(putDown, !busy);
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    const letter = event.key.toLowerCase();
    const unasked = event.repeat || (pressedTwice() && !waiting());
    if (!unasked && (letter === "y" || letter === "n")) answer(letter === "y");
  };
  const el = h(
    "div",
    "keeping",
    question,
    spoken,
    h("div", "row", no, yes),
    h("div", "row", peek, cannot),
  );
  return { el, draw, key };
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
