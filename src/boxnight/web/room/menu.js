// The table's menu: a little for each player, and for the host all that keeps a game moving.

import { button, h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf, nameTag } from "../kit/people.js";
import { say } from "../kit/say.js";
import { closeSheets, confirmThen, openSheet, promptThen } from "../kit/sheet.js";
import { addPlayerHere, NAME_LIMIT } from "./door.js";
import { drawInvite, openShowOnTv } from "./invite.js";
import { timerChoice } from "./settings.js";

/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */
/** @import { GameModule, Person, Room } from "../types.js" */

const STANDSTILL_SECONDS = 120;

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

/** @param {Line} line @param {object} request */
function closeAndAct(line, request) {
  closeSheets();
  line.act(request);
}

/** @param {Line} line @param {string} label @param {object} request @param {string} [warning] */
function deed(line, label, request, warning) {
  const act = () => closeAndAct(line, request);
  return button(label, () => (warning ? confirmThen(label, warning, label, act) : act()));
}

/** @param {Session} session @param {GameModule | null} game */
export function openMenu(session, game) {
  openLiveSheet(session, say("menu"), (body) => {
    const { room, summary } = session.view;
    const { hostLine: host, hands } = session;
    const playing = summary && !summary.game_over;
    const deeds = host && summary && game ? game.hostDeeds(session) : [];
    const still = room.still + (performance.now() - session.line.viewAt) / 1000;
    const hostIsIdle = !host && hands.length > 0 && still > STANDSTILL_SECONDS;
    const facts = [room.people, room.host, room.timer, session.here, playing, summary?.round_over];
    refill(body, [facts, deeds, hostIsIdle], () => [
      h(
        "ul",
        "shelf-list",
        room.people.map((_, seat) => personRow(session, seat)),
      ),
      hostIsIdle &&
        deed(hands[0], say("becomeHost"), { do: "make_host", person: hands[0].view.me }),
      host && [
        ...deeds.map(({ label, request }) => deed(host, label, request)),
        playing && timerChoice(room.timer, host),
        playing &&
          !summary.round_over &&
          deed(host, say("annul"), { do: "annul" }, say("annulNote")),
        playing && deed(host, say("endGame"), { do: "end" }, say("endGameNote")),
      ],
      summary &&
        h(
          "div",
          "row wrap",
          button(say("invite"), () => openInvite(session)),
          !session.isScreen && [
            button(say("showOnTv"), () => openShowOnTv(session)),
            button(say("addPlayerHere"), () => addPlayerHere(session)),
          ],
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
  const away = !person.bot && !session.here.includes(person.id);
  const note = [person.id === room.host && say("host"), away && say("away")].filter(Boolean);
  const row = [nameTag(room, seat), h("small", {}, note.join(" · "))];
  const open = () => line && openPerson(line, seat);
  return h(
    "li",
    {},
    line ? button([...row, icon("on")], open, "shelf-row") : h("div", "shelf-row", row),
  );
}

/** What the host may do about anyone, and anyone about themselves.
 * @param {Line} line @param {number} seat */
function openPerson(line, seat) {
  const { room, summary, me } = line.view;
  const { id: person, bot, stand_in } = room.people[seat];
  const name = nameOf(room, seat);
  const isHost = room.host === me;
  const playing = summary && !summary.game_over;
  const rename = () => {
    const ask = { label: say("newName"), action: say("rename"), maxlength: NAME_LIMIT };
    promptThen(name, ask, async (typed) => {
      const done = await line.act({ do: "rename", person, name: typed });
      if (done) closeSheets();
      return done;
    });
  };
  const leave = say(person === me ? "leaveTable" : "remove");
  openSheet(
    name,
    isHost && seat in room.waited && deed(line, say("skip"), { do: "skip", player: seat }),
    playing && !bot && !stand_in && deed(line, say("handToBot"), { do: "hand_to_bot", person }),
    stand_in && deed(line, say("takeSeatBack"), { do: "take_seat_back", person }),
    (isHost || !summary) && button(say("rename"), rename),
    isHost && !bot && person !== me && deed(line, say("makeHost"), { do: "make_host", person }),
    deed(line, leave, { do: "leave", person }, say("removeNote", { name })),
  );
}

/** A newcomer is one of the players, on another phone. @param {Line} host @param {Person} newcomer */
export function openGiveSeat(host, newcomer) {
  const { room } = host.view;
  const seats = room.people.map(({ id: person, bot, left }, seat) => {
    const give = () => closeAndAct(host, { do: "give_seat", person, newcomer: newcomer.id });
    return !bot && !left && person !== room.host && button(nameTag(room, seat), give);
  });
  openSheet(say("giveSeatBack"), h("p", {}, say("whoseSeat", { name: newcomer.name })), seats);
}
