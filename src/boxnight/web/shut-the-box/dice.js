// A player's pair of dice: cubes that tumble, with the player's shape as the one.

import { animate, h, range, set } from "../kit/dom.js";
import { mark } from "../kit/people.js";

// The cells of a three-by-three grid that hold a pip.
const PIPS = [[], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
// The turns about x and y that bring each face to the front. Opposite faces add up to 7.
const FACING = [
  [0, 0],
  [0, -90],
  [-90, 0],
  [90, 0],
  [0, 90],
  [0, 180],
];

/** @param {number} x @param {number} y */
function turned(x, y) {
  return `rotateX(${x}deg) rotateY(${y}deg)`;
}

/** @param {number} x @param {number} y @param {number} size */
function thrown(x, y, size) {
  return `translate(${x}%, ${y}%) rotate(var(--askew)) scale(${size})`;
}

/** @param {number} face @param {number} colour */
function side(face, colour) {
  const [x, y] = FACING[face - 1];
  const pip = (/** @type {number} */ cell) =>
    h("i", { vars: { row: 1 + Math.floor(cell / 3), column: 1 + (cell % 3) } });
  const props = { class: "face", vars: { facing: turned(-x, -y) } };
  return h("span", props, face === 1 ? mark(colour) : PIPS[face - 1].map(pip));
}

export class Dice {
  el = h("span", { class: "dice", "aria-hidden": true });
  #dice;

  /** @param {number} colour */
  constructor(colour) {
    this.#dice = range(2).map((index) => {
      const cube = h(
        "span",
        "cube",
        range(6, 1).map((face) => side(face, colour)),
      );
      const die = h("span", { class: "die", vars: { askew: `${index ? 9 : -12}deg` } }, cube);
      this.el.append(die);
      return { die, cube };
    });
  }

  /** With no faces, the dice lie ready to be thrown. @param {number[]} faces */
  show(faces) {
    this.el.classList.toggle("unthrown", !faces.length);
    for (const [index, { die, cube }] of this.#dice.entries()) {
      const face = faces.length ? faces[index] : 1;
      die.hidden = !face;
      const [x, y] = FACING[(face ?? 1) - 1];
      set(cube, { vars: { showing: turned(x, y) } });
    }
  }

  /** In the hand, until the server has thrown them. */
  rattle() {
    this.settle();
    const spin = [{ transform: turned(0, 0) }, { transform: turned(360, 720) }];
    for (const { cube } of this.#dice) animate(cube, spin, { duration: 600, iterations: Infinity });
  }

  settle() {
    for (const animation of this.el.getAnimations({ subtree: true })) animation.cancel();
  }

  /** @param {number[]} faces @param {number} duration */
  tumble(faces, duration) {
    this.settle();
    this.show(faces);
    for (const [index, face] of faces.entries()) {
      const { die, cube } = this.#dice[index];
      const [x, y] = FACING[face - 1];
      const way = index ? 1 : -1;
      set(die, { vars: { askew: `${Math.round(Math.random() * 36 - 18)}deg` } });
      const spin = [{ transform: turned(x - 720, y + way * 360) }, { transform: turned(x, y) }];
      animate(cube, spin, { duration, easing: "cubic-bezier(.2,.55,.35,1)" });
      const bounces = [
        { transform: thrown(way * 70, 110, 1.35), easing: "ease-in" },
        { transform: thrown(way * 25, -22, 1), offset: 0.38, easing: "ease-out" },
        { transform: thrown(way * 12, -14, 1.14), offset: 0.54, easing: "ease-in" },
        { transform: thrown(0, 4, 1), offset: 0.72, easing: "ease-out" },
        { transform: thrown(0, 0, 1) },
      ];
      animate(die, bounces, { duration });
    }
  }
}
