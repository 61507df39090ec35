// What needs a word beside the game: a lost connection, a latecomer, an idle player, a timer.

import { button, h, refill, write } from "../kit/dom.js";
import { botPlays, isBot, nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { buzz, sounds } from "../kit/sound.js";
import { askForSeat } from "./door.js";
import { openGiveSeat } from "./menu.js";

/** @import { Session } from "../net/session.js" */
/** @typedef {{ text: string, deeds?: [string, () => unknown][], urgent?: boolean }} Notice */
/** @typedef {Notice & { id: string }} Named */

// Seconds of waiting. The server has the last figure too.
const NUDGE = 20;
const HOST_MAY_SKIP = 35;
const ANYONE_MAY_SKIP = 61;
const BLIP_MS = 1200;

/** @param {Session} session */
export function notices(session) {
  const words = h("div", { role: "status" });
  const clock = h("p", { class: "clock", role: "timer", hidden: true });
  /** @type {Set<string>} */
  const dismissed = new Set();
  let onlineAt = performance.now();
  let nudged = false;

  const draw = () => {
    if (session.lines.every((line) => line.online)) onlineAt = performance.now();
    const offline = performance.now() - onlineAt > BLIP_MS;
    const notice = offline ? { text: say("reconnecting") } : noticeFor(session, dismissed);
    if (notice?.urgent && !nudged) {
      sounds.turn();
      buzz([80, 60, 80]);
    }
    nudged = Boolean(notice?.urgent);
    const deeds = notice?.deeds ?? [];
    refill(words, [notice?.text, deeds.map(([label]) => label)], () => {
      const buttons = deeds.map(([label, act]) => button(label, act, "button small"));
      return notice && h("div", "notice paper", h("p", {}, notice.text), buttons);
    });
    const left = secondsLeft(session);
    clock.hidden = left === null;
    write(clock, left === null ? "" : say("secondsLeft", { n: left }));
  };
  session.watch(draw);
  setInterval(() => session.view && draw(), 1000);
  return h("aside", { class: "notices", "aria-label": say("notices") }, words, clock);
}

/** The people whom play waits for, the longest wait first. @param {Session} session */
function waits({ line }) {
  const { room } = line.view;
  const since = (performance.now() - line.viewAt) / 1000;
  return Object.entries(room.waited)
    .map(([seat, seconds]) => ({ seat: Number(seat), seconds: seconds + since }))
    .filter(({ seat }) => !botPlays(line.view, seat))
    .sort((one, other) => other.seconds - one.seconds);
}

/** @param {Session} session @param {number} seat */
function isMine({ hands }, seat) {
  return hands.some((line) => line.view.seat === seat);
}

/** @param {Session} session */
function secondsLeft(session) {
  const { timer, patience } = session.view.room;
  const wait = waits(session).find(({ seat }) => session.isScreen || isMine(session, seat));
  return timer && wait ? Math.max(0, Math.ceil(timer * patience - wait.seconds)) : null;
}

/** The one thing that matters most now.
 * @param {Session} session @param {Set<string>} dismissed @returns {Notice | null} */
function noticeFor(session, dismissed) {
  const { summary } = session.view;
  if (!summary) return null;
  const all = [...latecomers(session), ...idlers(session), ...ownStanding(session)];
  const notice = all.find(({ id }) => !dismissed.has(id));
  if (!notice?.deeds) return notice ?? null;
  return { ...notice, deeds: [...notice.deeds, [say("notNow"), () => dismissed.add(notice.id)]] };
}

/** @param {Session} session @returns {Named[]} */
function latecomers({ view: { room, summary }, hostLine: host }) {
  if (!host || summary.game_over) return [];
  return room.standing
    .filter((person) => person.wants_seat)
    .map((person) => ({
      id: `latecomer ${person.id}`,
      text: say("wantsToJoin", { name: person.name }),
      deeds: [
        [say("seatThem"), () => host.act({ do: "admit", person: person.id })],
        [say("giveSeatBack"), () => openGiveSeat(host, person)],
      ],
    }));
}

/** @param {Session} session @returns {Named[]} */
function idlers(session) {
  const { hostLine: host, hands, line } = session;
  const { room, summary } = session.view;
  // Alone with bots, or all round one device, nobody is kept waiting by a message.
  if (room.people.every((person, seat) => isBot(person) || person.left || isMine(session, seat)))
    return [];
  return waits(session).flatMap(
    /** @returns {Named[]} */ ({ seat, seconds }) => {
      const name = nameOf(room, seat);
      const idle = seconds / room.patience;
      const began = Math.round((line.viewAt / 1000 - room.waited[seat]) / 10);
      const id = `idle ${seat} ${summary.round} ${began}`;
      if (isMine(session, seat))
        return idle < NUDGE ? [] : [{ id, text: say("nudge", { name }), urgent: true }];
      const skipper = host ?? hands[0];
      if (!skipper || idle < (host ? HOST_MAY_SKIP : ANYONE_MAY_SKIP)) return [];
      const person = room.people[seat];
      /** @type {Notice["deeds"]} */
      const deeds = [[say("skip"), () => skipper.act({ do: "skip", player: seat })]];
      if (host && !person.stand_in) {
        deeds.push([say("handToBot"), () => host.act({ do: "hand_to_bot", person: person.id })]);
      }
      return [{ id, text: say("stillWaitingFor", { name }), deeds }];
    },
  );
}

/** @param {Session} session @returns {Named[]} */
function ownStanding(session) {
  const { room, summary } = session.view;
  if (session.isScreen) return [];
  if (!session.own.length) {
    return [
      {
        id: "watching",
        text: say("watching"),
        deeds: [[say("askForSeat"), () => askForSeat(session)]],
      },
    ];
  }
  return session.own.flatMap((line) => {
    const { seat, me: person } = line.view;
    if (seat === null) {
      return [{ id: "standing", text: say(summary.game_over ? "seatedNextGame" : "hostIsAsked") }];
    }
    if (!room.people[seat]?.stand_in) return [];
    /** @type {Notice["deeds"]} */
    const deeds = [[say("takeSeatBack"), () => line.act({ do: "take_seat_back", person })]];
    const text = say(botPlays(session.view, seat) ? "botPlaysForYou" : "botPlaysNextRound");
    return [{ id: `stand-in ${person} ${summary.round}`, text, deeds }];
  });
}
