// The first round teaches itself: each tip stays for the moment that it explains, once a device.

import { recall, remember } from "./device/memory.js";
import { h, write } from "./dom.js";
import { say } from "./say.js";

/** @import { Word } from "../words.js" */

export class Tips {
  el = h("p", { class: "tip", hidden: true, role: "note" });
  /** @type {Word | null} */
  #moment = null;

  /** @param {Word | null} tip */
  show(tip) {
    if (tip === this.#moment) return;
    if (this.#moment && !this.el.hidden)
      remember("tipsSeen", [...recall("tipsSeen"), this.#moment]);
    this.#moment = tip;
    this.el.hidden = !tip || recall("tipsSeen").includes(tip);
    write(this.el, tip ? say(tip) : "");
  }
}
