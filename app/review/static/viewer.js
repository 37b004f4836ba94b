// The picture of a page, cropped to one number, with boxes drawn over it. Units are the page's points.

import { address, byId, get } from "./common.js";

const svg = byId("page");
const KEPT_PAGES = 24;
const pages = new Map();
const view = { page: null, around: null, turns: 0, wanted: null };

// Fetches a page once; asking early makes the next number appear at once.
export function loadPage(paper, page) {
  const url = address("/page.png", { paper, page });
  if (!pages.has(url)) {
    const loading = get("/page", { paper, page }).then(async (about) => {
      const picture = await (await fetch(url)).blob();
      return { ...about, href: URL.createObjectURL(picture) };
    });
    loading.catch(() => pages.delete(url));
    pages.set(url, loading);
  }
  const found = pages.get(url);
  pages.delete(url);
  pages.set(url, found);
  if (pages.size > KEPT_PAGES) forget(pages.keys().next().value);
  return found;
}

function forget(url) {
  pages.get(url).then((page) => URL.revokeObjectURL(page.href), () => {});
  pages.delete(url);
}

// `around` is the box to crop to, or null for the whole page. Each mark has a box, a className and an onclick.
export async function showPage(paper, number, around, marks) {
  const wanted = (view.wanted = Symbol());
  svg.classList.add("loading"); // the last page must not pass for this number's
  const page = await loadPage(paper, number).catch((error) => ({ error: error.message }));
  if (view.wanted !== wanted) return;
  svg.classList.remove("loading");
  byId("no-page").hidden = !page.error;
  byId("no-page").textContent = page.error ?? "";
  svg.toggleAttribute("hidden", Boolean(page.error));
  if (page.error) return;
  if (page !== view.page) {
    view.turns = 0;
    setAttributes(byId("picture"), { href: page.href, width: page.width, height: page.height });
  }
  Object.assign(view, { page, around });
  // The smallest go on top, where a click can reach them.
  const area = ({ box: [x0, top, x1, bottom] }) => (x1 - x0) * (bottom - top);
  byId("boxes").replaceChildren(...marks.sort((a, b) => area(b) - area(a)).map(rectangle));
  frame();
}

export function turnPage() {
  view.turns = (view.turns + 1) % 4;
  if (view.page) frame();
}

// Calls back with the box that the pointer drags out, while `allowed()` holds.
export function onDrag(allowed, dragged) {
  let start = null;
  const point = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("turned").getScreenCTM().inverse());
  svg.addEventListener("pointerdown", (event) => {
    start = allowed() ? point(event) : null;
    if (start) event.preventDefault(); // the keyboard stays in the form
  });
  svg.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const end = point(event);
    const [x0, x1] = [start.x, end.x].sort((a, b) => a - b);
    const [top, bottom] = [start.y, end.y].sort((a, b) => a - b);
    if (x1 - x0 > 2 && bottom - top > 2) dragged([x0, top, x1, bottom]);
  });
}

function frame() {
  const { page, around, turns } = view;
  const [x0, top, x1, bottom] = around ?? [0, 0, page.width, page.height];
  const margin = around ? 44 : 8;
  const sides = [x1 - x0 + 2 * margin, bottom - top + 2 * margin];
  if (turns % 2) sides.reverse();
  const [width, height] = [Math.max(sides[0], 330), Math.max(sides[1], 160)];
  const [x, y] = [(x0 + x1) / 2, (top + bottom) / 2];
  // Stay on the paper where it is wide enough, rather than centre on a number at its edge.
  const left = turns || width > page.width ? x - width / 2 : Math.min(Math.max(x - width / 2, 0), page.width - width);
  svg.setAttribute("viewBox", `${left} ${y - height / 2} ${width} ${height}`);
  byId("turned").setAttribute("transform", `rotate(${90 * turns} ${x} ${y})`);
}

function rectangle({ box: [x0, top, x1, bottom], className, onclick }) {
  const shape = document.createElementNS(svg.namespaceURI, "rect");
  const place = { x: x0 - 1.2, y: top - 0.6, width: x1 - x0 + 2.4, height: bottom - top + 1.2 };
  setAttributes(shape, { ...place, rx: 1.5, class: className });
  return Object.assign(shape, { onclick });
}

function setAttributes(shape, attributes) {
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
}
