// The Keeper's dock: two large buttons, and the secret only while it is pressed.

import { button, enable, fill, h, refill, write } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { confirmThen, openSheet } from "../kit/sheet.js";
import { announce } from "../kit/voice.js";
import { wordsOf } from "./talk.js";
import { thingName, thingPicture } from "./things.js";

/** @import { Line } from "../net/line.js" */
/** @import { Table } from "../types.js" */
/** @import { Dock, Exchange, View } from "./types.js" */

/**
 * `asker` is given when a real box and the player on turn share this device. Their questions are
 * then spoken, so Yes and No need no tap before them.
 * @param {Table} table @param {Line} line @param {() => Line | null} asker @returns {Dock}
 */
export function keepingDock(table, line, asker) {
  const play = () => /** @type {View} */ (line.view).play;
  const waiting = () => (play().can.includes("answer") ? play().exchanges.at(-1) : undefined);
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
  /** @param {boolean} yes */
  const answer = (yes) => {
    const [said, speaker, { moment }] = [waiting(), asker(), line.view];
    if (!said && !speaker) return;
    const give = () =>
      once(async () => {
        if (said) await line.move({ do: "answer", yes }, moment);
        else if (await speaker?.move({ do: "ask" }, moment)) await line.act({ do: "answer", yes });
      });
    const kind = said?.kind ?? "ask";
    const opens = yes ? kind === "guess" : kind !== "shake" && play().marble === 1;
    if (!opens) return give();
    const note =
      yes && said ? say("box.confirmRight", { text: wordsOf(said) }) : say("box.confirmLast");
    confirmThen(say("box.openTheBox"), note, say(yes ? "box.yesOpen" : "box.noOpen"), give);
  };
  const yes = button([icon("tick"), say("box.yes")], () => answer(true), "button answer yes");
  const no = button([icon("close"), say("box.no")], () => answer(false), "button answer no");
  const cannot = button(
    say("box.cannotAnswer"),
    () => once(() => line.move({ do: "void" })),
    "button small",
  );
  const takeBack = button(
    say("box.takeBack"),
    () => once(() => line.move({ do: "take_back" })),
    "button small",
  );
  const question = h("p", "put");
  const spoken = h("div", "row");
  const peek = table.hands.length > 1 ? coveredPeek(line) : peekButton(line);

  const draw = () => {
    const [said, speaker] = [waiting(), asker()];
    const name = (/** @type {number | null} */ seat) => nameOf(line.view.room, Number(seat));
    question.hidden = !said;
    write(
      question,
      said ? say(`box.put.${said.kind}`, { name: name(said.seat), text: wordsOf(said) }) : "",
    );
    for (const each of [yes, no]) enable(each, !busy && Boolean(said || speaker));
    enable(cannot, !busy && play().can.includes("void"));
    enable(takeBack, !busy && play().can.includes("take_back"));
    /** @type {string[]} */
    const can = speaker?.view.play.can ?? [];
    spoken.hidden = !speaker;
    refill(spoken, [speaker?.view.seat, can], () =>
      /** @type {const} */ (["ask_to_shake", "guess"]).map((what) => {
        const label = say(`box.spoken.${what}`);
        const el = button(
          label,
          () => once(async () => speaker?.move({ do: what })),
          "button ivory",
        );
        enable(el, can.includes(what));
        return el;
      }),
    );
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (!event.repeat && (event.key === "y" || event.key === "n")) answer(event.key === "y");
  };
  const el = h(
    "div",
    "keeping",
    question,
    spoken,
    h("div", "row", no, yes),
    h("div", "row", peek, cannot, takeBack),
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
