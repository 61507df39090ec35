// The home page: start a game, join one, or go back to one.

import { GAMES } from "./games.js";
import { forgetVisit, recall, remember } from "./kit/device/memory.js";
import { measured } from "./kit/device/size.js";
import { button, fill, form, h, refill } from "./kit/dom.js";
import { icon } from "./kit/icons.js";
import { loaded } from "./kit/loading.js";
import { asName, day, list, say } from "./kit/say.js";
import { promptThen } from "./kit/sheet.js";
import { complain } from "./kit/voice.js";
import { glance, go, link, openRoom, Refusal, sit } from "./net/api.js";
import { Line } from "./net/line.js";
import { askName } from "./room/door.js";
import { keepMissedGames } from "./room/records.js";

/** @import { PastGame } from "./kit/device/memory.js" */
/** @import { About, QuickStart } from "./types.js" */

const RESUMABLE = 5;

/** @param {HTMLElement} page */
export function showHome(page) {
  const past = pastGames(page);
  page.className = "home";
  fill(
    page,
    h("header", {}, h("h1", "wordmark", say("boxnight")), h("p", {}, say("tagline"))),
    h(
      "main",
      {},
      codeForm(),
      gamesToResume(past.draw),
      h("div", "game-cards", Object.entries(GAMES).map(gameCard)),
      past.el,
    ),
  );
}

/** @param {[string, About]} game */
function gameCard([name, about]) {
  const [playNow, beside] = about.quickStarts;
  const start = (/** @type {QuickStart} */ how, /** @type {string} */ style) =>
    button(say(how.label), () => quickStart(name, how).catch(complain), style);
  return h(
    "section",
    { class: "game-card wood", "aria-label": say(about.title) },
    measured(h("div", { class: "game-art felt", "aria-hidden": true }, about.art())),
    h("h2", {}, say(about.title)),
    h("p", {}, say(about.blurb)),
    button(say("playWithFriends"), () => host(name), "button brass"),
    h("div", "row", start(playNow, "button ivory"), start(beside, "button")),
  );
}

/** @param {string} game */
function host(game) {
  promptThen(say(GAMES[game].title), askName("openTable"), async (name) => {
    try {
      const code = await openRoom(game, {});
      await sit(code, name);
      remember("name", name);
      await go(code);
    } catch (error) {
      complain(error);
    }
    return false;
  });
}

/** @param {string} game @param {QuickStart} how */
async function quickStart(game, { rules, bots }) {
  const code = await openRoom(game, rules);
  const line = new Line(code, { token: await sit(code, recall("name") || say("guest")) }, () => {});
  const requests = [...bots.map((level) => ({ do: "add_bot", level })), { do: "start" }];
  await Promise.all(requests.map((request) => line.act(request)));
  line.close();
  await go(code);
}

function codeForm() {
  const input = h("input", {
    class: "field code-field",
    "aria-label": say("roomCode"),
    placeholder: say("roomCode"),
    required: true,
    maxlength: 2000, // a link may be pasted with a whole message round it
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const roomFor = async (/** @type {string} */ text) => {
    const { findLink, leadsHere } = await loaded(import("./net/links.js"));
    const link = findLink(text);
    if (link && !(await leadsHere(link))) return link.home.href + link.code;
    return (await glance(link?.code ?? [...text.trim()].slice(0, 40).join(""))).code;
  };
  const enter = (/** @type {string} */ suffix) =>
    input.reportValidity() && roomFor(input.value).then((room) => go(room + suffix), complain);
  return form(
    () => enter(""),
    "code-form",
    input,
    h("button", "button ivory", say("join")),
    button([icon("tv"), say("asScreen")], () => enter("/tv")),
  );
}

/** @param {() => void} onFinished Told when a game turns out to have ended meanwhile. */
function gamesToResume(onFinished) {
  const rows = h("ul", "shelf-list");
  const section = h("section", { hidden: true }, h("h2", {}, say("resume")), rows);
  const visits = Object.entries(recall("visits"))
    .filter(([, visit]) => visit.tokens.length || visit.screenToken)
    .slice(0, RESUMABLE);
  const looks = visits.map(async ([code, visit]) => {
    const room = await glance(code).catch((error) => {
      const gone = error instanceof Refusal && error.status === 404;
      if (gone) forgetVisit(code);
    });
    if (!room) return null;
    const playing = room.summary && !room.summary.game_over;
    keepMissedGames(code, room.games - (playing ? 1 : 0)).then(onFinished, onFinished);
    if (room.summary?.game_over) return null;
    const stage = room.summary ? say("round", { n: room.summary.round }) : say("inLobby");
    const title = `${say(GAMES[room.game].title)} · ${stage}`;
    const words = h("span", {}, h("b", {}, title), h("small", {}, list(room.players.map(asName))));
    return h(
      "li",
      {},
      link(
        visit.tokens.length ? code : `${code}/tv`,
        { class: "shelf-row" },
        words,
        h("code", { translate: "no" }, code),
        icon("on"),
      ),
    );
  });
  Promise.all(looks).then((found) => {
    fill(rows, found);
    section.hidden = !rows.childElementCount;
  });
  return section;
}

/** @param {HTMLElement} page */
function pastGames(page) {
  const open = async (/** @type {Blob} */ record) => {
    const { showReplay } = await loaded(import("./replay.js"));
    await showReplay(page, record, () => showHome(page)).catch(complain);
  };
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => picker.files?.[0] && open(picker.files[0]).then(() => (picker.value = "")),
  });
  const row = (/** @type {PastGame} */ { game, result, at, record }) => {
    const words = h("span", {}, h("b", {}, say(GAMES[game].title)), h("small", {}, result));
    const label = [words, h("small", {}, day(at)), icon("on")];
    return h(
      "li",
      {},
      button(label, () => open(new Blob([record])), "shelf-row"),
    );
  };
  const games = h("div");
  const draw = () => {
    const past = recall("past");
    const ids = past.map(({ id }) => id);
    refill(
      games,
      ids,
      () =>
        past.length > 0 && [h("h2", {}, say("pastGames")), h("ul", "shelf-list", past.map(row))],
    );
  };
  draw();
  const openFile = button(say("openRecord"), () => picker.click(), "button quiet");
  return { el: h("section", "past", games, openFile, picker), draw };
}
