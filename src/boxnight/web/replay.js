// Steps through a record on the game's shared screen. The server applies the rules.

import { GAMES } from "./games.js";
import { button, enable, fill, h, set, write } from "./kit/dom.js";
import { icon } from "./kit/icons.js";
import { loaded } from "./kit/loading.js";
import { say } from "./kit/say.js";
import { complain } from "./kit/voice.js";
import { replay } from "./net/api.js";
import { downloadLink } from "./room/records.js";

/** @import { Screen, Table, View } from "./types.js" */
/** @typedef {Awaited<ReturnType<typeof replay>>} Round */

/** @param {HTMLElement} page @param {Blob} record @param {() => void} leave */
export async function showReplay(page, record, leave) {
  let round = await replay(record, 1);
  let at = 0;
  const name = round.frames[0].summary.game;
  const game = await loaded(GAMES[name].load());
  const stage = h("main", "stage");
  const where = h("p", { class: "replay-where", "aria-live": "polite" });
  /** @type {Screen | null} */
  let screen = null;
  /** @type {Table} */
  const table = {
    get view() {
      return viewOf(round, at);
    },
    hands: [],
    hostLine: null,
    line: null,
    isScreen: true,
    hasScreen: false,
    redraw: () => screen?.draw(),
    finish() {},
  };

  /** Only a single step forward is acted out. @param {number} step */
  const goTo = (step, afresh = step !== at + 1) => {
    at = step;
    if (afresh || !screen) {
      screen?.close?.();
      screen = game.screen(table);
      fill(stage, screen.el);
    }
    screen.draw();
    const [n, steps] = [table.view.summary.round, round.frames.length - 1];
    write(where, say("replayWhere", { n, rounds: round.rounds, step, steps }));
    set(slider, { max: steps });
    slider.value = String(step);
    enable(earlier, n > 1);
    enable(later, n < round.rounds);
    enable(back, n > 1 || step > 0);
    enable(on, n < round.rounds || step < steps);
  };
  const turnRound = async (/** @type {number} */ by, toEnd = false) => {
    try {
      round = await replay(record, table.view.summary.round + by);
      goTo(toEnd ? round.frames.length - 1 : 0, true);
    } catch (error) {
      complain(error);
    }
  };
  /** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {() => void} act */
  const control = (picture, label, act) =>
    button(icon(picture), act, {
      class: "round",
      "aria-label": label,
      "data-repeats": picture !== "close",
    });
  const earlier = control("first", say("earlierRound"), () => turnRound(-1));
  const later = control("last", say("laterRound"), () => turnRound(1));
  const back = control("back", say("stepBack"), () => (at ? goTo(at - 1) : turnRound(-1, true)));
  const on = control("on", say("stepOn"), () =>
    at < round.frames.length - 1 ? goTo(at + 1) : turnRound(1),
  );
  const slider = h("input", {
    type: "range",
    "aria-label": say("step"),
    oninput: () => goTo(slider.valueAsNumber),
  });
  const close = () => {
    screen?.close?.();
    leave();
  };
  // So that Back leads to the home page.
  history.pushState(history.state, "");
  addEventListener("popstate", close, { once: true });

  page.className = "at-table";
  fill(
    page,
    h(
      "header",
      "bar",
      control("close", say("close"), () => history.back()),
      h("h1", {}, say(GAMES[name].title)),
      downloadLink(record, name, "button quiet"),
    ),
    stage,
    h("footer", "replay-controls", where, earlier, back, slider, on, later),
  );
  goTo(0);
  on.focus();
}

/** @param {Round} round @param {number} at @returns {View} */
function viewOf({ frames }, at) {
  const { players, removed, summary, play } = frames[at];
  const people = players.map((name, id) => ({ id, name, colour: id }));
  const room = /** @type {View["room"]} */ ({ game: summary.game, games: 1, people, removed });
  return { seat: null, me: null, moment: null, summary, play, room };
}
