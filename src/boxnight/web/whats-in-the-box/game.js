// What's in the Box? on a screen: the stage, the talk, and a dock for whoever must act here.

import { fitted } from "../kit/device/fit.js";
import { recall } from "../kit/device/memory.js";
import { buzz } from "../kit/device/sound.js";
import { fill, h, write } from "../kit/dom.js";
import { botPlays, isBot, nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { Tips } from "../kit/tips.js";
import { askingDock } from "./asking.js";
import { endingDock } from "./ending.js";
import { hidingDock } from "./keeper/hiding.js";
import { keepingDock } from "./keeper/keeping.js";
import { takingBack } from "./keeper/taking-back.js";
import { explanationOf, narrate, statusOf } from "./narration.js";
import { Players } from "./players.js";
import { hear, pulses, secondsOf } from "./shake/hearing.js";
import { holdingDock } from "./shake/holding.js";
import { Stage } from "./stage/stage.js";
import { Talk } from "./talk.js";

/** @import { Line } from "../net/line.js" */
/** @import { GameModule, Screen, Table } from "../types.js" */
/** @import { Dock, Sound, View } from "./types.js" */
/** @typedef {"ending" | "hiding" | "holding" | "keeping" | "asking" | "watching"} Role */

/** @implements {Screen} */
class WhatsInTheBox {
  #players = new Players();
  #tips = new Tips();
  #status = fitted(h("p", "status"));
  #shakeRule = h("p", "shake-rule");
  #explanation = h("p", "explanation");
  #dockPlace = h("div", "dock");
  /** @type {Dock | null} */
  #dock = null;
  #docked = "";
  #asked = "";
  /** @type {View | null} */
  #before = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.stage = new Stage(table.view.play.rules.marble);
    this.talk = new Talk(table);
    this.takingBack = takingBack(table);
    this.talk.el.append(this.#explanation, this.#shakeRule, this.#tips.el);
    this.el = h(
      "div",
      "witb",
      this.#players.el,
      this.stage.el,
      this.#status,
      this.talk.el,
      this.#dockPlace,
    );
  }

  draw() {
    /** @type {View} */
    const view = this.table.view;
    const { play, summary, room } = view;
    const mine = this.table.hands.map((line) => Number(line.view.seat));
    const me = mine.length === 1 ? mine[0] : null;
    const [role, line] = this.#role();
    this.#swapDock(role, line);
    this.#players.draw(view);
    this.stage.draw(view, me !== null && me !== play.keeper ? me : play.turn);
    write(this.#status, statusOf(view, me));
    this.#status.toggleAttribute(
      "data-mine",
      mine.some((seat) => seat in room.waited),
    );
    const before = this.#before;
    this.#before = view;
    if (before && before !== view) narrate(before, view, this.stage, mine);
    this.#askTheKeeper();
    if (before && play.round_winner !== null && before.play.round_winner !== play.round_winner) {
      this.#players.shelve(play.round_winner, this.stage.revealed);
    }
    const explanation = explanationOf(view);
    this.#explanation.hidden = !explanation;
    write(this.#explanation, explanation);
    const last = play.exchanges.at(-1);
    const ruleMatters = !last || (last.kind === "shake" && last.reply === "no");
    this.#shakeRule.hidden = !botPlays(view, play.keeper) || !ruleMatters || summary.round_over;
    this.talk.draw(view);
    this.#dock?.draw();
    this.takingBack.draw();
    this.#tips.show(explanation ? null : this.#tip(role, line));
  }

  /** Where there is a shared screen it alone sounds, or the room would echo.
   * @param {number | null} seat @param {Sound} sound */
  show(seat, sound) {
    const { isScreen, hasScreen, hands } = this.table;
    if (isScreen || !hasScreen || recall("hearShakesHere")) hear(sound);
    if (sound.knocks.length && hands.some(({ view }) => view.seat === seat)) buzz(pulses(sound));
    this.stage.wobble(secondsOf(sound) * 1000);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.#dock?.key?.(event);
  }

  close() {
    this.#dock?.close?.();
  }

  /** Who at this device acts next, and as what. @returns {[Role, Line | null]} */
  #role() {
    /** @type {View} */
    const { play, summary, room } = this.table.view;
    const hands = this.table.hands.filter(({ view }) => !botPlays(view, Number(view.seat)));
    const at = (/** @type {number | null} */ seat) => hands.find(({ view }) => view.seat === seat);
    const [keeper, asker] = [at(play.keeper), at(play.turn)];
    if (summary.round_over) return ["ending", null];
    if (keeper && play.turn === null) return ["hiding", keeper];
    if (asker?.view.play.can.includes("put_down")) return ["holding", asker];
    if (keeper && (!asker || play.keeper in room.waited || keeper.view.play.secret?.real_box))
      return ["keeping", keeper];
    const drafter = asker ?? hands.find(({ view }) => !play.out.includes(Number(view.seat)));
    return drafter ? ["asking", drafter] : ["watching", null];
  }

  /** @param {Role} role @param {Line | null} line */
  #swapDock(role, line) {
    const { table } = this;
    const key = `${role} ${line?.view.seat} ${table.view.summary.round}`;
    if (key === this.#docked) return;
    this.#dock?.close?.();
    this.#docked = key;
    this.#dock = role === "ending" ? endingDock(table) : null;
    if (line && role === "hiding") this.#dock = hidingDock(table, line);
    if (line && role === "holding") this.#dock = holdingDock(table, line);
    if (line && role === "keeping") this.#dock = keepingDock(table, line);
    if (line && role === "asking") this.#dock = askingDock(table, line, this.talk);
    this.el.dataset.role = role;
    fill(this.#dockPlace, this.takingBack.el, this.#dock?.el);
  }

  /** A computer tells the table its rule for shakes, and at the reveal goes over the answers. */
  #askTheKeeper() {
    const { line, view } = this.table;
    const occasion = `${view.room.stage} ${botPlays(view, view.play.keeper)}`;
    if (occasion === this.#asked) return;
    this.#asked = occasion;
    this.talk.recalled = [];
    if (!view.room.people.some(isBot)) return;
    const asked = view.summary.round_over
      ? line?.ask("recap").then((recalled) => {
          if (this.table.view.summary.round_over) this.talk.recalled = recalled;
        })
      : line?.ask("shake_rule").then((rule) => {
          write(
            this.#shakeRule,
            view.play.rules.free_shake ? `${rule} ${say("box.freeShakeToo")}` : rule,
          );
        });
    asked?.then(
      () => this.table.redraw(),
      () => {},
    );
  }

  /** @param {Role} role @param {Line | null} line */
  #tip(role, line) {
    if (!line) return null;
    const { play, seat } = /** @type {View} */ (line.view);
    if (role === "keeping")
      return play.can.includes("answer") && play.exchanges.at(-1)?.kind === "ask"
        ? "box.tipAnswer"
        : null;
    if (role !== "asking" || !play.can.includes("ask")) return null;
    if (!play.cards[Number(seat)]) return "box.tipNoCards";
    if (play.run) return "box.tipRun";
    return play.exchanges.filter((said) => said.seat === seat).length < 3
      ? "box.tipAsk"
      : "box.tipGuess";
  }
}

/** @type {GameModule["screen"]} */
export const screen = (table) => new WhatsInTheBox(table);

/** @type {GameModule["points"]} */
export const points = (view) => view.summary.things;

/** @type {GameModule["pointsWord"]} */
export const pointsWord = () => "box.things";

/** @type {GameModule["afterword"]} */
export const afterword = () => [];

/** A finished round may go to a guesser who was wrongly told No. @type {GameModule["hostDeeds"]} */
export const hostDeeds = (session) => {
  /** @type {View} */
  const { play, summary, room } = session.view;
  const toldNo = play.exchanges.filter(({ kind, reply }) => reply === "no" && kind !== "shake");
  const seats = new Set(summary.round_over ? toldNo.map(({ seat }) => seat) : []);
  return [...seats]
    .filter((seat) => seat !== play.round_winner && !room.people[seat].left)
    .map((player) => ({
      label: say("box.award", { name: nameOf(room, player) }),
      request: { do: "award", player },
    }));
};
