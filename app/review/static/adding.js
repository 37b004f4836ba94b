// Adding a missed number: type it, and the page shows where it is printed.

import { byId, count } from "./common.js";

export const addForm = byId("add");
const field = addForm.elements.value;
const DIGITS = /\d*[.,]?\d+/;

export class Addition {
  #printed = [];
  #extracted = [];
  #index = 0;
  #dragged = null;

  offer(printed, extracted) {
    this.#printed = printed;
    this.#extracted = extracted;
  }

  get record() {
    return /^\s*[p<>≤≥]/i.test(field.value) ? "pvalue" : "score";
  }

  // The printed numbers that are not yet extracted. A p-value may have been taken for a score.
  get unclaimed() {
    const taken = this.#extracted.filter((item) => this.record === "score" || item.record === "pvalue");
    return this.#printed.filter((number) => !taken.some((item) => accountsFor(item, number)));
  }

  get candidates() {
    const typed = typedDigits();
    const exact = this.unclaimed.filter(({ text }) => bare(text) === typed);
    const found = exact.length ? exact : this.unclaimed.filter(({ text }) => bare(text).startsWith(typed));
    return this.#dragged ? [this.#dragged] : found.map(({ box }) => box);
  }

  get box() {
    const boxes = this.unclaimed.filter(({ text }) => bare(text) === typedDigits()).map(({ box }) => box);
    return this.#dragged ?? boxes.at(this.#index % boxes.length);
  }

  // The box to zoom in on: the chosen place, once the whole number is typed.
  get closeUp() {
    const chosen = this.#printed.find(({ box }) => box === this.box);
    return chosen && bare(chosen.text) === typedDigits() ? chosen.box : null;
  }

  get request() {
    return { box: this.box, record: this.record, form: { value: field.value } };
  }

  step(by) {
    this.#index += by;
  }

  pointAt(box) {
    this.#dragged = box;
    const printed = this.unclaimed.find((number) => number.box === box);
    if (printed && !DIGITS.test(field.value)) field.value += printed.text;
    field.focus();
  }

  describe() {
    const found = this.candidates.length;
    if (this.#dragged) return "It will be added at the highlighted place.";
    if (!DIGITS.test(field.value)) return "Dashed boxes are the numbers that were not extracted.";
    if (!found) return "No such number is left on this page. Drag a box around it.";
    if (!this.box) return "The dashed numbers begin like that. Type the rest.";
    return `It is printed in ${count(found, "place")}.${found > 1 ? " Choose one with ↑ and ↓." : ""}`;
  }
}

const bare = (text) => text.replaceAll(",", ".").replace(/^0(?=\.)/, "");
const typedDigits = () => bare(field.value.match(DIGITS)?.[0] ?? "");

// The box of a p-value that breaks across lines holds other numbers too.
function accountsFor(item, { text, box }) {
  return holdsMiddle(item.box, box) && (item.record === "score" || bare(item.text).includes(bare(text)));
}

function holdsMiddle([x0, top, x1, bottom], inner) {
  const [x, y] = [(inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2];
  return x0 <= x && x <= x1 && top <= y && y <= bottom;
}
