// Says what is going on: a standing line for the eye, and each change in sound and speech.

import { buzz, sounds } from "../kit/device/sound.js";
import { nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { announce } from "../kit/voice.js";
import { reasonFor, stampOf, wordsOf } from "./talk.js";
import { thingName } from "./things.js";

/** @import { Stage } from "./stage/stage.js" */
/** @import { View } from "./types.js" */

/** @param {View} view @param {number | null} me Null unless the device has one player. */
export function statusOf({ play, summary, room }, me) {
  const name = (/** @type {number} */ seat) => ({ name: nameOf(room, seat) });
  const { keeper, turn, round_winner: winner } = play;
  if (play.annulled) return say("annulled");
  if (winner === keeper)
    return say(me === keeper ? "box.youStumped" : "box.keeperWins", name(keeper));
  if (winner !== null) return say(me === winner ? "box.youGotIt" : "box.gotIt", name(winner));
  if (turn === null || summary.round_over)
    return say(me === keeper ? "box.youHide" : "box.isHiding", name(keeper));
  const last = play.exchanges.at(-1);
  if (last?.kind === "hint" && !last.reply)
    return say(me === keeper ? "box.yourHintNow" : "box.isHinting", name(keeper));
  if (last && !last.reply)
    return say(me === keeper ? "box.yourAnswer" : "box.isAnswering", name(keeper));
  if (play.holding) return say("box.isHolding", name(turn));
  if (me === turn)
    return say(
      play.run || (last?.seat === me && last.reply === "yes") ? "box.goAgain" : "box.yourTurn",
    );
  return say("box.turnOf", name(turn));
}

/** What has just happened and what follows, where a stamp does not say it. @param {View} view */
export function explanationOf({ play, summary, room }) {
  if (play.why_annulled) {
    const why = say(`box.annulled.${play.why_annulled}`, { name: nameOf(room, play.keeper) });
    if (play.next_keeper !== null)
      return say("box.annulledThen", { why, name: nameOf(room, play.next_keeper) });
    return play.why_annulled === "host" ? say("annulledAtEnd") : say("box.annulledLast", { why });
  }
  const last = play.exchanges.at(-1);
  if (!last || summary.round_over || last.seat !== play.turn) return "";
  const name = nameOf(room, last.seat);
  if (last.kind === "shake" && last.reply === "no") return say("box.shakeRefused", { name });
  if (last.kind === "hint" && last.reply === "void") return say("box.noHintGiven", { name });
  if (last.sometimes) return say("box.sometimesIsFree", { name });
  return last.reply === "void" && !last.why ? say("box.setAside", { name }) : "";
}

/** @param {View} before @param {View} now @param {Stage} stage @param {number[]} mine */
export function narrate(before, now, stage, mine) {
  const { play, room, summary } = now;
  const sameRound = before.summary.round === summary.round;
  if (play.turn !== null && (!sameRound || before.play.turn === null)) {
    stage.cry(say("box.title"), "call");
    sounds.slam();
    sounds.call();
    announce(say("box.title"));
  }
  for (const exchange of sameRound ? play.exchanges.slice(-3) : []) {
    const earlier = before.play.exchanges.find(({ number }) => number === exchange.number);
    const { kind, reply, seat } = exchange;
    if (!earlier)
      announce(say(`box.put.${kind}`, { name: nameOf(room, seat), text: wordsOf(exchange) }));
    if (exchange.taken_back && earlier?.reply && !reply) {
      stage.cry(say("box.takenBack"), "void");
      announce(say("box.takenBack"));
    }
    if (!reply || earlier?.reply) continue;
    const reading =
      exchange.understood_as && say("box.understood", { text: exchange.understood_as });
    const stamp = stampOf(exchange);
    const news = [
      reading,
      reasonFor(exchange) || say(`box.${stamp}`),
      stamp === "hinted" && wordsOf(exchange),
      exchange.opinion && say("box.opinion"),
      exchange.caption,
      exchange.card_won && say("box.cardWon"),
    ];
    announce(news.filter(Boolean).join(" "));
    if (stamp === "void" || summary.round_over) continue;
    stage.cry(say(`box.${stamp}`), stamp);
    if (reply !== "void") sounds[reply]();
  }
  if (sameRound && play.marble < before.play.marble) {
    sounds.marble();
    announce(say("box.marbleAt", { n: play.marble }));
  }
  const me = mine.length === 1 ? mine[0] : null;
  if (summary.round_over && !before.summary.round_over && play.secret) {
    sounds.win();
    announce(say("box.itWas", { thing: thingName(play.secret) }));
  }
  if (explanationOf(now) !== explanationOf(before)) announce(explanationOf(now));
  const awaited = (/** @type {View} */ view) => mine.some((seat) => seat in view.room.waited);
  if (statusOf(before, me) !== statusOf(now, me) && (awaited(now) || play.turn === null))
    announce(statusOf(now, me));
  if (awaited(now) && !awaited(before) && (me === play.keeper || before.play.turn !== play.turn)) {
    if (!document.hidden) sounds.turn(); // a hidden page calls for any move itself
    buzz(40);
  }
}
