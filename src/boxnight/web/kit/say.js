// Makes sentences from the table of words.

import { LANGUAGE, WORDS } from "../words.js";

/** @import { Word } from "../words.js" */

const plurals = new Intl.PluralRules(LANGUAGE);
const ordinals = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066\u2067\ufb1d-\ufdff\ufe70-\ufeff]/;

/** @param {Word} word @param {Record<string, string | number>} blanks */
export function say(word, blanks = {}) {
  /** @type {string | Record<string, string>} */
  const entry = WORDS[word];
  const form = (word === "place" ? ordinals : plurals).select(Number(blanks.n));
  const text = typeof entry === "string" ? entry : (entry[form] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, blank) => {
    const value = String(blanks[blank]);
    // Arabic must not reorder the sentence around it.
    const needsMarks = RIGHT_TO_LEFT.test(value) && splitNames(value).length === 1;
    return blank === "name" || needsMarks ? asName(value) : value;
  });
}

/** Marks a name within a sentence, between Unicode's isolates. @param {string} name */
export function asName(name) {
  return `\u2068${name.replace(/[\u2066-\u2069]/g, "")}\u2069`;
}

/** Every second part is a name. @param {string} sentence */
export function splitNames(sentence) {
  return sentence.split(/\u2068([^\u2068\u2069]*)\u2069/);
}

/** For where there can be no markup. @param {string} sentence */
export function plain(sentence) {
  return RIGHT_TO_LEFT.test(sentence) ? sentence : splitNames(sentence).join("");
}

/** @param {(string | number)[]} items @param {"conjunction" | "disjunction"} type */
export function list(items, type = "conjunction") {
  return new Intl.ListFormat(LANGUAGE, { type }).format(items.map(String));
}

/** @param {number} share @param {Intl.NumberFormatOptions} options */
export function percent(share, options = {}) {
  return share.toLocaleString(LANGUAGE, { style: "percent", maximumFractionDigits: 1, ...options });
}

/** @param {number} amount @param {Intl.NumberFormatOptions} options */
export function number(amount, options = {}) {
  return amount.toLocaleString(LANGUAGE, { maximumFractionDigits: 1, ...options });
}

/** @param {number} time */
export function day(time) {
  return new Date(time).toLocaleDateString(LANGUAGE, { day: "numeric", month: "short" });
}
