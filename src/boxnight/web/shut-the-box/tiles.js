// A row of hinged tiles. The nodes persist, so that CSS can swing them.

import { animate, enable, h, quickButton, range, set } from "../kit/dom.js";
import { list, say } from "../kit/say.js";

/** Whether the screen has room for a board on which several people can tap their tiles. */
export function fitsABoard() {
  return innerWidth >= 600 && innerHeight >= 540;
}

export class Tiles {
  #tiles;

  /** @param {number} count @param {(tile: number) => void} [tap] Only a player's own can be tapped. */
  constructor(count, tap) {
    this.#tiles = range(count, 1).map((tile) => {
      const leaf = h("span", { class: "leaf", "data-wide": tile > 9 }, h("b", {}, tile));
      return tap ? quickButton(leaf, () => tap(tile), "tile") : h("span", "tile", leaf);
    });
    this.tappable = Boolean(tap);
    const props = { class: "tiles", role: tap ? "group" : "img", vars: { count } };
    const lid = h("span", { class: "lid wood", "aria-hidden": true }, h("b", {}, say("stb.shut")));
    this.el = h("div", props, this.#tiles, lid);
  }

  /** @param {{ up: number[], lit?: number[], open?: number[], chosen?: number[] }} row
   * `open` are those that can be tapped, which are lit unless the player does their own sums. */
  show({ up, lit = [], open = lit, chosen = [] }) {
    const label = up.length ? say("stb.tilesUp", { tiles: list(up) }) : say("stb.allDown");
    set(this.el, { "aria-label": label });
    this.el.classList.toggle("shut", !up.length);
    this.el.classList.toggle("choosing", lit.length > 0);
    for (const [index, el] of this.#tiles.entries()) {
      const tile = index + 1;
      el.classList.toggle("down", !up.includes(tile));
      el.classList.toggle("lit", lit.includes(tile));
      if (!this.tappable) continue;
      enable(el, open.includes(tile));
      const name = say(up.includes(tile) ? "stb.tile" : "stb.tileDown", { tile });
      set(el, {
        "aria-label": name,
        "aria-pressed": chosen.includes(tile),
        tabindex: open.includes(tile) ? null : -1,
      });
    }
  }

  /** A shake of the head. @param {number[]} tiles */
  refuse(tiles) {
    const frames = [0, -3, 3, -2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    for (const tile of tiles) animate(this.#tiles[tile - 1], frames, { duration: 300 });
  }
}
