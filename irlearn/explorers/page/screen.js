// The part of an explorer below its controls. It computes nothing: it shows each view that Python
// sends, and reports moves and grades. Readers' text only ever goes in through textContent and
// attributes, or as HTML that Python has escaped.

const SVG = "http://www.w3.org/2000/svg";

// Setting MathML is the browser's slowest job here, so a piece that is still wanted is kept.
function showWorking(working, steps) {
  fill(working, steps, (parent) => add(parent, "div", "irl-step"), (step, [isSum, pieces]) => {
    step.classList.toggle("irl-sum", isSum);
    const spare = [...step.children];
    const wanted = pieces.map((markup) => {
      const at = spare.findIndex((piece) => piece.markup === markup);
      return at < 0 ? null : spare.splice(at, 1)[0];
    });
    spare.forEach((piece) => piece.remove());
    wanted.forEach((piece, at) => {
      piece ??= document.createElement("span");
      setMarkup(piece, pieces[at]);
      if (step.children[at] !== piece) step.insertBefore(piece, step.children[at]);
    });
  });
}

function scoreBar(root, fixed) {
  const bar = add(root, "div", "irl-bar", { role: "status" });
  const scores = add(bar, "div", "irl-scores");
  const caption = add(bar, "div", "irl-caption");
  const goal = add(bar, "div", "irl-goal");
  add(goal, "span", "").textContent = `Goal: ${fixed.goal}`;
  const status = add(goal, "strong", "irl-goal-status");
  status.dataset.room = fixed.goalStatuses.join("\n");
  goal.hidden = !fixed.goal;
  return (view) => {
    fill(scores, view.scores, (parent) => add(parent, "span", parent.firstChild ? "irl-also" : "irl-score"),
      (element, [label, value]) => {
        setText(element, `${label} = ${value}`);
        element.dataset.room ??= `${label} = ${value.padEnd(8, "0")}`;
      });
    caption.hidden = !view.caption;
    setText(caption, view.caption);
    goal.classList.toggle("irl-met", view.goal[0]);
    setText(status, view.goal[1]);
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

// All that lies under the scores. It keeps the shape of its first view.
function paintPane(root, link) {
  const { fixed, view: first } = link;
  const pane = add(root, "div", "irl-pane");
  const back = first.opened && wayBack(pane, first.opened, link);
  const body = add(pane, "div", "irl-body");
  const list = first.results && resultList(body, first.results, link);
  const side = add(body, "div", "irl-side");
  const sideIsFull = first.charts.length + Boolean(first.table) > 1;
  const showMissed = first.results && missedDocuments(sideIsFull ? body.firstChild : side, first.results, list.fetch);
  const table = add(first.results ? side : body, "div", "irl-table", { tabindex: 0, role: "group", "aria-label": "Table" });
  if (!first.results) body.prepend(table);
  const tiles = first.tiles.length ? queryTiles(table, side, link) : null;
  const showCharts = chartArea(side, fixed.chartBox);
  const room = add(pane, "div", "irl-room", { tabindex: 0, role: "group", "aria-label": "The calculation" });
  showWorking(add(room, "div", "irl-longest", { "aria-hidden": "true" }), (first.opened ?? fixed).longest);
  const working = add(room, "div", "irl-working");
  table.hidden = !first.table;
  room.hidden = !first.working.length;
  // A reader who regrades can make the working longer than the room that was kept for it.
  const makeRoom = () => {
    if (working.scrollHeight <= room.clientHeight + 1 || !room.isConnected) return;
    room.style.minHeight = `${working.scrollHeight + 2}px`;
    fitScreen(room.closest(".irl-explorer"));
  };
  return {
    element: pane,
    query: first.opened?.query,
    focus: (cameFrom) => (back ? back.focus({ preventScroll: true }) : tiles.focus(cameFrom)),
    show(view) {
      showMissed?.(view.results);
      setMarkup(table, view.table);
      tiles?.show(view.tiles);
      showCharts(view.charts);
      showWorking(working, view.working);
      requestAnimationFrame(makeRoom);
      list?.show(view.results); // last, since it may scroll, and that lays the page out
    },
  };
}

function paintScreen(el, link, signal) {
  const root = add(el, "div", "irl-screen");
  for (const [name, colour] of Object.entries(link.fixed.colours)) root.style.setProperty(`--irl-${name}`, colour);
  const showScores = scoreBar(root, link.fixed);
  const notice = add(root, "div", "irl-notice", { role: "status" });
  const relight = linkRowsAndTerms(root);
  let pane = paintPane(root, link);

  const show = () => {
    const { view } = link, old = pane, hadFocus = old.element.contains(document.activeElement);
    if (view.opened?.query !== old.query) pane = paintPane(root, link);
    showScores(view);
    pane.show(view);
    if (pane !== old) {
      discard(old.element);
      if (hadFocus) pane.focus(old.query);
    }
    relight();
  };
  link.on("view", show, signal);
  link.on("notice", () => setText(notice, link.notice), signal);
  show();
}
