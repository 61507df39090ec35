// The box in the hand: drag it, press a button or move the phone, then put it down.

import { tickBox } from "../../kit/choices.js";
import { recall, remember } from "../../kit/device/memory.js";
import { measured } from "../../kit/device/size.js";
import { animate, button, enable, h, set, write } from "../../kit/dom.js";
import { say } from "../../kit/say.js";
import { box } from "../stage/box.js";
import { followPhone, Gesture } from "./gesture.js";

/** @import { Line } from "../../net/line.js" */
/** @import { Table } from "../../types.js" */
/** @import { Dock, View } from "../types.js" */

const PIXELS_A_CM = 9;
const STOCK_MS = 1900;
const STOCK_MOVES = {
  shake: [0, 35, 0, -1, 1, -1, 1, -1, 1, 0].map((n, i) => ({
    transform:
      i < 3 ? `translateX(0) rotate(${n}deg)` : `translateX(${n * 60}px) rotate(${n * 4}deg)`,
  })),
  tilt: [0, 45, 45, -45, -45, 0].map((n) => ({ transform: `rotate(${n}deg)` })),
};

/** @param {Table} table @param {Line} line @returns {Dock} */
export function holdingDock(table, line) {
  const { weight, exchanges } = /** @type {View} */ (line.view).play;
  const putDown = button(
    say("box.putDown"),
    () => line.move({ do: "put_down" }),
    "button brass large",
  );
  const held = h("div", "held", box());
  requestAnimationFrame(() => putDown.focus());
  if (!weight) {
    return {
      el: h(
        "div",
        "holding felt",
        h("h2", {}, say("box.pickUpReal")),
        measured(h("div", "palm", held)),
        putDown,
      ),
      draw() {},
    };
  }

  const note = h("p", "how", say("box.dragIt"));
  let spent = false;
  let stockUntil = 0;
  /** @param {object} move */
  const shake = (move) => {
    if (spent || !line.online) return;
    line.ask("shake", move).then(({ seconds_left }) => seconds_left < 0.5 && tire(), refused);
  };
  const tire = () => {
    spent = true;
    write(note, say("box.enoughShaking"));
    for (const each of stock) enable(each, false);
  };
  const refused = (/** @type {Error} */ why) => write(note, why.message);
  const gesture = new Gesture(
    weight,
    (poses) => performance.now() > stockUntil && shake({ poses }),
    ([x, y, tilt]) =>
      set(held, {
        vars: { pose: `translate(${x * PIXELS_A_CM}px, ${-y * PIXELS_A_CM}px) rotate(${tilt}deg)` },
      }),
  );
  const stock = /** @type {const} */ (["shake", "tilt"]).map((name) => {
    const play = () => {
      if (performance.now() < stockUntil) return;
      stockUntil = performance.now() + STOCK_MS;
      line.ask("shake", { stock: name }).catch(refused);
      animate(held, STOCK_MOVES[name], { duration: STOCK_MS, delay: 80 });
    };
    return button(say(`box.stock.${name}`), play, "button ivory");
  });
  /** @type {(() => void) | null} */
  let stopFollowing = null;
  const usePhone = button(
    say("box.movePhone"),
    async () => {
      stopFollowing ??= await followPhone(gesture);
      write(note, say(stopFollowing ? "box.moveNow" : "box.noMotion"));
    },
    "button ivory",
  );
  const hasMotion = "DeviceMotionEvent" in globalThis && matchMedia("(pointer: coarse)").matches;

  const hearHere = tickBox(say("box.hearHere"), recall("hearShakesHere"), (on) =>
    remember("hearShakesHere", on),
  );
  const el = h(
    "div",
    "holding felt",
    h("h2", {}, say(`box.feels.${weight}`)),
    h("p", "caption", exchanges.at(-1)?.caption),
    palm(held, gesture),
    note,
    hearHere,
    h("div", "row", stock, hasMotion && usePhone),
    putDown,
  );
  const close = () => {
    gesture.close();
    stopFollowing?.();
  };
  return { el, draw: () => set(hearHere, { hidden: !table.hasScreen }), close };
}

/** Dragging to one side also tips the box that way. @param {HTMLElement} held @param {Gesture} gesture */
function palm(held, gesture) {
  const el = measured(h("div", "palm", held));
  /** @type {PointerEvent | null} */
  let grip = null;
  el.addEventListener("pointerdown", (event) => {
    grip = event;
    el.setPointerCapture(event.pointerId);
  });
  el.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!grip) return;
    const x = (clientX - grip.clientX) / PIXELS_A_CM;
    gesture.reachFor([x, (grip.clientY - clientY) / PIXELS_A_CM, x * 3.5]);
  });
  el.addEventListener("lostpointercapture", () => {
    grip = null;
    gesture.reachFor([0, 0, 0]);
  });
  return el;
}
