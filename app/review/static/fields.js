// Fields that save themselves. What was typed stays, even out of sight, until the server has taken it.

import { byId, element } from "./common.js";

export const drafts = new Map(); // by "record id|field": { typed, label, commit, isSent, error }
const CHOICES = {
  design: { "": "unsure", contest: "own system against rivals", ablation: "only own variants", evaluation: "no proposed system", other: "no comparison" },
  role: { "": "unknown", proposed: "the authors’ own", baseline: "a rival", other: "neither", varies: "differs by column" },
  systems: { "": "none: it holds no results", rows: "in its rows", columns: "in its columns" },
  better: { "": "unknown", higher: "higher", lower: "lower" },
  domain: { "": "–", in: "in", out: "out" },
  score: { result: "result", statistic: "statistic", hyperparameter: "hyperparameter", difference: "difference", cost: "cost" },
  pvalue: { result: "result", threshold: "threshold" },
};

// `save(id, name, value, isSure)` resolves to the error that kept the value out, or to null.
export function field(id, name, label, save, choices = CHOICES[name]) {
  const key = `${id}|${name}`;
  const input = choices ? element("select", {}, ...Object.entries(choices).map(([value, text]) => new Option(text, value))) : element("input");
  Object.assign(input, { name, ariaLabel: label }).dataset.record = id;
  for (const option of input.options ?? []) option.disabled = option.value === "varies" || (!option.value && ["design", "systems"].includes(name));

  async function commit(isSure = false) {
    const draft = drafts.get(key);
    if (!draft || draft.isSent) return;
    draft.isSent = true;
    draft.error = await save(id, name, draft.typed, isSure);
    draft.isSent = false;
    if (!draft.error && drafts.get(key) === draft) drafts.delete(key);
    settle();
  }

  // Typing the saved value again is no change, unless another value is on its way.
  let isOnItsWay = false;
  input.addEventListener("input", () => {
    isOnItsWay = drafts.has(key) && (isOnItsWay || drafts.get(key).isSent);
    input.value === input.dataset.saved && !isOnItsWay ? drafts.delete(key) : drafts.set(key, { typed: input.value, label, commit });
  });
  // An input fires no change event for a value that is typed a second time.
  input.addEventListener(choices ? "change" : "blur", () => drafts.get(key)?.error || commit());
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit();
    if (event.key === "Escape" && !drafts.get(key)?.isSent) discard(key);
  });
  return input;
}

const settle = () => dispatchEvent(new Event("settled"));

function discard(key) {
  drafts.delete(key);
  settle();
}

// What was refused stays in view, wherever its field is, until it is saved or discarded.
function drawUnsaved() {
  const refused = [...drafts].filter(([, { error }]) => error);
  byId("unsaved").replaceChildren(...refused.map(([key, { typed, label, commit, error }]) => element(
    "li",
    {},
    element("span", {}, `Not saved: ${label}, “${typed}”. ${error.message}`),
    element("button", { onclick: () => commit(error.isDoubt) }, error.isDoubt ? "It is meant: save it" : "Save it now"),
    element("button", { onclick: () => discard(key) }, "Discard"),
  )));
}

export const kindField = (item, save) => field(item.id, "kind", "Kind", save, CHOICES[item.record]);

// Brings the fields up to date in place, so that neither the focus nor a draft is disturbed.
export function fillFields(savedValue) {
  for (const input of document.querySelectorAll("[data-record]")) {
    const draft = drafts.get(`${input.dataset.record}|${input.name}`);
    input.dataset.saved = savedValue(input.dataset.record, input.name);
    const value = draft?.typed ?? input.dataset.saved;
    if (input.value !== value) input.value = value;
    input.ariaInvalid = draft?.error ? "true" : null;
  }
}

addEventListener("settled", drawUnsaved);
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());
