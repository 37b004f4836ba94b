// What is on show, and how one gets from there to another paper, table or number.

import { addForm } from "./adding.js";
import { byId, get } from "./common.js";
import { fillFields } from "./fields.js";
import { drawAsRead, drawComparisons, drawHeadline, drawList, drawMade, drawMeaning, drawNumber, drawUnits } from "./panels.js";
import { fetchPaper, inTurn } from "./saving.js";
import { loadPage, showPage } from "./viewer.js";

const TALLEST = 280; // points
const PAUSE = 400; // milliseconds
const CRITERIA = {
  comparison: "It is right if the two marked scores are read as printed, and are the authors’ best and their best rival’s, under the same conditions.",
  pvalue: "It is right if the paper prints this p-value, with this sign, as the result of a test.",
};

export const state = {
  found: { papers: [], total: 0, reviewed: [], sample: [] },
  entry: null, // the row of the list
  paper: null, // as the server last gave it
  unit: null, // the id of a table, or of the paper's p-values
  anchor: null, // a score of the contest on show
  id: null, // the chosen number
  through: null, // the other end of a range of systems
  page: 1,
  whole: false,
  addition: null,
};
export const deeds = {}; // what the panels' fields and buttons do, which review.js fills in

export const table = () => state.paper?.tables.find(({ id }) => id === state.unit);
export const numbers = () => (state.paper?.items ?? []).filter((item) => (table() ? item.record === "score" && item.table === state.unit : item.record === "pvalue"));
export const itemOf = (id) => state.paper?.items.find((item) => item.id === id);
export const contest = () => state.paper?.contests.find(({ name }) => name === itemOf(state.anchor)?.contest);
export const drawn = () => state.found.sample.find(({ record_id }) => record_id === state.entry?.key);
export const lineOf = (item) => (table().axis === "columns" ? item.column : item.row);
export const range = () => [state.id, state.through ?? state.id].map(itemOf).sort((a, b) => lineOf(a) - lineOf(b));
export const hasSystem = () => Boolean(table()?.axis && itemOf(state.id)?.contest);
const isMarking = () => byId("mode").value === "results" && !byId("search").value.trim();

export function listed() {
  const { papers, reviewed, sample } = state.found;
  if (!isMarking()) return papers.map((row) => ({ ...row, key: row.paper, mark: reviewed.includes(row.paper) ? "reviewed" : null }));
  return sample.map(({ paper_id: paper, record, record_id: key, shown: label, mark }) => (
    { key, paper, label, mark, ...(record === "pvalue" ? { number: key } : { anchor: key.slice(0, key.lastIndexOf("~")) }) }
  ));
}

export async function fetchList() {
  state.found = await get("/papers", { show: byId("mode").value, words: byId("search").value });
  byId("folder").textContent = state.found.folder;
}

export function take(answer) {
  if (!answer.paper) return;
  if (answer.paper === state.entry?.paper) state.paper = answer;
  if (!state.found.papers.some(({ paper }) => paper === answer.paper)) return;
  state.found.reviewed = [...state.found.reviewed.filter((paper) => paper !== answer.paper), ...(answer.settled ? [answer.paper] : [])];
}

function classifier() {
  const { key, paper, anchor } = state.entry ?? {};
  const cells = drawn()?.record === "comparison" ? [anchor, `${paper}:${key.slice(anchor.length + 1)}`] : (contest()?.cells ?? []);
  const members = new Set(contest()?.members);
  const ends = hasSystem() && state.through && range().map(lineOf);
  return (item) => [
    item.status ?? "undecided",
    ["own", "rival"][cells.indexOf(item.id)],
    item.record === "score" && ({ proposed: "proposed", baseline: "" }[item.fields.role] ?? "aside"),
    members.has(item.id) && "member",
    ends && item.table === state.unit && ends[0] <= lineOf(item) && lineOf(item) <= ends[1] && "ranged",
    item.id === state.id && "chosen",
  ].filter(Boolean).join(" ");
}

function drawProgress(rows) {
  const [done, total] = isMarking() ? [rows.filter(({ mark }) => mark).length, rows.length] : [state.found.reviewed.length, state.found.total];
  const cut = rows.length < total ? `; the first ${rows.length} are listed` : "";
  byId("tally").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${isMarking() ? "marked" : "reviewed"}${cut}`;
  Object.assign(byId("progress"), { max: total || 1, value: done });
}

function hintOnSystems() {
  if (!table()?.axis) return "This table is taken to hold no results. If it has some, choose its axis under “Its systems are”.";
  if (!hasSystem()) return "The authors’ own systems are in blue. To change a role, click one of the system’s numbers.";
  return state.through ? "Mark these systems:" : "Mark this system, or shift-click another for a range:";
}

export function draw() {
  const [rows, one, { paper }] = [listed(), drawn(), state];
  const save = (id, name, value, sure) => deeds.save(paper.paper, id, { [name]: value }, sure);
  drawList(rows, state.entry?.key, open);
  drawProgress(rows);
  byId("marking").hidden = !one;
  for (const mark of ["right", "wrong"]) byId(mark).ariaPressed = one?.mark === mark;
  byId("drawn").textContent = one?.shown ?? "";
  byId("criterion").textContent = CRITERIA[one?.record] ?? "";
  const reason = (state.entry?.id === state.unit && state.entry?.reason) || "";
  byId("reason").textContent = reason && paper?.made.length ? `When this review began: ${reason}` : reason;
  byId("title").textContent = paper?.title ?? "";
  byId("lines").hidden = !table()?.anchor;
  byId("range").textContent = hintOnSystems();
  for (const button of byId("lines").querySelectorAll("button")) button.disabled = !hasSystem();
  addForm.hidden = !state.addition;
  drawUnits(paper, state.unit, showUnit);
  drawAsRead(table(), numbers(), classifier(), choose);
  drawHeadline(one ? null : paper, contest(), save, (id, name, value) => deeds.save(paper.paper, id, { [name]: value, scope: "table" }));
  drawNumber(state.addition ? null : itemOf(state.id), save);
  drawMeaning(table(), save);
  drawAnswers();
  drawMade([...(paper?.made ?? [])].reverse(), deeds.withdraw);
  fill();
  drawPage();
}

// The answers are slow to work out, so they follow once the reader stays on the paper.
function drawAnswers() {
  const { paper } = state;
  drawComparisons(table(), paper?.answers ?? {}, () => deeds.save(paper.paper, table().anchor, { design: "contest" }));
  if (!table()?.comparisons.length || paper.answers) return;
  paper.answers = {};
  setTimeout(async () => {
    if (state.paper !== paper) return;
    paper.answers = await get("/answers", { paper: paper.paper }).catch(() => ({}));
    if (state.paper === paper) drawAnswers();
  }, PAUSE);
}

export const fill = () => fillFields((id, name) => {
  const ofTable = { design: table()?.design, systems: table()?.axis, role: table()?.systems.find((system) => system.id === id)?.role };
  return ofTable[name] ?? itemOf(id)?.fields[name] ?? "";
});

export function drawPage() {
  const { addition, paper, page } = state;
  byId("sheet").hidden = byId("paging").hidden = !paper?.pages;
  if (!paper?.pages) return;
  const classOf = classifier();
  const marks = paper.items.filter((item) => item.page === page).map((item) => ({ box: item.box, className: classOf(item), onclick: (event) => addition || choose(item.id, event.shiftKey) }));
  for (const box of addition?.candidates ?? []) marks.push({ box, className: `candidate ${box === addition.box ? "chosen" : ""}`, onclick: () => pointAt(box) });
  byId("page").classList.toggle("adding", Boolean(addition));
  byId("places").textContent = addition?.describe() ?? "";
  byId("page-number").textContent = `Page ${page} of ${paper.pages}`;
  const place = itemOf(state.id) ?? itemOf(contest()?.cells[0] ?? state.anchor) ?? numbers()[0] ?? table();
  const around = !state.whole && place?.page === page ? surroundings(place) : null;
  showPage(paper.paper, page, addition ? addition.closeUp : around, marks);
}

// A number's table, or of a very tall one the part in which the number stands, so that it can be read.
function surroundings({ around, box }) {
  if (!around || !box) return around ?? box;
  const [x0, top, x1, bottom] = around;
  // It moves in whole steps, so that a click on a neighbour seldom shifts the page.
  const start = Math.max(top, Math.min(top + Math.floor((box[1] - top) / TALLEST) * TALLEST, bottom - TALLEST));
  return [x0, start, x1, Math.min(start + TALLEST, bottom)];
}

export function pointAt(box) {
  state.addition.pointAt(box);
  drawPage();
}

export const focusList = () => byId("list").focus({ preventScroll: true });

export function open(entry) {
  focusList();
  return show(entry);
}

// An entry may name the `number`, the contest's `anchor` or the unit (`id`) to begin at. Else it is the likeliest headline.
export function show(entry) {
  Object.assign(state, { entry, paper: null, unit: null, anchor: null, id: null, through: null, addition: null });
  draw();
  if (!entry) return;
  history.replaceState(null, "", `#${new URLSearchParams({ paper: entry.paper, show: byId("mode").value })}`);
  return inTurn(async () => {
    if (state.entry !== entry) return;
    take(await fetchPaper(entry.paper));
    if (state.entry !== entry) return;
    const { contests, tables } = state.paper;
    if (itemOf(entry.number)) choose(entry.number);
    else if (itemOf(entry.anchor)) showContest(entry.anchor);
    else if (entry.id) showUnit(entry.id);
    else if (contests[0]?.is_proposal) showContest(contests[0].id);
    else goTo({ unit: (tables.find(({ axis }) => axis) ?? tables[0])?.id ?? `${entry.paper}:p-values` });
    document.querySelector("aside").scrollTop = 0;
    readAhead(entry);
  });
}

// The server keeps what it has worked out, so the next paper then opens at once.
async function readAhead(entry) {
  const rows = listed();
  const next = rows[rows.findIndex(({ key }) => key === entry.key) + 1]?.paper;
  try {
    await loadPage(entry.paper, state.page);
    if (!next || state.entry !== entry) return;
    const { contests, items, pages } = await get("/paper", { paper: next });
    if (pages) await loadPage(next, items.find(({ id }) => id === contests[0]?.id)?.page ?? 1);
  } catch {} // a fault is reported when that paper is opened
}

function goTo(place) {
  Object.assign(state, { anchor: null, id: null, through: null, addition: null }, place);
  state.page = (itemOf(state.id ?? contest()?.cells[0] ?? state.anchor) ?? table())?.page ?? 1;
  draw();
  const marked = byId("as-read").querySelector(".chosen") ?? byId("as-read").querySelector(".own");
  if (marked) bringIntoView(marked, byId("as-read"));
}

// Scrolls only the box, and never the window.
function bringIntoView(part, box) {
  const [inner, outer] = [part.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top + 50 || inner.bottom > outer.bottom) box.scrollTop += inner.bottom - outer.bottom + outer.height / 4;
  if (inner.left < outer.left + outer.width / 3 || inner.right > outer.right) box.scrollLeft += inner.right - outer.right + outer.width / 5;
}

export const showContest = (anchor) => goTo({ unit: itemOf(anchor).table, anchor });

export function showUnit(unit) {
  const pvalue = unit.endsWith(":p-values") && state.paper.items.find(({ record }) => record === "pvalue");
  goTo({ unit, anchor: state.paper.contests.find((one) => one.table === unit && one.is_proposal)?.id, id: pvalue?.id });
}

export function choose(id, isRange = false) {
  const item = itemOf(id);
  if (!item) return;
  focusList();
  if (isRange && hasSystem() && item.contest && item.table === state.unit) return goTo({ anchor: state.anchor, id: state.id, through: id });
  goTo(item.record === "score" ? { unit: item.table, anchor: id, id } : { unit: `${item.paper}:p-values`, id });
}
