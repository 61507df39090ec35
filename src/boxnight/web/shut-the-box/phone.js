// The table as one player holds it: rivals at the top, felt in the middle, own tiles at the thumb.

import { fitted } from "../kit/device/fit.js";
import { measured } from "../kit/device/size.js";
import { fill, h, refill, set, write } from "../kit/dom.js";
import { isInGame, nameOf, namesOf, nameTag, tint } from "../kit/people.js";
import { say } from "../kit/say.js";
import { Tips } from "../kit/tips.js";
import { scoringWord } from "./help.js";

/** @import { Controls } from "./controls.js" */
/** @import { Result } from "./result.js" */
/** @import { Side } from "./side.js" */
/** @import { View } from "./types.js" */

/** @param {View["room"]} room */
export function pointsWord(room) {
  return room.people.length > 1 ? "stb.wins" : "stb.points";
}

/** @param {Result} result @param {number} seat */
export function winsBadge(result, seat) {
  const n = result.wins(seat);
  return h(
    "span",
    { class: "wins", role: "img", "aria-label": say(pointsWord(result.table.view.room), { n }) },
    n,
  );
}

/** @param {Side[]} sides @param {Controls} own @param {Result} result
 * @param {boolean} isPassedRound */
export function phoneLayout(sides, own, result, isPassedRound) {
  const { side, hand } = own;
  const rivals = sides.filter((other) => other !== side).map((other) => rivalRow(other, result));
  const me = h("div", "me");
  const status = h("p", "status");
  const cry = h("p", { class: "cry", "aria-hidden": true });
  const { name, colour } = side.view.room.people[side.seat];
  const pass = h("p", { class: "pass paper", vars: { letters: name.length } });
  const tips = new Tips();
  const felt = measured(
    h("div", "tray felt", me, cry, pass, side.dice.el, side.shout, tips.el, own.coach),
  );
  const el = h(
    "div",
    { class: "stb-phone", vars: tint(colour) },
    fitted(
      h(
        "ul",
        { class: "rivals", "data-many": rivals.length > 3, hidden: !rivals.length },
        rivals.map((rival) => rival.el),
      ),
    ),
    felt,
    result.el,
    h("div", "own wood", status, side.tiles.el),
    h("div", "thumb", own.rollOne, own.roll, result.review, result.next),
  );
  const rollsWhenPassed = side.board.rolls;
  let done = sides.filter((each) => each.board.done);

  const draw = () => {
    /** @type {View} */
    const { room, play } = side.view;
    for (const rival of rivals) rival.draw();
    refill(me, [room.people, result.wins(side.seat), hand.coached], () => [
      nameTag(room, side.seat),
      winsBadge(result, side.seat),
      h(
        "small",
        {},
        say(sides.length > 1 ? "stb.firstTo" : "stb.playRounds", { n: play.rules.rounds }),
      ),
      hand.coached && h("small", "coach-on", say("stb.coachOn")),
    ]);
    write(status, own.status());
    const untouched = side.board.rolls === rollsWhenPassed || side.board.rolls === 0;
    pass.hidden = !(isPassedRound && untouched && side.can === "roll" && !hand.flipped.length);
    write(pass, say("stb.passTo", { name: nameOf(room, side.seat) }));
    own.roll.hidden = result.shown;
    const newlyDone = sides.filter(
      (each) => each.board.done && each !== side && !done.includes(each) && !each.board.out,
    );
    done = sides.filter((each) => each.board.done);
    if (newlyDone.length) {
      const names = namesOf(
        room,
        newlyDone.map(({ seat }) => seat),
      );
      fill(
        cry,
        h("span", {}, say(newlyDone[0].board.up.length ? "stb.cryDone" : "stb.cryShut", { names })),
      );
    }
    const waiting = side.board.done && !side.view.summary.round_over && !side.board.out;
    const flipTip = hand.hints
      ? null
      : play.rules.flip === "any"
        ? "stb.tipFlipAny"
        : "stb.tipFlip";
    tips.show(
      side.can === "flip"
        ? flipTip
        : side.can === "roll"
          ? "stb.tipRoll"
          : waiting
            ? scoringWord(play.rules.scoring)
            : null,
    );
  };
  return { el, draw };
}

/** @param {Side} side @param {Result} result */
function rivalRow(side, result) {
  const who = h("span", "who");
  const el = h("li", "rival", who, side.tiles.el, h("span", "throw", side.dice.el, side.shout));
  const draw = () => {
    const { room, play } = side.view;
    const person = room.people[side.seat];
    const onTurn = play.rules.pace === "turns" && play.waiting_for.includes(side.seat);
    set(el, { vars: tint(person.colour), hidden: !isInGame(room, side.seat), "data-turn": onTurn });
    refill(who, [room.people, result.wins(side.seat)], () => [
      nameTag(room, side.seat),
      winsBadge(result, side.seat),
    ]);
  };
  return { el, draw };
}
