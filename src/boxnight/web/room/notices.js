// What needs a word beside the game: a lost connection, a latecomer, an idle player, a timer.

import { buzz, sounds } from "../kit/device/sound.js";
import { button, h, refill, write } from "../kit/dom.js";
import { botPlays, nameOf, onlyBotsBeside } from "../kit/people.js";
import { asName, list, say } from "../kit/say.js";
import { LIMITS } from "../net/limits.js";
import { askForSeat, hasFreeSeat } from "./door.js";
import { giveSeat, openGiveSeat } from "./menu.js";

/** @import { Session } from "../net/session.js" */
/** @import { Person } from "../types.js" */
/** @typedef {[label: string, act?: () => unknown]} Deed With nothing to do, it puts the notice away. */
/** @typedef {{ id: string, text: string, deeds?: Deed[], urgent?: boolean }} Notice */

// Seconds of waiting.
const NUDGE = 20;
const HOST_MAY_SKIP = 35;
const ANYONE_MAY_SKIP = LIMITS.idle_seconds + 1; // so that the server is sure to agree
const BLIP_MS = 1200;
const OUTAGE_MS = 30_000;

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
    const offline = performance.now() - onlineAt;
    const outage = session.loss || say(offline > OUTAGE_MS ? "stillReconnecting" : "reconnecting");
    /** @type {Notice | undefined} */
    const notice =
      offline > BLIP_MS ? { id: "offline", text: outage } : noticeFor(session, dismissed);
    if (notice?.urgent && !nudged) {
      sounds.turn();
      buzz([80, 60, 80]);
    }
    nudged = Boolean(notice?.urgent);
    const deeds = notice?.deeds ?? [];
    refill(words, [notice?.id, notice?.text, deeds.map(([label]) => label)], () => {
      if (!notice) return null;
      const buttons = deeds.map(([label, act = () => dismissed.add(notice.id)]) =>
        button(label, act, { class: "button small", "data-id": `${notice.id} ${label}` }),
      );
      return h("div", "notice paper", h("p", {}, notice.text), buttons);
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

/** The one thing that matters most now. @param {Session} session @param {Set<string>} dismissed */
function noticeFor(session, dismissed) {
  const all = [
    ...returners(session),
    ...latecomers(session),
    ...idlers(session),
    ...ownStanding(session),
  ];
  return all.find(({ id }) => !dismissed.has(id));
}

/** Everyone who says whose seat is theirs, as after a change of address, gets it in one step.
 * @param {Session} session @returns {Notice[]} */
function returners({ view: { room }, hostLine: host }) {
  const pairs = room.people.flatMap((owner) => {
    const newcomer = room.standing.find(({ claims }) => claims === owner.id);
    return newcomer && !owner.left ? [{ owner, newcomer }] : [];
  });
  if (!host || !pairs.length) return [];
  const blanks = { n: pairs.length, names: list(pairs.map(({ owner }) => asName(owner.name))) };
  const give = () =>
    Promise.all(pairs.map(({ owner, newcomer }) => giveSeat(host, owner, newcomer)));
  const refuse = () =>
    Promise.all(pairs.map(({ newcomer }) => host.act({ do: "turn_away", person: newcomer.id })));
  return [
    {
      id: `returners ${pairs.map(({ newcomer }) => newcomer.id)}`,
      text: say("areBack", blanks),
      deeds: [
        [say(pairs.length > 1 ? "giveSeatsBack" : "giveSeatBack"), give],
        [say("notNow"), refuse],
      ],
    },
  ];
}

/** @param {Session} session @returns {Notice[]} */
function latecomers(session) {
  const { view, hostLine: host } = session;
  if (!host) return [];
  const over = view.summary?.game_over;
  return view.room.standing
    .filter((person) => person.wants_seat)
    .map((person) => {
      const { id, name, turned_away, claims } = person;
      const needsWord = !over || turned_away || claims;
      const admit = () => host.act({ do: "admit", person: id });
      return {
        id: `latecomer ${id} ${view.room.games} ${over}`,
        text: say(hasFreeSeat(session) ? "wantsToJoin" : "noSeatFor", { name }),
        deeds: [
          hasFreeSeat(session) ? [say("seatThem"), needsWord ? admit : undefined] : [say("later")],
          [say("giveSeatBack"), () => openGiveSeat(host, person)],
          [say("notNow"), () => host.act({ do: "turn_away", person: id })],
        ],
      };
    });
}

/** @param {Session} session @returns {Notice[]} */
function idlers(session) {
  const { hostLine: host, hands, line } = session;
  const { room } = session.view;
  const ours = hands.map(({ view }) => view.seat);
  // Alone with bots, or all round one device, nobody is kept waiting by a message.
  if (!line.view.summary || onlyBotsBeside(line.view, ours)) return [];
  return waits(session).flatMap(
    /** @returns {Notice[]} */ ({ seat, seconds }) => {
      const name = nameOf(room, seat);
      const idle = seconds / room.patience;
      const began = Math.round((line.viewAt / 1000 - room.waited[seat]) / 10);
      const id = `idle ${seat} ${room.stage} ${began}`;
      if (isMine(session, seat))
        return idle < NUDGE ? [] : [{ id, text: say("nudge", { name }), urgent: true }];
      const skipper = host ?? hands[0];
      const person = room.people[seat];
      const hostWaits = person.stand_in ? 0 : HOST_MAY_SKIP;
      if (!skipper || idle < (host ? hostWaits : ANYONE_MAY_SKIP)) return [];
      /** @type {Deed[]} */
      const deeds = [[say("skip"), () => skipper.rule({ do: "skip", player: seat }, room.stage)]];
      if (host && !person.stand_in) {
        deeds.push([say("handToBot"), () => host.act({ do: "hand_to_bot", person: person.id })]);
      }
      const text = say(person.stand_in ? "botMustWait" : "stillWaitingFor", { name });
      return [{ id, text, deeds: [...deeds, [say("notNow")]] }];
    },
  );
}

/** @param {Session} session @returns {Notice[]} */
function ownStanding(session) {
  const { room, summary } = session.view;
  if (session.isScreen) return [];
  if (session.isOutside && summary) {
    /** @type {Deed} */
    const ask = [say("askForSeat"), () => askForSeat(session)];
    return [{ id: "watching", text: say("watching"), deeds: [ask] }];
  }
  return session.own.flatMap(
    /** @returns {Notice[]} */ (line) => {
      const { me: person } = line.view;
      const standing = room.standing.find(({ id }) => id === person);
      if (standing?.wants_seat) return [{ id: "asked", text: say(prospect(session, standing)) }];
      if (standing && (summary || standing.turned_away)) {
        const text = say(standing.turned_away ? "turnedAway" : "watching");
        const label = say(standing.turned_away ? "askAgain" : "askForSeat");
        return [
          {
            id: "standing",
            text,
            deeds: [[label, () => line.act({ do: "ask_for_seat", person })]],
          },
        ];
      }
      const seat = room.people.findIndex(({ id, stand_in }) => id === person && stand_in);
      if (seat < 0 || !summary) return [];
      /** @type {Deed} */
      const takeBack = [say("takeSeatBack"), () => line.act({ do: "take_seat_back", person })];
      const when = botPlays(session.view, seat) ? "botPlays" : "botWillPlay";
      const whom = session.own.length > 1 ? "ForName" : "ForYou";
      const text = say(`${when}${whom}`, { name: nameOf(room, seat) });
      return [
        { id: `stand-in ${person} ${summary.round}`, text, deeds: [takeBack, [say("notNow")]] },
      ];
    },
  );
}

/** What someone who has asked for a seat can expect. @param {Session} session @param {Person} person */
function prospect(session, { claims, turned_away }) {
  const { room, summary } = session.view;
  if (claims) return "hostIsAskedBack";
  if (turned_away) return "hostIsAsked";
  if (hasFreeSeat(session)) return summary?.game_over ? "seatedNextGame" : "hostIsAsked";
  const staying = room.people.filter(({ left }) => !left).length;
  return staying < room.seats[1] ? "seatedNextGame" : "tableIsFull";
}
