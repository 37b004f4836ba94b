// The list, the table as read, and the panels beside them.

import { byId, element } from "./common.js";
import { field, kindField } from "./fields.js";

const CONDITIONS = { dataset: "Data set", metric: "Metric", n: "Test size", runs: "Runs", better: "Better", domain: "Domain" };
const row = (tag, ...cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
// Long names tend to differ at their ends.
const shortened = (label, head, tail) => element("span", { title: label }, label.length > head + tail + 1 ? `${label.slice(0, head)}…${label.slice(-tail)}` : label);
const heading = (text) => element("h2", {}, text);

// Builds a panel's fields anew only when it is to show other records.
function rebuild(panel, shape, build) {
  const wanted = JSON.stringify(shape);
  if (panel.dataset.shape === wanted) return;
  panel.dataset.shape = wanted;
  panel.replaceChildren(...build());
}

export function drawList(listed, chosen, choose) {
  const list = byId("list");
  const rows = listed.map((unit, at) => {
    const parts = [element("b", {}, unit.label ?? (unit.title || unit.paper)), element("span", { className: unit.mark ?? "" }, unit.mark === "reviewed" ? "✓" : (unit.mark ?? "")), element("small", {}, unit.paper)];
    return element("li", { id: `row-${at}`, role: "option", ariaSelected: unit.key === chosen, onclick: () => choose(unit) }, ...parts);
  });
  list.replaceChildren(...rows);
  const selected = list.querySelector('[aria-selected="true"]');
  list.setAttribute("aria-activedescendant", selected?.id ?? "");
  // In the narrow layout the list lies below the page, which must stay in view.
  if (list.getBoundingClientRect().top < innerHeight / 2) selected?.scrollIntoView({ block: "nearest" });
}

export function drawUnits(paper, chosen, choose) {
  const compared = new Set(paper?.contests.filter((contest) => contest.is_proposal).map((contest) => contest.table));
  const button = (id, label, ariaLabel, title) => element("button", { ariaLabel, ariaPressed: id === chosen, className: compared.has(id) ? "" : "idle", title, onclick: () => choose(id) }, label);
  const tables = (paper?.tables ?? []).map(({ id, number, caption }) => button(id, number, `Table ${number}`, caption));
  byId("units").replaceChildren(...(paper ? [tables.length ? "Table" : "No table was found.", ...tables, button(`${paper.paper}:p-values`, "p-values", null, "")] : []));
}

function standingOf(paper, contest) {
  if (contest?.is_headline) return paper.settled ? "The headline comparison, as you accepted it" : "Is this the headline comparison?";
  const settled = { none: "You said that this paper has no headline. ", accepted: "You accepted another as the headline. " }[paper.settled] ?? "";
  if (!contest) return settled || (paper.contests.some((one) => one.is_proposal) ? "No comparison is chosen" : "No comparison was found. Does the paper claim one?");
  return settled + (contest.is_doubted ? "A doubted comparison. Is it the headline?" : "Is this comparison the headline?");
}

// The contest on show, which one key makes the paper's headline.
export function drawHeadline(paper, contest, save, saveForTable) {
  byId("headline").hidden = !paper;
  byId("about").hidden = !paper?.abstract;
  rebuild(byId("conditions"), contest && [contest.id, contest.label], () => (contest ? Object.entries(CONDITIONS) : []).flatMap(([name, words]) => {
    const input = field(contest.id, name, `${words} of ${contest.label}`, save);
    const onclick = () => saveForTable(contest.id, name, input.value);
    return [element("span", {}, words), input, element("button", { onclick, title: "Use it for the whole table", ariaLabel: `${words} for the whole table` }, "all")];
  }));
  if (!paper) return;
  const number = paper.tables.find(({ id }) => id === contest?.table)?.number;
  // Whether the gain is real is not said here, so that it cannot sway the choice.
  const side = ({ system, score }, at) => element("p", {}, element("span", {}, ["Own", "Best rival"][at]), " ", element("b", { className: ["own", "rival"][at] }, score), ` ${system}`);
  const said = contest && [element("div", {}, `Table ${number}, ${contest.label}`), ...(contest.lack ? [element("b", {}, contest.lack)] : contest.sides.map(side))];
  byId("standing").textContent = standingOf(paper, contest);
  byId("pair").replaceChildren(...(said || []));
  byId("accept").disabled = !contest || Boolean(contest.lack);
  byId("none").className = contest ? "" : "main";
  byId("another").disabled = !paper.contests.some((one) => one.is_proposal && one !== contest);
  byId("size").textContent = contest?.size ?? "";
  byId("claim").replaceChildren(...(paper.claim ? [element("b", {}, "From the abstract: "), paper.claim] : []));
  byId("abstract").textContent = paper.abstract;
}

export function drawAsRead(table, numbers, classOf, choose) {
  const byKey = new Map(numbers.map((item) => [item.id, item]));
  const button = (item) => element("button", { className: classOf(item), tabIndex: -1, onclick: (event) => choose(item.id, event.shiftKey) }, item.text);
  const cell = (ids) => element("span", {}, ...ids.map((id) => byKey.get(id)).filter(Boolean).map(button));
  const rows = table
    ? [row("th", ...table.header.map((label) => shortened(label, 10, 16))), ...table.rows.map(({ label, cells }) => row("td", shortened(label, 12, 29), ...cells.map(cell)))]
    : numbers.map((item) => row("td", button(item), `${item.context} (${item.place})`));
  byId("as-read").replaceChildren(element("table", { className: table ? "numbers" : "" }, element("caption", {}, table?.caption ?? (rows.length ? "" : "No p-value was found.")), ...rows));
}

export function drawMeaning(table, save) {
  rebuild(byId("meaning"), table && [table.anchor, table.systems.map(({ id, label }) => [id, label])], () => {
    if (!table?.anchor) return [];
    const systems = table.systems.map(({ id, label }) => row("td", label, field(id, "role", `Role of ${label}`, save)));
    return [
      heading(`Table ${table.number}`),
      element("label", {}, "This table has", field(table.anchor, "design", "Design", save)),
      element("label", {}, "Its systems are", field(table.anchor, "systems", "Axis", save)),
      element("table", {}, ...systems),
    ];
  });
}

export function drawComparisons(table, answers, vouch) {
  const lines = (table?.comparisons ?? []).map(({ id, text, about }) => element("p", { className: "gain" }, element("b", {}, text), about && `, ${about}`, element("br"), answers[id] ?? "…"));
  const none = [element("p", {}, "None. A comparison needs an own system and a rival, in a table that is known to set them against each other.")];
  if (table?.design === "contest") none.push(element("button", { onclick: vouch }, "The roles above are right: compare"));
  byId("comparisons").replaceChildren(...(table?.anchor ? [heading("Comparisons"), ...(lines.length ? lines : none)] : []));
}

export function drawNumber(item, save) {
  byId("number").hidden = !item;
  rebuild(byId("number-fields"), item?.id ?? null, () => {
    if (!item) return [];
    const names = item.record === "score" ? { value: "Value", spread: "Spread", system: "System" } : { value: "Value" };
    const fields = Object.entries(names).map(([name, words]) => element("label", {}, words, field(item.id, name, words, save)));
    return [...fields, element("label", {}, "Kind", kindField(item, save))];
  });
  if (!item) return;
  const was = item.was && item.was !== item.text ? `, was ${item.was}` : "";
  Object.assign(byId("status"), { textContent: (item.status ?? "") + was, className: item.status ?? "" });
  byId("text").textContent = item.text;
  byId("label").textContent = `${item.label} (${item.place})`;
  byId("baseline").hidden = item.record !== "score";
  byId("cues").replaceChildren(...item.cues.map((cue) => element("li", {}, cue)));
}

export function decisionRows(decisions, withdraw, show) {
  return decisions.map((made) => {
    const buttons = [element("button", { onclick: ({ detail: clicks }) => clicks < 2 && withdraw(made), ariaLabel: `Withdraw: ${made.text}` }, "Withdraw")];
    if (show && made.paper) buttons.unshift(element("button", { onclick: () => show(made) }, "Show"));
    return element("li", {}, element("span", {}, [show && made.source, made.text, made.problem].filter(Boolean).join(" · ")), ...buttons);
  });
}

export function drawMade(decisions, withdraw) {
  const list = element("ul", { className: "decisions" }, ...decisionRows(decisions, withdraw));
  byId("made").replaceChildren(...(decisions.length ? [heading("Decisions on this paper"), list] : []));
}
