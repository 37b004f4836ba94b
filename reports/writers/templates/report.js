"use strict";
// The address holds the view: #papers?in=GROUP&q=WORDS&sort=COLUMN&open=PAPER&at=RECORD.
const PAGE = 50;
const NEAR = 9; // pixels from a point
const groups = JSON.parse(document.getElementById("groups").textContent);
const table = document.querySelector(".entries");
const entries = table ? [...table.tBodies] : [];
const places = new Map(entries.map((entry, at) => [entry.dataset.paper, at]));
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase().trim();
const viewOf = (address) => new URLSearchParams(address.split("?")[1] ?? "");
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// An entry's contents, which the writer has escaped, wait as text until they are needed.
function detailOf(entry) {
  const cell = entry.rows[1].cells[0];
  if (cell.firstChild.tagName === "NOSCRIPT") cell.innerHTML = cell.firstChild.textContent;
  return cell;
}

function partsAt(entry, records) {
  const ids = new Set(records.flatMap((record) => [record, ...record.split("~")]));
  const has = (part) => part.dataset.id.split(" ").some((id) => ids.has(id));
  return [...detailOf(entry).querySelectorAll("[data-id]")].filter(has);
}

function describe(address) {
  const view = viewOf(address);
  const group = groups[view.get("in")];
  if (group) return `${group.label}\n${counted(group.papers.length, "paper")}`;
  const entry = entries[places.get(view.get("open"))];
  const parts = partsAt(entry, view.getAll("at"));
  const lines = parts.map((part) => {
    if (part.tagName !== "TD") return part.textContent.slice(0, 200);
    const heading = part.closest("table").rows[0].cells[part.cellIndex].textContent;
    return `${[part.parentNode.cells[0].textContent, heading].filter(Boolean).join(", ")}: ${part.textContent.trim()}`;
  });
  const place = parts[0]?.closest("section")?.firstElementChild.textContent;
  return [entry.querySelector("button").textContent, place, ...lines].filter(Boolean).join("\n");
}

// A browser says nothing when the address stays the same, though the reader may have scrolled away since.
function goTo(address) {
  const before = location.href;
  location.hash = address;
  if (location.href === before) dispatchEvent(new Event("hashchange"));
}

function enlivenChart(image) {
  const spots = JSON.parse(image.dataset.spots);
  const tip = document.getElementById("tip");

  function addressAt({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    let [nearest, found] = [NEAR, null];
    const isNarrow = matchMedia(image.previousElementSibling.media).matches;
    for (const [address, ...places] of spots) {
      const [x0, y0, x1, y1] = places.slice(isNarrow ? 4 : 0);
      const distance = Math.hypot(Math.max(x0 * width - x, x - x1 * width, 0), Math.max(y0 * height - y, y - y1 * height, 0));
      if (distance < nearest) [nearest, found] = [distance, address];
    }
    return found;
  }

  image.addEventListener("pointermove", (event) => {
    const address = addressAt(event);
    tip.hidden = !address;
    image.style.cursor = address ? "pointer" : "";
    if (!address) return;
    tip.textContent = describe(address);
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - 370))}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight)}px`;
  });
  image.addEventListener("pointerleave", () => (tip.hidden = true));
  image.addEventListener("click", (event) => {
    tip.hidden = true;
    if (addressAt(event)) goTo(addressAt(event));
  });
}

function enlivenList(directory) {
  const [controls, chosen] = directory.querySelectorAll(".controls, .chosen");
  const search = controls.firstElementChild;
  const [status, more] = directory.querySelector(".status").children;
  const texts = entries.map((entry) => fold([...[...entry.rows[0].cells[0].children].map((part) => part.textContent), entry.dataset.words].join(" ")));
  const sortKey = (at, column) => entries[at].rows[0].cells[column].firstChild.textContent.replaceAll(",", "");
  let view = new URLSearchParams();
  let limit = PAGE;

  function change(edit) {
    edit();
    history.replaceState(null, "", `#papers?${view}`);
    draw();
  }

  // Choices from one menu are alternatives, except practices: a paper may lack several.
  function alternatives(keys) {
    const menuOf = (key) => (groups[key].filter && groups[key].filter !== "Practice" ? groups[key].filter : key);
    return [...new Set(keys.map(menuOf))].map((menu) => keys.filter((key) => menuOf(key) === menu));
  }

  function matching(keys) {
    const query = fold(view.get("q") ?? "");
    // The name of a filter means that filter, and not its words one by one.
    const named = Object.keys(groups).find((key) => groups[key].filter && fold(groups[key].label) === query);
    const sets = [...alternatives(keys), ...(named ? [[named]] : [])].map((some) => new Set(some.flatMap((key) => groups[key].papers)));
    const words = named ? [] : query.split(/\s+/);
    const found = [...entries.keys()].filter((at) => sets.every((set) => set.has(at)) && words.every((word) => texts[at].includes(word)));
    const sort = Number(view.get("sort"));
    if (!Number.isInteger(sort) || !sort || Math.abs(sort) > table.rows[0].cells.length) return found;
    const column = Math.abs(sort) - 1;
    return found.sort((a, b) => Math.sign(sort) * collator.compare(sortKey(a, column), sortKey(b, column)));
  }

  function draw() {
    const keys = view.getAll("in").filter((key) => Object.hasOwn(groups, key));
    const found = matching(keys);
    const open = places.get(view.get("open"));
    const shown = found.slice(0, limit);
    if (found.includes(open) && !shown.includes(open)) shown.unshift(open);
    for (const body of [...table.tBodies]) body.remove();
    table.append(...shown.map((at) => entries[at]));
    for (const at of shown) {
      entries[at].classList.toggle("open", at === open);
      entries[at].querySelector("button").setAttribute("aria-expanded", at === open);
    }
    for (const heading of table.rows[0].cells) {
      const sort = Number(view.get("sort"));
      heading.ariaSort = Math.abs(sort) === heading.cellIndex + 1 ? (sort > 0 ? "ascending" : "descending") : null;
    }
    const chip = (key) => make("button", { textContent: groups[key].label, title: "Remove this filter", onclick: () => change(() => view.delete("in", key)) });
    const chips = alternatives(keys).flatMap((some) => some.flatMap((key, at) => [make("span", { textContent: at ? "or" : "and" }), chip(key)]));
    chosen.replaceChildren(...chips.slice(1));
    status.textContent = found.length ? `Showing ${shown.length.toLocaleString("en")} of ${counted(found.length, "paper")}.` : "No paper matches.";
    more.hidden = found.length <= limit;
    if (!shown.includes(open)) return null;
    const records = view.has("at") ? view.getAll("at") : keys.flatMap((key) => groups[key].records[open] ?? []);
    for (const part of detailOf(entries[open]).querySelectorAll(".picked")) part.classList.remove("picked");
    const parts = partsAt(entries[open], records);
    for (const part of parts) {
      part.classList.add("picked");
      part.closest("details")?.setAttribute("open", "");
    }
    return parts[0] ?? entries[open];
  }

  function follow() {
    const isView = location.hash.startsWith("#papers?");
    [view, limit] = [viewOf(isView ? location.hash : ""), PAGE];
    search.value = view.get("q") ?? "";
    const part = draw();
    if (isView) reveal(part ?? controls);
  }

  function reveal(part) {
    part.scrollIntoView({ block: part.matches(".picked") ? "center" : "start", inline: "center" });
  }

  for (const name of ["Venue", "Year", "Practice", "Answer", "Question"]) {
    const offered = Object.entries(groups).filter(([, group]) => group.filter === name);
    if (!offered.length) continue;
    offered.sort(([, a], [, b]) => collator.compare(a.label, b.label));
    const menu = make("select", { ariaLabel: name });
    menu.append(new Option(name, ""), ...offered.map(([key, group]) => new Option(`${group.label} (${group.papers.length.toLocaleString("en")})`, key)));
    menu.addEventListener("change", () => {
      if (!view.has("in", menu.value)) change(() => view.append("in", menu.value));
      menu.value = "";
    });
    controls.append(menu);
  }

  table.addEventListener("click", (event) => {
    const { target } = event;
    const [row, entry, link] = ["tr", ".entry", 'a[href^="#papers?open"]'].map((kind) => target.closest(kind));
    if (link) {
      event.preventDefault(); // within a paper, the filters stay
      change(() => view.set("at", viewOf(link.hash).get("at")));
      reveal(draw());
    } else if (row === table.rows[0]) {
      const column = target.closest("th").cellIndex + 1;
      const before = Number(view.get("sort"));
      change(() => view.set("sort", Math.abs(before) === column ? -before : column === 1 ? 1 : -column));
    } else if (entry && row === entry.rows[0]) {
      const opens = !entry.classList.contains("open");
      change(() => {
        view.delete("at");
        opens ? view.set("open", entry.dataset.paper) : view.delete("open");
      });
      entry.querySelector("button").focus({ preventScroll: true });
      if (opens) reveal(draw());
    }
  });
  table.tHead.addEventListener("keydown", (event) => event.key === "Enter" && event.target.click());
  search.addEventListener("input", () => change(() => (search.value ? view.set("q", search.value) : view.delete("q"))));
  more.addEventListener("click", () => change(() => (limit += 4 * PAGE)));
  addEventListener("hashchange", follow);
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#papers?"]');
    if (link?.href === location.href && !event.defaultPrevented) follow();
  });
  addEventListener("beforeprint", () => {
    const before = limit;
    limit = Infinity;
    draw();
    addEventListener("afterprint", () => ((limit = before), draw()), { once: true });
  });
  for (const part of [controls, chosen, status.parentNode]) part.hidden = false;
  follow();
}

if (table) enlivenList(table.parentNode);
document.querySelectorAll("[data-spots]").forEach(enlivenChart);
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((part) => (part.open = true)));
