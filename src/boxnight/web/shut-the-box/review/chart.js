// The review's charts. Each cause has a colour, a dash and a name.

import { h, svg } from "../../kit/dom.js";
import { number, percent, say } from "../../kit/say.js";

/** @typedef {"luck" | "rivals" | "choices"} Cause */

/** @type {Cause[]} */
export const CAUSES = ["luck", "rivals", "choices"];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 312, 10, 120];

/** @param {number} steps @param {number} low @param {number} high
 * @param {(value: number) => string} label @param {string} title */
function frame(steps, low, high, label, title) {
  const x = (/** @type {number} */ step) => LEFT + ((RIGHT - LEFT) * step) / Math.max(1, steps);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const rules = [low, (low + high) / 2, high].flatMap((value) => [
    svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, label(value)),
  ]);
  const el = svg(
    "svg",
    { class: "chart", viewBox: "0 0 320 140", role: "img", "aria-label": title },
    rules,
  );
  const tick = (/** @type {number} */ step, /** @type {string | number} */ text) =>
    svg("text", { x: x(step), y: BOTTOM + 16, "text-anchor": "middle" }, text);
  return { el, x, y, tick };
}

/** @param {number} start
 * @param {{ cause: Cause, roll: number, change: number, chance: number }[]} steps */
export function chanceChart(start, steps) {
  const top = Math.min(
    1,
    Math.ceil(10 * Math.max(start, ...steps.map((step) => step.chance))) / 10 || 1,
  );
  const { el, x, y, tick } = frame(steps.length, 0, top, percent, say("stb.chanceChart"));
  for (const [index, { cause, roll, change, chance }] of steps.entries()) {
    const ends = { x1: x(index), y1: y(chance - change), x2: x(index + 1), y2: y(chance) };
    el.append(svg("line", { class: `trace ${cause}`, ...ends }));
    if (cause === "luck") el.append(tick(index + 0.5, roll));
  }
  el.append(
    svg("text", { x: LEFT - 6, y: BOTTOM + 16, "text-anchor": "end" }, say("stb.rollAxis")),
  );
  return el;
}

/** @param {(Record<string, number>)[]} totals @param {string[]} causes */
export function totalsChart(totals, causes) {
  const values = totals.flatMap((each) => causes.map((cause) => Math.abs(each[cause])));
  const reach = Math.ceil(2 * Math.max(0.5, ...values)) / 2;
  const { el, x, y, tick } = frame(totals.length, -reach, reach, number, say("stb.totalsChart"));
  for (const cause of causes) {
    const points = [0, ...totals.map((each) => each[cause])].map((n, i) => `${x(i)},${y(n)}`);
    el.append(svg("polyline", { class: `trace ${cause}`, points: points.join(" ") }));
  }
  const every = Math.ceil(totals.length / 10);
  for (const [index, { round }] of totals.entries())
    if (index % every === 0) el.append(tick(index + 1, round));
  el.append(
    svg("text", { x: LEFT - 2, y: BOTTOM + 16, "text-anchor": "end" }, say("stb.roundAxis")),
  );
  return el;
}

/** The chart's key, with what each cause came to.
 * @param {Record<string, number>} sums @param {(value: number) => string} label */
export function bars(sums, label) {
  const longest = Math.max(0.01, ...Object.values(sums).map(Math.abs));
  const row = (/** @type {Cause} */ cause) =>
    h(
      "li",
      cause,
      svg(
        "svg",
        { viewBox: "0 0 28 8", "aria-hidden": true },
        svg("line", { class: `trace ${cause}`, x1: 2, x2: 26, y1: 4, y2: 4 }),
      ),
      say(`stb.cause.${cause}`),
      h("span", "beam", h("i", { vars: { share: sums[cause] / longest } })),
      h("b", {}, label(sums[cause])),
    );
  return h("ul", "bars", CAUSES.filter((cause) => cause in sums).map(row));
}
