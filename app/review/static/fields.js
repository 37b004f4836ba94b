// Fields that save themselves. What was typed stays, even out of sight, until the server has taken it.

import { element } from "./common.js";

export const drafts = new Map(); // by "record id|field"
const CHOICES = {
  design: { "": "unsure", contest: "own system against rivals", ablation: "only own variants", evaluation: "no proposed system", other: "no comparison" },
  role: { "": "unknown", proposed: "the authors’ own", baseline: "baseline", other: "neither" },
  better: { "": "unknown", higher: "higher", lower: "lower" },
  domain: { "": "–", in: "in", out: "out" },
  score: { result: "result", statistic: "statistic", hyperparameter: "hyperparameter", difference: "difference", cost: "cost" },
  pvalue: { result: "result", threshold: "threshold" },
};

// `save(id, name, value)` resolves to whether the value was taken.
export function field(id, name, label, save, choices = CHOICES[name]) {
  const key = `${id}|${name}`;
  const input = choices ? element("select", {}, ...Object.entries(choices).map(([value, text]) => new Option(text, value))) : element("input");
  let sent = null;
  Object.assign(input, { name, ariaLabel: label }).dataset.record = id;
  if (name === "design") input.options[0].disabled = true;

  async function commit() {
    const typed = drafts.get(key);
    if (typed === undefined || typed === sent) return;
    sent = typed;
    const isTaken = await save(id, name, typed);
    sent = null;
    if (isTaken && drafts.get(key) === typed) drafts.delete(key);
    input.dispatchEvent(new Event("settled", { bubbles: true }));
  }

  input.addEventListener("input", () => (input.value === input.dataset.saved && sent === null ? drafts.delete(key) : drafts.set(key, input.value)));
  input.addEventListener("change", commit);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit();
    if (event.key !== "Escape") return;
    drafts.delete(key);
    input.value = input.dataset.saved;
    input.ariaInvalid = null;
  });
  return input;
}

export const kindField = (item, save) => field(item.id, "kind", "Kind", save, CHOICES[item.record]);

// Brings the fields up to date in place, so that neither the focus nor a draft is disturbed.
export function fillFields(savedValue) {
  for (const input of document.querySelectorAll("[data-record]")) {
    const draft = drafts.get(`${input.dataset.record}|${input.name}`);
    input.dataset.saved = savedValue(input.dataset.record, input.name);
    const value = draft ?? input.dataset.saved;
    if (input.value !== value) input.value = value;
    input.ariaInvalid = draft === undefined ? null : "true";
  }
}

addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());
