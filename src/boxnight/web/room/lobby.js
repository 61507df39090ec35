// The lobby: who has come, what will be played, and Start.

import { sleepNote } from "../kit/device/awake.js";
import { sounds } from "../kit/device/sound.js";
import { button, enable, h, range, refill, write } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { mark, markName, nameOf, nameTag } from "../kit/people.js";
import { say } from "../kit/say.js";
import { openSheet } from "../kit/sheet.js";
import { announce, toast } from "../kit/voice.js";
import { LIMITS } from "../net/limits.js";
import {
  addPlayerHere,
  askForSeat,
  awaySeats,
  canShare,
  doorForm,
  hasFreeSeat,
  ownClaims,
} from "./door.js";
import { drawInvite, openShowOnTv, stopBeingScreen } from "./invite.js";
import { hostName, openNewPhone } from "./menu.js";
import { chosen, settings } from "./settings.js";

/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Level, Room, Screen } from "../types.js" */

/** @param {Session} session @returns {Screen} */
export function lobby(session) {
  const claims = h("div");
  const welcome = h("h2");
  const naming = h("div");
  const noSeat = h("p", {}, say("everySeatTakenNote"));
  const door = h("section", "panel paper door", welcome, naming, noSeat, claims);
  const invite = h("section", "panel paper invite");
  const seats = h("section", "panel felt seats");
  const table = settings(session);
  const start = h("div", "start");
  let seated = session.view.room.people.length;

  const draw = () => {
    const { room } = session.view;
    // The form stays, with what was typed, until the new seat has come.
    const outside = !session.isScreen && !session.own.length;
    door.hidden = !outside;
    refill(naming, outside, () => outside && doorForm(session));
    noSeat.hidden = hasFreeSeat(session);
    naming.hidden = !noSeat.hidden;
    write(welcome, say(noSeat.hidden ? "pullUpAChair" : "everySeatTaken"));
    refill(claims, [room.people, session.here], () => ownClaims(session));
    claims.hidden = !awaySeats(session).length;
    drawInvite(invite, session);
    const mine = session.own.map((line) => line.view.me);
    const company = [room.people, room.standing, room.host, room.seats, mine];
    refill(seats, [company, room.tally, session.here], () => seatList(session));
    refill(start, [company, room.rules], () => [
      button(chosen(room), () => table.el.scrollIntoView({ block: "center" }), "link chosen"),
      startButton(session),
      session.isScreen && sleepNote(),
    ]);
    table.draw();
    if (room.people.length > seated) {
      sounds.clack();
      announce(say("hasJoined", { name: nameOf(room, room.people.length - 1) }));
    }
    seated = room.people.length;
  };
  const close = () => {
    const field = naming.querySelector("input");
    if (session.view.summary && session.isOutside && field && field.value !== field.defaultValue)
      askForSeat(session, field.value);
  };
  return { el: h("div", "lobby", door, invite, seats, table.el, start), draw, close };
}

/** @param {Session} session */
function seatList(session) {
  const { room } = session.view;
  const host = session.hostLine;
  const free = room.people.length < room.seats[1];
  const unasked = room.standing.filter((person) => !person.wants_seat && !person.turned_away);
  const standing = session.own.find(({ view }) => unasked.some(({ id }) => id === view.me));
  const sitAgain = (/** @type {Line} */ line) =>
    session.isScreen ? stopBeingScreen(session) : line.act({ do: "admit", person: line.view.me });
  return [
    h("h2", {}, say("atTheTable", { n: room.people.length, most: room.seats[1] })),
    h(
      "ul",
      "seat-list",
      room.people.map((_, seat) => seatRow(session, seat)),
    ),
    room.people.length < 2 && h("p", "seat-empty", say("waitingForFriends")),
    h(
      "div",
      "row wrap",
      host && free && button([icon("bot"), say("addBot")], () => openAddBot(host)),
      !session.isScreen &&
        session.own.length > 0 && [
          canShare(session) &&
            button([icon("plus"), say("addPlayerHere")], () => addPlayerHere(session)),
          button([icon("tv"), say("showOnTv")], () => openShowOnTv(session)),
        ],
      standing && free && button(say("sitHere"), () => sitAgain(standing)),
    ),
  ];
}

/** @param {Session} session @param {number} seat */
function seatRow(session, seat) {
  const { room } = session.view;
  const person = room.people[seat];
  const name = nameOf(room, seat);
  const own = session.own.find((line) => line.view.me === person.id);
  const host = session.hostLine;
  const remover = own && own === host ? null : (host ?? own);
  const isAway = awaySeats(session).includes(seat);
  const notes = [
    own && say(session.own.length > 1 ? "onThisDevice" : "you"),
    person.id === room.host && say("host"),
    person.bot ? say(`level.${person.bot}`) : isAway && say("away"),
    room.tally[person.id] > 0 && say("gamesWon", { n: room.tally[person.id] }),
  ];
  return h(
    "li",
    {},
    h("span", "seat-name", nameTag(room, seat), h("small", {}, notes.filter(Boolean).join(" · "))),
    own &&
      button(say("colour"), () => openColours(own), {
        class: "button small",
        "aria-label": say("colourOf", { name }),
      }),
    host &&
      isAway &&
      room.people.some(({ id, bot }) => id > person.id && !bot && session.here.includes(id)) &&
      button(say("giveSeatBack"), () => openNewPhone(host, seat), "button small"),
    remover &&
      button(icon("close"), () => remove(remover, room, seat), {
        class: "round",
        "data-id": `remove ${person.id}`,
        "aria-label": say("removeName", { name }),
      }),
  );
}

/** @param {Line} line @param {Room} room @param {number} seat */
async function remove(line, room, seat) {
  const [{ me }, person, name] = [line.view, room.people[seat].id, nameOf(room, seat)];
  if (!(await line.move({ do: "leave", person }, room.stage)) || person === me) return;
  const act = () => line.act({ do: "bring_back", person, to_seat: seat });
  toast(say("wasRemoved", { name }), { label: say("undo"), act });
}

/** @param {Line} line */
function openColours(line) {
  const { room, me } = line.view;
  const swatch = (/** @type {number} */ colour) => {
    const owner = room.people.find((person) => person.colour === colour);
    const pick = () => {
      sheet.close();
      line.act({ do: "pick_colour", person: me, colour });
    };
    const props = {
      class: "swatch",
      "aria-label": markName(colour),
      "aria-pressed": owner?.id === me,
    };
    const el = button(mark(colour), pick, props);
    enable(el, !owner || owner.id === me);
    return el;
  };
  const swatches = h("div", "swatches", range(LIMITS.colours).map(swatch));
  const sheet = openSheet(say("pickColour"), swatches);
}

/** @param {Line} host */
function openAddBot(host) {
  const offer = (/** @type {Level} */ level) => {
    const words = [h("b", {}, say(`level.${level}`)), h("small", {}, say(`levelNote.${level}`))];
    const add = () => {
      sheet.close();
      host.act({ do: "add_bot", level });
    };
    return button(words, add, "button stacked");
  };
  const sheet = openSheet(say("addBot"), offer("easy"), offer("normal"), offer("expert"));
}

/** @param {Session} session */
function startButton(session) {
  const { room } = session.view;
  const host = session.hostLine;
  if (!host)
    return room.host !== null && h("p", {}, say("waitingToStart", { name: hostName(room) }));
  const short = room.seats[0] - room.people.length;
  const label =
    short > 0
      ? say("needMore", { n: short })
      : say(room.people.length > 1 ? "start" : "startAlone");
  const el = button(label, () => host.move({ do: "start" }, room.stage), {
    class: "button brass large",
    "data-id": "start",
  });
  enable(el, short <= 0);
  return el;
}
