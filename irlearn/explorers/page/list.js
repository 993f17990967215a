// The result list, and the reader's edits to it.

const BY_FINGER = matchMedia("(pointer: coarse)").matches;
const HINT = BY_FINGER
  ? "Tap a title to read it. To move a result, tap its arrows, or drag it by its number."
  : "Drag a result, or use its arrows. By keyboard: ↑ ↓ choose, Shift+↑ ↓ move, a digit grades.";
const ROW_HEIGHT = BY_FINGER ? 44 : 22; // as --row in screen.css
const NEXT_TAP = 450; // milliseconds within which a second tap still means the same result

function createRow(list, { id, title }, grades) {
  const row = add(list, "li", "irl-row", { "data-id": id });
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

function updateRow(row, data, place, cutoff, length) {
  const signature = [...Object.values(data), place, length, cutoff !== null && Math.sign(place - cutoff)].join();
  if (row.signature === signature) return;
  Object.assign(row, { signature, data, place });
  row.style.top = `${(place - 1) * ROW_HEIGHT}px`;
  row.setAttribute("aria-posinset", place);
  row.setAttribute("aria-setsize", length);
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

const rowOf = (event) => event.target.closest(".irl-row");

function listenToKeys(list, link, grades) {
  onKey(list, (key, event) => {
    const row = rowOf(event), by = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (!row || event.target.matches("select")) return null;
    const { id } = row.dataset;
    if (by && event.shiftKey) return () => grades.length && link.edit({ move: id, by });
    if (by) return () => (by < 0 ? row.previousSibling : row.nextSibling)?.focus();
    return /^\d$/.test(key) && grades.includes(+key) && (() => link.edit({ regrade: id, to: +key }));
  });
}

// A result moves out from under the pointer. Clicks on the same spot go on moving that result, but a
// finger that has paused means the row that it sees.
function listenToArrows(list, link) {
  let last = null;
  const isOnSpot = ({ clientX: x, clientY: y }) =>
    last && x >= last.box.left && x <= last.box.right && y >= last.box.top && y <= last.box.bottom;
  list.addEventListener("pointermove", (event) => isOnSpot(event) || (last = null));
  list.addEventListener("pointerleave", (event) => event.pointerType === "touch" || (last = null));
  list.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" && event.timeStamp - last?.time > NEXT_TAP) last = null;
  });
  link.on("reset", () => (last = null));
  list.addEventListener("click", (event) => {
    const { by } = event.target.dataset;
    if (!by) return;
    if (!isOnSpot(event) || !last.arrow.isConnected) last = { arrow: event.target, box: event.target.getBoundingClientRect() };
    last.time = event.timeStamp;
    last.arrow.focus({ preventScroll: true });
    link.edit({ move: last.arrow.closest(".irl-row").dataset.id, by: +by });
  });
}

function listenToDrags(list, link) {
  let held = null;
  list.addEventListener("pointerdown", (event) => {
    const row = rowOf(event);
    if (!row || event.button || event.target.matches("select, button")) return;
    if (event.pointerType === "touch" && !event.target.matches(".irl-rank")) return; // it may be scrolling
    held = { row, to: row.place };
    row.classList.add("irl-held");
    list.setPointerCapture(event.pointerId);
  });
  list.addEventListener("pointermove", (event) => {
    if (!held) return;
    const box = list.getBoundingClientRect(), zoom = box.height / list.offsetHeight;
    const y = (event.clientY - box.top) / zoom + list.scrollTop;
    const to = clamp(Math.ceil(y / ROW_HEIGHT), 1, held.row.getAttribute("aria-setsize"));
    if (to !== held.to) link.edit({ move: held.row.dataset.id, to: (held.to = to) });
  });
  list.addEventListener("lostpointercapture", (event) => {
    if (event.target !== list) return;
    held?.row.classList.remove("irl-held");
    held?.row.focus({ preventScroll: true });
    held = null;
  });
}

function listenForEdits(list, link, grades) {
  listenToKeys(list, link, grades);
  if (!grades.length) return;
  listenToArrows(list, link);
  listenToDrags(list, link);
  list.addEventListener("change", (event) => {
    link.edit({ regrade: rowOf(event).dataset.id, to: event.target.value === "" ? null : +event.target.value });
  });
}

function resultList(body, first, link) {
  const { grades } = first;
  const box = add(body, "div", "irl-results");
  const head = add(box, "div", "irl-head", { "aria-hidden": "true" });
  for (const name of ["#", "Result", "Moved", "Grade", "Adds"]) add(head, "span", "").textContent = name;
  const list = add(box, "ol", "irl-list", { "aria-label": "Results, best first" });
  // A long list ends on half a row, which shows that it scrolls.
  const scrolls = first.room > 15;
  list.style.setProperty("--rows", scrolls ? 10.5 : Math.max(first.room, 1));
  const about = add(box, "div", "irl-about", { tabindex: 0, role: "note" });
  const isCut = (cell) => cell.scrollWidth > cell.clientWidth || cell.scrollHeight > cell.clientHeight + 1;
  function tell(row) {
    const words = row ? [(!row.data.about && BY_FINGER || isCut(row.titleCell)) && row.data.title, row.data.about] : [];
    setText(about, words.filter(Boolean).join(": ") || (grades.length ? HINT : ""));
  }
  box.classList.toggle("irl-editable", grades.length > 0);
  listenForEdits(list, link, grades);
  let active = null, results = first, top = 0, length;
  let fetching = null; // the id of a document that is on its way into the list
  let follows = true; // whether the list scrolls to keep a moved cutoff in view
  list.addEventListener("focusin", (event) => {
    active = rowOf(event) ?? active;
    enableTab(list.children, active);
    tell(active);
  });
  list.addEventListener("pointerover", (event) => event.pointerType === "touch" || tell(rowOf(event)));
  list.addEventListener("click", (event) => rowOf(event) && tell(rowOf(event)));
  box.addEventListener("pointerleave", (event) => event.pointerType === "touch" || tell(null));
  tell(null);

  // Only the rows in or near view are on the page, so a long list reranks as fast as a short one.
  function draw() {
    const { rows, cutoff } = results;
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const place = active?.place;
    const old = new Map([...list.children].map((row) => [row.dataset.id, row]));
    const wanted = rows.flatMap((data, at) => {
      if (scrolls && (at < top - 2 || at > top + 13) && ![active?.dataset.id, fetching].includes(data.id)) return [];
      const row = old.get(data.id) ?? createRow(list, data, grades);
      old.delete(data.id);
      updateRow(row, data, at + 1, cutoff, rows.length);
      return row;
    });
    old.forEach(discard);
    wanted.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at]));
    enableTab(wanted, active?.isConnected ? active : wanted.find((row) => row.place > top));
    const fetched = wanted.find((row) => row.dataset.id === fetching);
    if (fetched) {
      fetching = null;
      return list.closest(".irl-explorer").contains(document.activeElement) && fetched.focus();
    }
    if (!focused?.isConnected) return;
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    if (active.place !== place) active.scrollIntoView({ block: "nearest" });
  }
  list.addEventListener("scroll", () => {
    top = Math.floor(list.scrollTop / ROW_HEIGHT);
    draw();
  });
  function drawFrom(row) {
    const wasAt = top;
    top = row;
    draw(); // before scrolling, or the page would be laid out twice
    if (row !== wasAt) list.scrollTop = row * ROW_HEIGHT;
  }
  link.on("places", () => (follows ||= link.places.some((place, at) => place !== link.fixed.controls[at].start)));
  link.on("reset", () => {
    follows = false;
    drawFrom(0);
  });
  return {
    show(next) {
      const isMoved = follows && next.cutoff && next.cutoff !== results.cutoff;
      if (next.rows.length !== length) list.style.setProperty("--length", (length = next.rows.length));
      results = next;
      if (isMoved) drawFrom(next.cutoff <= 10 ? 0 : Math.max(Math.min(next.cutoff - 7, length - 10), 0));
      else draw();
    },
    fetch(id) {
      fetching = id;
      link.edit({ fetch: id });
    },
  };
}
