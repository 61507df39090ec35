// The players round the box: who keeps it, whose turn it is, their cards and their shelves.

import { fitted } from "../kit/device/fit.js";
import { animate, h, range, refill } from "../kit/dom.js";
import { isInGame, nameTag, tint } from "../kit/people.js";
import { list, say } from "../kit/say.js";
import { thingName, thingPicture } from "./things.js";

/** @import { View } from "./types.js" */

export class Players {
  #list = h("ul", { class: "players", tabindex: 0, "aria-label": say("box.players") });
  el = fitted(h("div", "company", this.#list));

  /** @param {View} view */
  draw(view) {
    const { play, room } = view;
    const active = play.round_winner ?? play.turn ?? play.keeper;
    const facts = [room.people, active, play.keeper, play.cards, play.shelves, play.out];
    const seats = range(play.cards.length).filter((seat) => isInGame(room, seat));
    this.#list.toggleAttribute("data-many", seats.length > 6);
    refill(this.#list, facts, () => {
      requestAnimationFrame(() => this.#bringIntoSight(active));
      return seats.map((seat) => player(view, seat, seat === active));
    });
  }

  /** The thing flies from the open box to the winner's shelf. @param {number} seat @param {Element} from */
  shelve(seat, from) {
    this.#bringIntoSight(seat);
    const thing = [...this.el.querySelectorAll(`[data-seat="${seat}"] .thing`)].at(-1);
    if (!thing) return;
    const [there, here] = [from.getBoundingClientRect(), thing.getBoundingClientRect()];
    const flier = /** @type {HTMLElement} */ (thing.cloneNode(true));
    flier.classList.add("flier");
    /** @param {DOMRect} place @param {number} size */
    const at = ({ x, y, width, height }, size) =>
      `translate(${x + width / 2}px, ${y + height / 2}px) scale(${size})`;
    const frames = [
      { transform: at(there, 2.5), opacity: 0 },
      { transform: at(there, 2.5), opacity: 1, offset: 0.1 },
      { transform: at(here, 0.8), opacity: 1 },
    ];
    document.body.append(flier);
    const flight = animate(flier, frames, { duration: 900, delay: 1800, easing: "ease-in-out" });
    animate(thing, [{ opacity: 0 }, { opacity: 0 }], { duration: 2700 });
    (flight?.finished ?? Promise.resolve()).finally(() => flier.remove());
  }

  /** @param {number} seat */
  #bringIntoSight(seat) {
    const el = this.el.querySelector(`[data-seat="${seat}"]`);
    if (el instanceof HTMLElement)
      this.#list.scrollLeft = el.offsetLeft - (this.#list.clientWidth - el.clientWidth) / 2;
  }
}

/** @param {View} view @param {number} seat @param {boolean} active */
function player({ play, room }, seat, active) {
  const shelf = play.shelves[seat];
  const cards = play.cards[seat];
  const hand = h(
    "span",
    { class: "mini-cards", role: "img", "aria-label": say("box.cards", { n: cards }) },
    range(cards).map(() => h("span", "card")),
  );
  const role =
    seat === play.keeper
      ? h("small", "keeps", say("box.keeper"))
      : play.out.includes(seat)
        ? h("small", {}, say("box.nextRoundIn"))
        : hand;
  const label = shelf.length
    ? say("box.shelf", { things: list(shelf.map(thingName)) })
    : say("box.emptyShelf");
  const places = range(play.rules.things_to_win).map((place) =>
    shelf[place] ? thingPicture(shelf[place]) : h("i"),
  );
  return h(
    "li",
    {
      "data-seat": seat,
      "aria-current": active ? true : null,
      vars: tint(room.people[seat].colour),
    },
    nameTag(room, seat),
    h(
      "span",
      "belongings",
      role,
      h(
        "span",
        { class: "shelf", role: "img", "aria-label": label, vars: { places: places.length } },
        places,
      ),
    ),
  );
}
