// The table's menu: a little for each player, and for the host all that keeps a game moving.

import { button, h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf, nameTag } from "../kit/people.js";
import { asName, say } from "../kit/say.js";
import { closeSheets, confirmThen, openSheet, promptThen } from "../kit/sheet.js";
import { LIMITS } from "../net/limits.js";
import { addPlayerHere, awaySeats, canShare, hasFreeSeat } from "./door.js";
import { drawInvite, openShowOnTv } from "./invite.js";
import { timerChoice } from "./settings.js";

/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */
/** @import { GameModule, Person, Room } from "../types.js" */

/** @param {Room} room */
export function hostName(room) {
  return [...room.people, ...room.standing].find(({ id }) => id === room.host)?.name ?? "";
}

/** @param {Session} session @param {string} title @param {(body: HTMLElement) => void} draw */
function openLiveSheet(session, title, draw) {
  const { dialog, body } = openSheet(title);
  dialog.addEventListener(
    "close",
    session.watch(() => draw(body)),
  );
  draw(body);
}

/** @param {string} label @param {() => unknown} send @param {string} [warning] */
function offer(label, send, warning) {
  const act = () => {
    closeSheets();
    send();
  };
  return button(label, () => (warning ? confirmThen(label, warning, label, act) : act()));
}

/** About a person, whenever it arrives.
 * @param {Line} line @param {string} label @param {object} request @param {string} [warning] */
function deed(line, label, request, warning) {
  return offer(label, () => line.act(request), warning);
}

/** About the round in which it is offered, and no other.
 * @param {Line} line @param {string} label @param {object} request @param {string} [warning] */
function ruling(line, label, request, warning) {
  const { stage } = line.view.room;
  return offer(label, () => line.rule(request, stage), warning);
}

/** @param {Session} session @param {GameModule | null} game */
export function openMenu(session, game) {
  const timer = timerChoice(session);
  openLiveSheet(session, say("menu"), (body) => {
    const { room, summary } = session.view;
    const { hostLine: host, hands } = session;
    const playing = summary && !summary.game_over;
    const deeds = host && summary && game ? game.hostDeeds(session) : [];
    const still = room.still + (performance.now() - session.line.viewAt) / 1000;
    const hostIsIdle = !host && hands.length > 0 && still > LIMITS.standstill_seconds;
    const facts = [room.people, room.standing, room.host, session.here, host?.view.room.stage];
    const timerEl = timer.draw();
    refill(body, [facts, playing, deeds, hostIsIdle], () => [
      h(
        "ul",
        "shelf-list",
        room.people.map((_, seat) => personRow(session, seat)),
        host && room.standing.map((person) => watcherRow(session, host, person)),
      ),
      playing && game?.helps?.(session),
      hostIsIdle &&
        deed(hands[0], say("becomeHost"), { do: "make_host", person: hands[0].view.me }),
      host && [
        ...deeds.map(({ label, request }) => ruling(host, label, request)),
        playing && timerEl,
        playing &&
          !summary.round_over &&
          ruling(host, say("annul"), { do: "annul" }, say("annulNote")),
        playing &&
          ruling(
            host,
            say("endGame"),
            { do: "end" },
            say(room.people.length > 1 ? "endGameNote" : "endAloneNote"),
          ),
      ],
      summary &&
        h(
          "div",
          "row wrap",
          button(say("invite"), () => openInvite(session)),
          !session.isScreen && button(say("showOnTv"), () => openShowOnTv(session)),
          canShare(session) && button(say("addPlayerHere"), () => addPlayerHere(session)),
        ),
    ]);
  });
}

/** @param {Session} session */
function openInvite(session) {
  const card = h("div", "invite");
  openLiveSheet(session, say("invite"), (body) => {
    refill(body, null, () => card);
    drawInvite(card, session);
  });
}

/** @param {Session} session @param {number} seat */
function personRow(session, seat) {
  const { room } = session.view;
  const person = room.people[seat];
  if (person.left) return null;
  const line = session.hostLine ?? session.own.find(({ view }) => view.me === person.id);
  const away = awaySeats(session).includes(seat);
  const note = [person.id === room.host && say("host"), away && say("away")].filter(Boolean);
  const row = [nameTag(room, seat), h("small", {}, note.join(" · "))];
  const open = () => line && openPerson(line, person.id);
  return h(
    "li",
    {},
    line ? button([...row, icon("on")], open, "shelf-row") : h("div", "shelf-row", row),
  );
}

/** @param {Session} session @param {Line} host @param {Person} watcher */
function watcherRow(session, host, watcher) {
  const { id: person, name } = watcher;
  const open = () =>
    openSheet(
      asName(name),
      hasFreeSeat(session) && deed(host, say("seatThem"), { do: "admit", person }),
      button(say("giveSeatBack"), () => openGiveSeat(host, watcher)),
      deed(host, say("remove"), { do: "leave", person }),
    );
  const row = [h("span", {}, asName(name)), h("small", {}, say("isWatching")), icon("on")];
  return person !== host.view.me && h("li", {}, button(row, open, "shelf-row"));
}

/** What the host may do about anyone, and anyone about themselves.
 * @param {Line} line @param {number} person */
function openPerson(line, person) {
  const { room, summary, me } = line.view;
  const seat = room.people.findIndex(({ id }) => id === person);
  if (seat < 0) return;
  const { bot, stand_in } = room.people[seat];
  const name = nameOf(room, seat);
  const isHost = room.host === me;
  const playing = summary && !summary.game_over;
  const rename = () => {
    const ask = { label: say("newName"), action: say("rename"), maxlength: LIMITS.name };
    promptThen(asName(name), ask, async (typed) => {
      const done = await line.act({ do: "rename", person, name: typed });
      if (done) closeSheets();
      return done;
    });
  };
  const leave = say(person === me ? "leaveTable" : "remove");
  openSheet(
    asName(name),
    isHost &&
      room.people.length > 1 &&
      seat in room.waited &&
      ruling(line, say("skip"), { do: "skip", player: seat }),
    playing && !bot && !stand_in && deed(line, say("handToBot"), { do: "hand_to_bot", person }),
    stand_in && deed(line, say("takeSeatBack"), { do: "take_seat_back", person }),
    (isHost || !summary) && button(say("rename"), rename),
    isHost && !bot && person !== me && deed(line, say("makeHost"), { do: "make_host", person }),
    isHost &&
      !bot &&
      person !== me &&
      phones(line, seat).length > 0 &&
      button(say("giveSeatBack"), () => openNewPhone(line, seat)),
    deed(line, leave, { do: "leave", person }, say("removeNote", { name })),
  );
}

/** @param {Line} host @param {Person} owner @param {Person} newcomer */
export function giveSeat(host, owner, newcomer) {
  closeSheets();
  return host.act({ do: "give_seat", person: owner.id, newcomer: newcomer.id });
}

/** A newcomer is one of the players, on another phone. @param {Line} host @param {Person} newcomer */
export function openGiveSeat(host, newcomer) {
  const { room } = host.view;
  const seats = room.people.map(
    (owner, seat) =>
      !owner.bot &&
      !owner.left &&
      owner.id !== room.host &&
      button(nameTag(room, seat), () => giveSeat(host, owner, newcomer)),
  );
  openSheet(say("giveSeatBack"), h("p", {}, say("whoseSeat", { name: newcomer.name })), seats);
}

/** Who could be this seat's player on another phone. In the lobby they have sat down again.
 * @param {Line} host @param {number} seat */
function phones({ view: { room, summary } }, seat) {
  const later = (/** @type {Person} */ { id, bot }) => !bot && id > room.people[seat].id;
  return [...(summary ? [] : room.people), ...room.standing].filter(later);
}

/** @param {Line} host @param {number} seat */
export function openNewPhone(host, seat) {
  const { room } = host.view;
  const label = (/** @type {Person} */ person) =>
    room.people.includes(person) ? nameTag(room, room.people.indexOf(person)) : asName(person.name);
  openSheet(
    say("giveSeatBack"),
    h("p", {}, say("whichPhone", { name: nameOf(room, seat) })),
    phones(host, seat).map((each) =>
      button(label(each), () => giveSeat(host, room.people[seat], each)),
    ),
  );
}
