// A room: the bar along the top, and under it the lobby, the game or the podium.

import { GAMES } from "../games.js";
import { stayAwake } from "../kit/device/awake.js";
import { noteVisit, recall, remember, visitTo } from "../kit/device/memory.js";
import { soundIsUnlocked, sounds } from "../kit/device/sound.js";
import { button, fill, h, refill, set, write } from "../kit/dom.js";
import { keepFocus } from "../kit/focus.js";
import { icon } from "../kit/icons.js";
import { loaded, waiting } from "../kit/loading.js";
import { botPlays } from "../kit/people.js";
import { say } from "../kit/say.js";
import { closeSheets, giveWay } from "../kit/sheet.js";
import { withdrawOffer } from "../kit/voice.js";
import { glance, link, Refusal } from "../net/api.js";
import { Session } from "../net/session.js";
import { openHelp } from "./help.js";
import { cornerCode } from "./invite.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { notices } from "./notices.js";
import { podium } from "./podium.js";
import { keepMissedGames, keepRecord } from "./records.js";

/** @import { GameModule, Screen } from "../types.js" */

/** @param {HTMLElement} page @param {string} typedCode @param {boolean} isScreen */
export async function enterRoom(page, typedCode, isScreen) {
  try {
    new RoomPage(page, new Session((await glance(typedCode)).code, isScreen));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    page.className = "home";
    const home = link("", { class: "button brass" }, say("home"));
    fill(
      page,
      h("main", "lost", h("h1", "wordmark", say("boxnight")), h("p", {}, error.message), home),
    );
    if (error.status !== 404) setTimeout(() => enterRoom(page, typedCode, isScreen), 3000);
  }
}

class RoomPage {
  #title = h("h1");
  #tools = h("div", "tools");
  #stage = h("main", { class: "stage", tabindex: -1 }, waiting);
  /** @type {Screen | null} */
  #screen = null;
  #showing = "";
  #round = 0;
  #awaited = false;
  #gamesBefore = -1;
  /** @type {Record<string, GameModule | null>} */
  #games = {};

  /** @param {HTMLElement} page @param {Session} session */
  constructor(page, session) {
    this.page = page;
    this.session = session;
    this.corner = session.isScreen ? cornerCode(session) : null;
    document.documentElement.classList.toggle("big-screen", session.isScreen);
    const home = link("", { class: "round", "aria-label": say("home") }, icon("home"));
    const bar = h("header", "bar", home, this.#title, this.corner, this.#tools);
    fill(page, bar, notices(session), this.#stage);
    session.watch(() => this.#draw());
    session.onShow = (seat, show) => this.#screen?.show?.(seat, show);
    addEventListener("click", () => session.redraw());
    addEventListener("keydown", (event) => {
      const busy =
        document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement;
      if (!busy && !event.ctrlKey && !event.metaKey && !event.altKey) this.#screen?.key?.(event);
    });
    stayAwake();
  }

  #draw() {
    const { session } = this;
    const { room, summary } = session.view;
    const title = say(GAMES[room.game].title);
    this.#callForMove(`${title} · ${session.code}`);
    this.#keepEarlierGames();
    if (this.corner) this.corner.hidden = !summary;
    this.#drawTools();
    const game = this.#load(room.game);
    if (summary && !game) return;
    if (summary?.game_over) {
      keepRecord(session);
      // Whoever arrives after the end has no last round to look at.
      if (!this.#showing) session.finished = room.games;
    } else {
      session.finished = 0; // the host may have opened the game again
    }
    const over = summary?.game_over && session.finished === room.games;
    const kind = !summary ? "lobby" : over ? "podium" : "game";
    write(this.#title, kind === "game" ? say("round", { n: summary.round }) : title);
    const showing = `${kind} ${room.games} ${session.rewinds} ${over ? summary.winner : ""}`;
    const isNew = showing !== this.#showing;
    if (!isNew && summary && summary.round !== this.#round && session.hands.length) giveWay();
    this.#round = summary?.round ?? 0;
    if (isNew) {
      if (this.#showing) closeSheets();
      withdrawOffer();
      this.#screen?.close?.();
      this.#screen =
        !summary || !game ? lobby(session) : over ? podium(session, game) : game.screen(session);
      this.#showing = showing;
      this.page.className = kind === "game" ? "at-table" : "around-table";
      fill(this.#stage, this.#screen.el);
      scrollTo(0, 0);
    }
    this.#screen?.draw();
    keepFocus(this.#stage, isNew);
  }

  /** A tab behind another can be noticed only by its title, and by sound. @param {string} title */
  #callForMove(title) {
    const { view, hands } = this.session;
    const seats = hands.map((line) => Number(line.view.seat));
    const awaited = seats.some((seat) => seat in view.room.waited && !botPlays(view, seat));
    if (awaited && !this.#awaited && document.hidden) sounds.turn();
    this.#awaited = awaited;
    const el = document.querySelector("title");
    if (el) write(el, awaited ? say("yourMoveTitle", { title }) : title);
  }

  #keepEarlierGames() {
    const { code, view, own } = this.session;
    const before = view.room.games - (view.summary ? 1 : 0);
    if (before === this.#gamesBefore || !own.length) return;
    this.#gamesBefore = before;
    if (visitTo(code).nextGame) keepMissedGames(code, before).catch(() => {});
    else noteVisit(code, { nextGame: before + 1 });
  }

  /** Null until it has come. The lobby asks too, so that the start is not kept waiting.
   * @param {string} name */
  #load(name) {
    if (!(name in this.#games)) {
      this.#games[name] = null;
      loaded(GAMES[name].load()).then((game) => {
        this.#games[name] = game;
        this.session.redraw();
      });
    }
    return this.#games[name];
  }

  #drawTools() {
    const { session } = this;
    const silent = session.isScreen && !soundIsUnlocked();
    const muted = recall("muted");
    const hasMenu = session.own.length > 0;
    refill(this.#tools, [silent, muted, hasMenu], () => {
      /** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {() => void} act */
      const tool = (picture, label, act) =>
        button(icon(picture), act, { class: "round", "aria-label": label });
      const mute = tool(muted ? "muted" : "sound", say("mute"), () => remember("muted", !muted));
      set(mute, { "aria-pressed": muted });
      const unmute = () => remember("muted", false);
      return [
        silent ? button([icon("muted"), say("tapForSound")], unmute, "button brass") : mute,
        tool("help", say("howToPlay"), () => openHelp(session.view)),
        hasMenu &&
          tool("menu", say("menu"), () => openMenu(session, this.#games[session.view.room.game])),
      ];
    });
  }
}
