// The part of an explorer below its controls. It computes nothing: it shows each view that Python
// sends, and reports moves and grades. Readers' text only ever goes in through textContent and
// attributes. Elements persist from view to view, so that focus stays put and nothing flickers.

const HINT = "Drag a result, or use its arrows. By keyboard: ↑ ↓ choose, Shift+↑ ↓ move, a digit grades.";
const SVG = "http://www.w3.org/2000/svg";

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setMarkup(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}

// Give `parent` one child for each item, reusing those that it has.
function fill(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, place) => update(parent.children[place] ?? create(parent), item));
}

function scoreBar(root, fixed) {
  const bar = add(root, "div", "irl-bar", { role: "status" });
  const scores = add(bar, "div", "irl-scores");
  const caption = add(bar, "div", "irl-caption");
  const goal = add(bar, "div", "irl-goal");
  add(goal, "span", "").textContent = `Goal: ${fixed.goal}`;
  const status = add(goal, "strong", "irl-goal-status");
  goal.hidden = !fixed.goal;
  return (view) => {
    fill(scores, view.scores, (parent) => add(parent, "span", parent.firstChild ? "irl-also" : "irl-score"),
      (element, [label, value]) => setText(element, `${label} = ${value}`));
    caption.hidden = !view.caption;
    setText(caption, view.caption);
    goal.classList.toggle("irl-met", view.goal[0]);
    setText(status, view.goal[1]);
  };
}

function createRow(list, id, grades) {
  const row = add(list, "li", "irl-row", { "data-id": id });
  for (const part of ["rank", "title", "moved"]) row[`${part}Cell`] = add(row, "span", `irl-${part}`);
  const grade = add(row, "span", "irl-grade");
  row.markCell = add(grade, "span", "");
  row.addsCell = add(row, "span", "irl-adds");
  row.inputs = [];
  if (!grades.length) return row;
  const menu = add(grade, "select", "");
  for (const value of [...grades, ""]) menu.add(new Option(value === "" ? "unjudged" : value, value));
  const arrows = [["▲", -1], ["▼", 1]].map(([sign, by]) => {
    const button = add(row, "button", "irl-arrow", { type: "button", "data-by": by });
    button.textContent = sign;
    return button;
  });
  row.inputs = [menu, ...arrows];
  return row;
}

function updateRow(row, data, place, cutoff) {
  const signature = JSON.stringify([data, place, cutoff !== null && Math.sign(place - cutoff)]);
  if (row.signature === signature) return;
  Object.assign(row, { signature, data, place });
  row.dataset.rank = data.rank ?? "";
  row.classList.toggle("irl-relevant", data.relevant);
  row.classList.toggle("irl-adding", data.adds !== "");
  row.classList.toggle("irl-last", place === cutoff);
  row.classList.toggle("irl-beyond", cutoff !== null && place > cutoff);
  setText(row.rankCell, `${data.rank ?? "–"}`);
  setText(row.titleCell, data.title);
  setText(row.movedCell, data.moved);
  setText(row.markCell, data.mark);
  setText(row.addsCell, data.adds);
  row.titleCell.title = data.title;
  row.addsCell.style.setProperty("--share", `${100 * data.share}%`);
  const names = [`Grade of ${data.title}`, `Move ${data.title} up`, `Move ${data.title} down`];
  row.inputs.forEach((input, at) => input.setAttribute("aria-label", names[at]));
  if (row.inputs.length) row.inputs[0].value = data.grade ?? "";
}

// Only one row at a time is in the tab order, or a long list would trap the keyboard.
function enableTab(rows, active) {
  for (const row of rows) {
    const index = row === active ? 0 : -1;
    if (row.getAttribute("tabindex") !== `${index}`) for (const each of [row, ...row.inputs]) each.tabIndex = index;
  }
}

function listenForEdits(list, send, grades) {
  const rowOf = (event) => event.target.closest(".irl-row");
  list.addEventListener("keydown", (event) => {
    const row = rowOf(event), by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!row || event.target.matches("select") || event.ctrlKey || event.metaKey) return;
    if (by && !event.shiftKey) (by < 0 ? row.previousSibling : row.nextSibling)?.focus();
    else if (by && grades.length) send({ id: row.dataset.id, by });
    else if (/^\d$/.test(event.key) && grades.includes(+event.key)) send({ id: row.dataset.id, grade: +event.key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  if (!grades.length) return;
  list.addEventListener("click", (event) => {
    if (event.target.dataset.by) send({ id: rowOf(event).dataset.id, by: +event.target.dataset.by });
  });
  list.addEventListener("change", (event) => {
    send({ id: rowOf(event).dataset.id, grade: event.target.value === "" ? null : +event.target.value });
  });
  let held = null;
  list.addEventListener("pointerdown", (event) => {
    const row = rowOf(event);
    if (!row || event.button || event.target.matches("select, button")) return;
    held = { row, to: row.place };
    row.classList.add("irl-held");
    list.setPointerCapture(event.pointerId);
  });
  list.addEventListener("pointermove", (event) => {
    if (!held) return;
    const y = event.clientY - list.getBoundingClientRect().top + list.scrollTop;
    const to = Math.min(Math.max(Math.ceil(y / held.row.offsetHeight), 1), list.children.length);
    if (to !== held.to) send({ id: held.row.dataset.id, to: (held.to = to) });
  });
  list.addEventListener("lostpointercapture", () => {
    held?.row.classList.remove("irl-held");
    held = null;
  });
}

function resultList(body, first, send) {
  const { grades } = first;
  const box = add(body, "div", "irl-results");
  const head = add(box, "div", "irl-head", { "aria-hidden": "true" });
  for (const name of ["#", "Result", "Moved", "Grade", "Adds"]) add(head, "span", "").textContent = name;
  const list = add(box, "ol", "irl-list", { "aria-label": "Results, best first" });
  // A long list ends on half a row, which shows that it scrolls.
  const scrolls = first.rows.length > 12;
  list.style.setProperty("--rows", scrolls ? 10.5 : Math.max(first.rows.length, 1));
  const about = add(box, "div", "irl-about", { tabindex: 0, role: "note" });
  const tell = (row) => setText(about, row?.data.about || (grades.length ? HINT : ""));
  box.classList.toggle("irl-editable", grades.length > 0);
  listenForEdits(list, send, grades);
  let active = null, lastCutoff = first.cutoff;
  list.addEventListener("focusin", (event) => {
    active = event.target.closest(".irl-row") ?? active;
    enableTab(list.children, active);
    tell(active);
  });
  list.addEventListener("pointerover", (event) => tell(event.target.closest(".irl-row")));
  box.addEventListener("pointerleave", () => tell(null));
  tell(null);
  return ({ rows, cutoff }) => {
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const old = new Map([...list.children].map((row) => [row.dataset.id, row]));
    rows.forEach((data, at) => {
      const row = old.get(data.id) ?? createRow(list, data.id, grades);
      old.delete(data.id);
      if (list.children[at] !== row) list.insertBefore(row, list.children[at]);
      updateRow(row, data, at + 1, cutoff);
    });
    old.forEach((row) => row.remove());
    enableTab(list.children, active?.isConnected ? active : list.firstChild);
    if (focused?.isConnected && document.activeElement !== focused) focused.focus();
    if (scrolls && cutoff !== lastCutoff) list.scrollTop = ((cutoff ?? 0) - 7) * list.firstChild.offsetHeight;
    lastCutoff = cutoff;
  };
}

function missedDocuments(side, first, send) {
  const box = add(side, "div", "irl-missed", { tabindex: 0, role: "group", "aria-label": "Relevant but missed" });
  const label = add(box, "div", "irl-missed-label");
  const chips = add(box, "span", "irl-chips");
  const editable = first.grades.length > 0;
  let length = 0;
  chips.addEventListener("click", (event) => {
    if (!editable || !event.target.dataset.id) return;
    send({ id: event.target.dataset.id, to: Math.max(length, 1) });
    box.focus();
  });
  return ({ rows, missed, missedLabel }) => {
    length = rows.length;
    setText(label, missedLabel);
    fill(chips, missed, (parent) => add(parent, editable ? "button" : "span", "irl-chip"), (chip, data) => {
      setText(chip, `${data.mark} ${data.title}`);
      Object.assign(chip, { title: data.about || data.title }).dataset.id = data.id;
    });
  };
}

function chartArea(side, viewBox) {
  const area = add(side, "div", "irl-charts");
  const createChart = (parent) => {
    const chart = parent.appendChild(document.createElementNS(SVG, "svg"));
    chart.setAttribute("viewBox", viewBox);
    chart.setAttribute("role", "img");
    return chart;
  };
  const createLayer = (chart) => chart.appendChild(document.createElementNS(SVG, "g"));
  return (charts) => fill(area, charts, createChart, (chart, [description, layers]) => {
    chart.setAttribute("aria-label", description);
    fill(chart, layers, createLayer, setMarkup);
  });
}

// Pointing at a result lights up its term in the sum, and the other way round.
function linkRowsAndTerms(root) {
  let rank;
  const light = () => {
    for (const each of root.querySelectorAll("[data-rank]")) each.classList.toggle("irl-lit", !!rank && each.dataset.rank === rank);
  };
  for (const type of ["pointerover", "focusin", "pointerleave"]) {
    root.addEventListener(type, (event) => {
      rank = event.target.closest("[data-rank]")?.dataset.rank;
      light();
    });
  }
  return () => rank && light();
}

// ipywidgets gives a slider's handle no name, and JupyterLab takes plain keys for its own commands.
function adoptControls(root, title) {
  const explorer = root.closest(".irl-explorer");
  const sliders = [...(explorer?.querySelectorAll(".widget-slider") ?? [])];
  if (!explorer || sliders.some((slider) => !slider.querySelector("[role=slider]"))) return false;
  explorer.dataset.lmSuppressShortcuts = "true";
  explorer.setAttribute("role", "group");
  explorer.setAttribute("aria-label", `Explorer: ${title}`);
  for (const slider of sliders) {
    const handle = slider.querySelector("[role=slider]"), readout = slider.querySelector(".widget-readout");
    const speak = () => handle.getAttribute("aria-valuetext") !== readout.textContent
      && handle.setAttribute("aria-valuetext", readout.textContent);
    handle.setAttribute("aria-label", slider.querySelector("label").textContent);
    readout.tabIndex = -1; // the handle speaks for it
    const watcher = new MutationObserver(speak);
    watcher.observe(readout, { childList: true });
    watcher.observe(handle, { attributeFilter: ["aria-valuetext"] });
    speak();
  }
  return true;
}

function render({ model, el }) {
  const fixed = model.get("fixed"), first = model.get("view");
  const send = (edit) => model.send(edit);
  const root = add(el, "div", "irl-screen");
  for (const [name, colour] of Object.entries(fixed.colours)) root.style.setProperty(`--irl-${name}`, colour);
  const showScores = scoreBar(root, fixed);
  const body = add(root, "div", "irl-body");
  const showResults = first.results && resultList(body, first.results, send);
  const side = add(body, "div", "irl-side");
  const sideIsFull = first.charts.length + Boolean(first.table) > 1;
  const showMissed = first.results && missedDocuments(sideIsFull ? body.firstChild : side, first.results, send);
  const table = add(first.results ? side : body, "div", "irl-table", { tabindex: 0, role: "group", "aria-label": "Table" });
  if (!first.results) body.prepend(table);
  const showCharts = chartArea(side, fixed.chartBox);
  const room = add(root, "div", "irl-room", { tabindex: 0, role: "group", "aria-label": "The working" });
  setMarkup(add(room, "div", "irl-longest", { "aria-hidden": "true" }), fixed.longest);
  const working = add(room, "div", "irl-working");
  table.hidden = !first.table;
  room.hidden = !first.working;
  const relight = linkRowsAndTerms(root);

  const show = () => {
    const view = model.get("view");
    showScores(view);
    showResults?.(view.results);
    showMissed?.(view.results);
    setMarkup(table, view.table);
    showCharts(view.charts);
    setMarkup(working, view.working);
    relight();
  };
  show();
  model.on("change:view", show);
  const adopting = setInterval(() => adoptControls(root, fixed.title) && clearInterval(adopting), 50);
  return () => {
    clearInterval(adopting);
    model.off("change:view", show);
  };
}

export default { render };
