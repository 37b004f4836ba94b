// What each key and button does.

import { Addition, addForm } from "./adding.js";
import { byId, get, post, say } from "./common.js";
import { drafts } from "./fields.js";
import { decisionRows } from "./panels.js";
import { fetchPaper, inTurn, sendDecision } from "./saving.js";
import {
  choose, contest, deeds, draw, drawPage, drawn, fetchList, fill, focusList, hasSystem, itemOf, lineOf, listed, numbers,
  open, pointAt, range, show, showContest, showUnit, state, take,
} from "./view.js";
import { loadPage, onDrag, turnPage } from "./viewer.js";

let left = null; // after settling a paper and going on: the entry that was left, and the one arrived at

const beside = (list, isCurrent, by) => list[list.findIndex(isCurrent) + by];

async function refresh(paper = state.entry?.paper) {
  if (paper) take(await fetchPaper(paper));
  draw();
}

// Saves one decision, unless the paper has changed since this tab saw it.
function send(route, request, done) {
  const { paper = state.entry.paper } = request;
  left = null;
  say("Saving…");
  const show = (answer) => {
    take(answer);
    if (answer.id) choose(answer.id);
    draw();
    saved([done ?? `Withdrawn: ${answer.withdrawn}.`, ...answer.effects].join(" "));
  };
  return sendDecision(route, { ...request, paper }, show, () => refresh(paper));
}

function saved(message) {
  say(message);
  byId("rebuild").classList.add("main");
}

const save = (paper, id, form, sure) => send("/decide", { paper, id, action: "edit", form, sure }, "Saved.");

// Accepts the contest on show as the headline, or says that there is none, and goes on to the next paper.
function settle(hasOne) {
  const { entry, paper } = state;
  if (!paper || drawn()) return;
  if (hasOne && (!contest() || contest().lack)) return say(contest()?.lack ?? "Click a number of the headline comparison first.", "error");
  const typed = [...drafts].filter(([key]) => key.startsWith(`${paper.paper}:`));
  if (typed.some(([, { isSent }]) => !isSent)) return say("What you typed is not saved. Mend it, or discard it.", "error");
  const done = `${hasOne ? "Headline accepted" : "No headline"}: ${paper.title}. Press u to take it back.`;
  const saving = send("/settle", { id: hasOne ? contest().id : null, follows: true }, done);
  const rows = listed();
  const next = rows.slice(rows.findIndex(({ key }) => key === entry.key) + 1).find(({ mark }) => !mark);
  if (!next) return saving.then((error) => error || say(`${done} That was the end of the list: rebuild the report to use your decisions.`));
  open(next);
  left = { entry, next };
  saving.then((error) => error && open(entry));
}

function undo() {
  const back = left?.next === state.entry ? left.entry : null;
  if (back || state.paper) send("/withdraw", { paper: (back ?? state.entry).paper, follows: true });
  if (back) open(back);
}

function guessAgain() {
  // One guess from each table comes before a second from any.
  const proposals = (state.paper?.contests ?? []).filter((one) => one.is_proposal);
  const turnOf = (one) => proposals.filter(({ table }) => table === one.table).indexOf(one);
  const guesses = proposals.map((one) => [turnOf(one), one]).sort(([a], [b]) => a - b).map(([, one]) => one);
  if (guesses.length) showContest(guesses[(guesses.indexOf(contest()) + 1) % guesses.length].id);
}

function markSystems(role) {
  if (!hasSystem()) return say("Click a number of the system first.", "error");
  const [first, last] = range();
  save(state.paper.paper, first.id, state.through ? { role, lines: String(lineOf(last) - lineOf(first) + 1) } : { role });
}

const changeBlock = (block) => hasSystem() && save(state.paper.paper, range()[0].id, { block });

function stepTable(by) {
  const next = beside(state.paper?.tables ?? [], ({ id }) => id === state.unit, by);
  if (next) showUnit(next.id);
}

function decide(action, form = {}) {
  const item = itemOf(state.id);
  if (!item || (action !== "edit" && item.status === `${action}ed`)) return;
  const typed = [...drafts].filter(([key]) => key.startsWith(`${item.id}|`));
  if (typed.some(([, { isSent }]) => !isSent)) return say("What you typed is not saved. Mend it, or discard it.", "error");
  send("/decide", { id: item.id, action, form, follows: typed.length > 0 }, { confirm: "Confirmed.", reject: "Rejected.", edit: "Saved." }[action]);
}

const withdraw = (made) => send("/withdraw", { key: made.key });

async function listDecisions() {
  await inTurn(async () => {
    const { decisions } = await get("/decisions");
    // This list is fresh, so it is what a withdrawal from it has seen.
    const withdrawListed = (made) => send("/withdraw", { key: made.key, paper: null }).then(refresh).then(listDecisions);
    const showListed = (made) => {
      byId("decisions").close();
      open({ key: made.paper, paper: made.paper, number: made.id });
    };
    byId("decision-list").replaceChildren(...decisionRows(decisions, withdrawListed, showListed));
    if (!decisions.length) byId("decision-list").append("There are none yet.");
    if (!byId("decisions").open) byId("decisions").showModal();
    byId("decisions").querySelector("button").focus();
  });
}

// Choosing the same mark again changes nothing, so a double click is harmless.
function mark(wanted) {
  const one = drawn();
  if (!one || !state.paper || one.mark === wanted) return;
  const request = { id: one.record_id, mark: wanted, was: one.mark };
  one.mark = wanted;
  const show = () => {
    draw();
    saved(`Marked ${wanted}. Press j for the next.`);
  };
  sendDecision("/mark", request, show, () => {}).then((error) => error && fetchList().then(draw));
}

function startAdding() {
  if (!state.paper?.pages) return;
  const addition = (state.addition = Object.assign(new Addition(), { paper: state.paper.paper }));
  draw();
  addForm.elements.value.focus();
  addition.offered = inTurn(async () => {
    const onPage = state.paper.items.filter((item) => item.page === state.page);
    addition.offer((await loadPage(state.paper.paper, state.page)).numbers, onPage);
    drawPage();
  });
}

async function finishAdding(event) {
  event.preventDefault();
  const { addition, page } = state;
  await addition?.offered;
  if (!addition || addition.isSent) return;
  if (!addition.box) return say("Type the whole number as it is printed, or drag a box around it.", "error");
  addition.isSent = true;
  if (await send("/supply", { paper: addition.paper, page, ...addition.request }, "Added.")) addition.isSent = false;
  else addForm.reset();
}

function leaf(by) {
  if (!state.paper?.pages) return;
  state.page = Math.min(Math.max(state.page + by, 1), state.paper.pages);
  state.addition ? startAdding() : drawPage();
}

async function rebuild() {
  if (byId("rebuild").disabled) return;
  byId("rebuild").disabled = true;
  await inTurn(() => say("Rebuilding the report… You can go on meanwhile."));
  const reply = post("/report", {});
  await reply.catch(() => {});
  await inTurn(async () => {
    const { reports, is_current: isCurrent } = await reply;
    if (drafts.size) throw new Error("The report was rebuilt without what is not saved. Save or discard that, and rebuild.");
    if (!isCurrent) return say("The report was rebuilt, but you have decided more since it began. Rebuild it again.");
    say(`The report is up to date. Open or reload ${reports.join(" and ")}`);
    byId("rebuild").classList.remove("main");
  });
  byId("rebuild").disabled = false;
}

function step(by) {
  const next = beside(listed(), ({ key }) => key === state.entry?.key, by);
  if (next) open(next);
}

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  n: () => choose(beside(numbers(), ({ id }) => id === state.id, 1)?.id),
  p: () => choose(beside(numbers(), ({ id }) => id === state.id, -1)?.id),
  m: () => byId("meaning").querySelector("select")?.focus(),
  e: () => byId("number-fields").querySelector("input")?.select(),
  c: () => decide("confirm"),
  x: () => decide("reject"),
  b: () => itemOf(state.id)?.record === "score" && decide("edit", { baseline: "yes" }),
  a: startAdding,
  r: () => mark("right"),
  w: () => mark("wrong"),
  u: undo,
  y: () => settle(true),
  0: () => settle(false),
  g: guessAgain,
  ",": () => stepTable(-1),
  ".": () => stepTable(1),
  o: () => markSystems("proposed"),
  v: () => markSystems("baseline"),
  i: () => markSystems("other"),
  s: () => changeBlock("start"),
  J: () => changeBlock("join"),
  d: listDecisions,
  R: rebuild,
  "/": () => byId("search").select(),
  "[": () => leaf(-1),
  "]": () => leaf(1),
  z: () => {
    state.whole = !state.whole;
    drawPage();
  },
  t: turnPage,
  "?": () => byId("help").showModal(),
  Escape: () => {
    state.addition = null;
    focusList();
    draw();
  },
};
Object.assign(KEYS, { ArrowDown: KEYS.j, ArrowUp: KEYS.k });
const MAY_REPEAT = new Set(["j", "k", "n", "p", "ArrowDown", "ArrowUp", "[", "]", "g", ",", "."]);

function actionInField({ key, target }) {
  if (key === "Escape") return KEYS.Escape;
  // In a menu, a letter would choose the option that begins with it, and so save it.
  if (target.matches("select") && /^\S$/.test(key)) return MAY_REPEAT.has(key) ? KEYS[key] : () => {};
  if (key === "Enter" && target.form !== addForm) return focusList;
  const by = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!by || target.form !== addForm) return null;
  return () => {
    state.addition.step(by);
    drawPage();
  };
}

function onKey(event) {
  const { key, target } = event;
  const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && !"[]".includes(key));
  if (isShortcut || document.querySelector("dialog[open]")) return;
  const action = target.matches("input, select") ? actionInField(event) : KEYS[key];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || MAY_REPEAT.has(key)) action();
}

const firstToDo = () => listed().find(({ mark }) => !mark) ?? listed()[0];

async function start() {
  Object.assign(deeds, { save, withdraw });
  const kept = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ([...byId("mode").options].some(({ value }) => value === kept.show)) byId("mode").value = kept.show;
  await fetchList();
  byId("mode").querySelector('[value="results"]').hidden = !state.found.sample.length;
  if (!kept.show && state.found.sample.some(({ mark }) => !mark)) byId("mode").value = "results";
  addEventListener("keydown", onKey);
  addEventListener("settled", fill);
  for (const button of document.querySelectorAll("[data-key]")) {
    button.onclick = ({ detail: clicks }) => {
      focusList();
      if (clicks < 2 || MAY_REPEAT.has(button.dataset.key)) KEYS[button.dataset.key]();
    };
  }
  Object.assign(addForm, { onsubmit: finishAdding, oninput: drawPage });
  byId("mode").onchange = () => inTurn(async () => {
    byId("search").value = "";
    await fetchList();
    open(firstToDo());
  });
  byId("search").oninput = ({ target: { value } }) => inTurn(async () => {
    if (value !== byId("search").value) return;
    await fetchList();
    if (value === byId("search").value) show(listed()[0]);
  });
  onDrag(() => state.addition, pointAt);
  const again = kept.paper && (listed().find(({ paper }) => paper === kept.paper) ?? { paper: kept.paper, key: kept.paper });
  if (await open(again || firstToDo()) == null) say("Each change is saved at once. Rebuild the report when you are done.");
}

start().catch((error) => say(error.message, "error"));
