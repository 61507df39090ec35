// What has been said in this round: the conversation, and a tidy list of what we know.

import { fitted } from "../kit/device/fit.js";
import { button, h, refill, set } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf, nameTag } from "../kit/people.js";
import { say } from "../kit/say.js";
import { confirmThen } from "../kit/sheet.js";

/** A reading that only adds a capital or a question mark is no news. @param {string} text */
const bare = (text) => text.toLowerCase().replace(/\?+$/, "");

/** @import { Table } from "../types.js" */
/** @import { Exchange, View } from "./types.js" */
/** @typedef {{ number: number, value: "yes" | "usually" | "sometimes" | "rarely" | "no", differs: boolean }} Recalled */

/** @param {Exchange} exchange */
export function wordsOf({ kind, text, struck, reply }) {
  if (struck) return say("box.struck");
  if (kind === "shake") return say("box.mayIShake");
  if (kind === "hint") return text ?? say(reply === "yes" ? "box.hintedAloud" : "box.mayIHaveHint");
  return text ?? say(kind === "ask" ? "box.askedAloud" : "box.guessedAloud");
}

/** The reply in a word, which is also its style. @param {Exchange} exchange
 * @returns {"yes" | "no" | "void" | "sometimes" | "close" | "hinted"} */
export function stampOf({ kind, reply, sometimes, close }) {
  if (kind === "hint" && reply === "yes") return "hinted";
  return sometimes ? "sometimes" : close ? "close" : (reply ?? "void");
}

/** Why a question or a guess was set aside, if the Keeper said. @param {Exchange} exchange */
export function reasonFor({ kind, why, sometimes }) {
  return why && !sometimes && kind !== "hint" ? say(`box.why.${why}`) : "";
}

export class Talk {
  #said = h("ol", { class: "said", tabindex: 0, "aria-label": say("box.questions") });
  #known = fitted(h("div", { class: "known", role: "group", "aria-label": say("box.known") }));
  #tabs = h("div", "tabs");
  el = h(
    "section",
    { class: "talk paper", "data-tab": "said" },
    this.#tabs,
    this.#said,
    this.#known,
  );
  /** The catalogue's own answers, once the box is open. @type {Recalled[]} */
  recalled = [];
  /** Sent from here, and not yet back from the server. @type {Exchange | null} */
  pending = null;
  #latest = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    // The newest line stays in sight when the keyboard or the dock takes room from the list.
    new ResizeObserver(() => this.#scrollDown()).observe(this.#said);
  }

  /** @param {View} view */
  draw(view) {
    const tab = this.el.dataset.tab;
    refill(this.#tabs, tab, () => [
      this.#tab("said", say("box.questions")),
      this.#tab("known", say("box.known")),
    ]);
    const all = [...view.play.exchanges];
    if (this.pending && this.pending.number > (all.at(-1)?.number ?? 0)) all.push(this.pending);
    // Lines persist, so that only a new or changed one is drawn and animated.
    while (this.#said.children.length > all.length) this.#said.lastElementChild?.remove();
    for (const [index, exchange] of all.entries()) {
      const line = this.#said.children[index] ?? this.#said.appendChild(h("li"));
      const recalled = this.recalled.find(
        ({ number }) => number === exchange.number && exchange.kind !== "hint",
      );
      const facts = [
        exchange,
        recalled,
        view.room.people[speakerOf(view.play, exchange)],
        Boolean(this.table.hostLine),
      ];
      line.toggleAttribute("data-waits", !exchange.reply);
      refill(line, facts, () => this.#line(view, exchange, recalled));
    }
    set(this.el, { "data-many": all.length > 24 });
    set(this.#said, { "data-empty": all.length ? null : say("box.noQuestions") });
    refill(this.#known, view.play.exchanges, () => known(view.play.exchanges));
    const latest = JSON.stringify([all.at(-1), this.recalled.length]);
    if (latest !== this.#latest) this.#scrollDown();
    this.#latest = latest;
  }

  #scrollDown() {
    this.#said.scrollTop = this.#said.scrollHeight;
  }

  /** @param {string} name @param {string} label */
  #tab(name, label) {
    const pick = () => {
      this.el.dataset.tab = name;
      this.table.redraw();
    };
    return button(label, pick, { class: "tab", "aria-pressed": this.el.dataset.tab === name });
  }

  /** @param {View} view @param {Exchange} exchange @param {Recalled} [recalled] */
  #line({ room, play }, exchange, recalled) {
    const { kind, reply, understood_as: understood, caption, number, text } = exchange;
    const [seat, stamp, reason] = [
      speakerOf(play, exchange),
      stampOf(exchange),
      reasonFor(exchange),
    ];
    const host = this.table.hostLine;
    const strike = () => {
      const { stage } = this.table.view.room;
      confirmThen(say("box.strike"), wordsOf(exchange), say("box.strike"), () =>
        host?.rule({ do: "strike", number }, stage),
      );
    };
    const mayStrike =
      host &&
      text &&
      !room.people[seat].bot &&
      !this.table.hands.some(({ view }) => view.seat === seat);
    const rereads = understood && bare(understood) !== bare(text ?? "");
    const differs = recalled?.differs && !room.people[play.keeper].bot;
    return [
      h(
        "div",
        "words",
        h(
          "small",
          "asker",
          nameTag(room, seat),
          kind === "guess" && h("em", {}, say("box.guesses")),
          stamp === "hinted" && h("em", {}, say("box.gaveHint")),
          mayStrike &&
            button(say("box.hideLine"), strike, {
              class: "link",
              "aria-label": say("box.strikeOf", { name: nameOf(room, seat) }),
            }),
        ),
        h("p", { dir: "auto", "data-typed": Boolean(text) }, wordsOf(exchange)),
        rereads && h("small", "aside", say("box.understood", { text: understood })),
        reason && h("small", "aside", reason),
        exchange.opinion && h("small", "aside", say("box.opinion")),
        caption && h("p", "caption", icon("sound"), caption),
        exchange.card_won && h("small", "aside", say("box.cardWon")),
        exchange.taken_back && h("small", "aside", say("box.takenBack")),
        differs &&
          h(
            "small",
            "aside differs",
            say("box.differs", { value: say(`box.value.${recalled.value}`) }),
          ),
        !differs &&
          (recalled?.value === "usually" || recalled?.value === "rarely") &&
          h("small", "aside", say(`box.value.${recalled.value}`)),
      ),
      reply
        ? h("b", `stamp ${stamp}`, say(`box.${stamp}`))
        : h("span", { class: "stamp waits", role: "img", "aria-label": say("box.waits") }, "…"),
    ];
  }
}

/** A hint's words are the Keeper's. @param {View["play"]} play @param {Exchange} exchange */
function speakerOf(play, exchange) {
  return stampOf(exchange) === "hinted" ? play.keeper : exchange.seat;
}

/** @param {Exchange[]} exchanges */
function known(exchanges) {
  const texts = (/** @type {string} */ kind, /** @type {string} */ stamp) =>
    exchanges
      .filter((e) => e.kind === kind && stampOf(e) === stamp && e.text)
      .map((e) => {
        const text = (kind === "ask" && e.understood_as) || String(e.text);
        return e.opinion ? say("box.asOpinion", { text }) : text;
      });
  const groups = /** @type {const} */ ([
    ["yes", "box.yes", texts("ask", "yes")],
    ["no", "box.no", texts("ask", "no")],
    ["sometimes", "box.sometimes", [...new Set(texts("ask", "sometimes"))]],
    ["hinted", "box.hintsGiven", texts("hint", "hinted")],
    ["close", "box.close", texts("guess", "close")],
    ["void", "box.wrongGuesses", texts("guess", "no")],
    ["void", "box.heard", [...new Set(exchanges.map((e) => e.caption).filter(Boolean))]],
  ]);
  const shown = groups.filter(([, , items]) => items.length);
  if (!shown.length) return h("p", "nothing", say("box.nothingKnown"));
  return shown.map(([style, title, items]) =>
    h(
      "div",
      {},
      h("h2", `stamp ${style}`, say(title)),
      h(
        "ul",
        {},
        items.map((text) => h("li", { dir: "auto" }, text)),
      ),
    ),
  );
}
