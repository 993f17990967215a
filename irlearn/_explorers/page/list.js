// The result list and the missed documents, and the reader's edits to them.

const HINT = "Drag a result, or use its arrows. By keyboard: ↑ ↓ choose, Shift+↑ ↓ move, a digit grades.";
const ROW_HEIGHT = 22; // as in screen.css

function createRow(list, { id, title }, grades, length) {
  const row = add(list, "li", "irl-row", { "data-id": id, "aria-setsize": length });
  for (const part of ["rank", "title", "moved"]) row[`${part}Cell`] = add(row, "span", `irl-${part}`);
  row.titleCell.textContent = row.titleCell.title = title;
  const grade = add(row, "span", "irl-grade");
  row.markCell = add(grade, "span", "");
  row.addsCell = add(row, "span", "irl-adds");
  row.inputs = [];
  if (!grades.length) return row;
  const menu = add(grade, "select", "", { "aria-label": `Grade of ${title}` });
  for (const value of [...grades, ""]) menu.add(new Option(value === "" ? "unjudged" : value, value));
  const arrows = [["▲", -1, "up"], ["▼", 1, "down"]].map(([sign, by, way]) => {
    const button = add(row, "button", "irl-arrow", { type: "button", "data-by": by, "aria-label": `Move ${title} ${way}` });
    button.textContent = sign;
    return button;
  });
  row.inputs = [menu, ...arrows];
  return row;
}

function updateRow(row, data, place, cutoff) {
  const signature = [...Object.values(data), place, cutoff !== null && Math.sign(place - cutoff)].join();
  if (row.signature === signature) return;
  Object.assign(row, { signature, data, place });
  row.style.top = `${(place - 1) * ROW_HEIGHT}px`;
  row.setAttribute("aria-posinset", place);
  row.dataset.rank = data.rank ?? "";
  row.classList.toggle("irl-relevant", data.relevant);
  row.classList.toggle("irl-adding", data.adds !== "");
  row.classList.toggle("irl-last", place === cutoff);
  row.classList.toggle("irl-beyond", cutoff !== null && place > cutoff);
  setText(row.rankCell, `${data.rank ?? "–"}`);
  setText(row.movedCell, data.moved);
  setText(row.markCell, data.mark);
  setText(row.addsCell, data.adds);
  row.addsCell.style.setProperty("--share", `${100 * data.share}%`);
  const [menu] = row.inputs, grade = `${data.grade ?? ""}`;
  if (menu && menu.value !== grade) menu.value = grade;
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
    const to = Math.min(Math.max(Math.ceil(y / ROW_HEIGHT), 1), held.row.getAttribute("aria-setsize"));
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
  const scrolls = first.rows.length > 15;
  list.style.setProperty("--length", first.rows.length);
  list.style.setProperty("--rows", scrolls ? 10.5 : Math.max(first.rows.length, 1));
  const about = add(box, "div", "irl-about", { tabindex: 0, role: "note" });
  const tell = (row) => setText(about, row?.data.about || (grades.length ? HINT : ""));
  box.classList.toggle("irl-editable", grades.length > 0);
  listenForEdits(list, send, grades);
  let active = null, results = first, top = 0;
  list.addEventListener("focusin", (event) => {
    active = event.target.closest(".irl-row") ?? active;
    enableTab(list.children, active);
    tell(active);
  });
  list.addEventListener("pointerover", (event) => tell(event.target.closest(".irl-row")));
  box.addEventListener("pointerleave", () => tell(null));
  tell(null);

  // Only the rows in or near view are on the page, so a long list reranks as fast as a short one.
  function draw() {
    const { rows, cutoff } = results;
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const place = active?.place;
    const old = new Map([...list.children].map((row) => [row.dataset.id, row]));
    const wanted = rows.flatMap((data, at) => {
      if (scrolls && (at < top - 2 || at > top + 13) && data.id !== active?.dataset.id) return [];
      const row = old.get(data.id) ?? createRow(list, data, grades, rows.length);
      old.delete(data.id);
      updateRow(row, data, at + 1, cutoff);
      return row;
    });
    old.forEach((row) => row.remove());
    wanted.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at]));
    enableTab(wanted, active?.isConnected ? active : wanted.find((row) => row.place > top));
    if (!focused?.isConnected) return;
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    if (active.place !== place) active.scrollIntoView({ block: "nearest" });
  }
  list.addEventListener("scroll", () => {
    top = Math.floor(list.scrollTop / ROW_HEIGHT);
    draw();
  });
  function followCutoff() {
    const follow = Math.max(Math.min((results.cutoff ?? Infinity) - 7, results.rows.length - 10), 0);
    if (follow !== top) list.scrollTop = (top = follow) * ROW_HEIGHT;
  }
  // A list cannot scroll until it is on the page and has a size.
  const sized = new ResizeObserver(() => {
    if (!list.clientHeight) return;
    sized.disconnect();
    if (results.cutoff > 10) followCutoff();
  });
  sized.observe(list);
  return (next) => {
    const cutoffMoved = next.cutoff !== results.cutoff;
    results = next;
    if (cutoffMoved) followCutoff();
    draw();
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
