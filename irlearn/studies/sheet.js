// The judging sheet. A key or a click counts only for a document that has been in view for a
// moment, and nothing is queued: what is pressed while Python is busy is dropped.

const GLANCE = 400; // milliseconds since the document appeared, and since the last press
const AFTER_A_WAIT = 1500; // someone who kept pressing may not notice at once that it has changed
const SLOW = 1000;
const AGAIN = 3000; // a cut in the network can lose the verdict or its answer; Python counts it once
const WAITING =
  "Not saved yet: waiting for Python. It will be saved when a running cell ends, or when the network is back. " +
  "If the kernel has stopped or restarted, choose Run ▸ Run All Cells: your earlier verdicts are safe.";

function buildSheet(el, labels) {
  const root = add(el, "div", "irl-sheet mathjax_ignore", { role: "group", "aria-label": "Judging" });
  const top = add(root, "div", "irl-sheet-top");
  const sheet = {
    root,
    place: add(top, "strong", "irl-sheet-place"),
    hint: add(top, "span", "irl-sheet-hint"),
    bar: add(top, "progress", "", { "aria-label": "Documents judged" }),
    count: add(top, "span", "irl-sheet-count"),
    query: add(root, "div", "irl-sheet-query", { dir: "auto", "aria-live": "polite" }),
    page: add(root, "div", "irl-sheet-page", { tabindex: 0, role: "region", "aria-label": "Document" }),
  };
  sheet.id = add(sheet.page, "div", "irl-sheet-id");
  sheet.text = add(sheet.page, "div", "irl-sheet-text", { dir: "auto" });
  const row = add(root, "div", "irl-sheet-buttons");
  const choices = [...labels.map((label, grade) => [grade, `${grade}`, label]), ["skip", "s", "Skip"], ["undo", "u", "Undo"], ["back", "b", "Back"]];
  sheet.choices = choices.map(([action, key, label]) => {
    const button = add(row, "button", "", { type: "button", "aria-keyshortcuts": key, "data-action": action });
    add(button, "kbd", "", { "aria-hidden": true }).textContent = key.toUpperCase();
    button.append(label);
    return { action, key, button };
  });
  sheet.status = add(root, "div", "irl-sheet-status", { role: "status" });
  sheet.hint.textContent = "To use the keys, click the document.";
  const earlier = add(root, "details", "irl-sheet-earlier");
  add(earlier, "summary", "").textContent = "Revisit an earlier verdict";
  const label = "Find by id, or by words of the query or the document";
  sheet.search = add(earlier, "input", "", { type: "search", placeholder: label, "aria-label": label });
  sheet.earlier = add(earlier, "div", "irl-sheet-list");
  return sheet;
}

function isOpenTo(view, action) {
  return Boolean(view.asked) || !(action === "skip" || typeof action === "number");
}

function paintEarlier(sheet, view) {
  sheet.earlier.replaceChildren();
  for (const { pair, grade, about } of view.earlier) {
    const button = Object.assign(add(sheet.earlier, "button", "", { type: "button" }), { pair });
    add(button, "kbd", "").textContent = grade;
    add(button, "strong", "").textContent = pair[1];
    button.append(` ${about}`);
  }
  if (!view.earlier.length) sheet.earlier.textContent = "No verdicts found.";
}

function say(sheet, message, warning) {
  setText(sheet.status, message);
  sheet.status.classList.toggle("irl-sheet-warning", warning);
}

function paintSheet(sheet, view, before) {
  const { asked, judged, total, file } = view;
  const isNewQuery = Boolean(asked && before?.asked && asked.place !== before.asked.place);
  setText(sheet.place, asked ? `${isNewQuery ? "New query:" : "Query"} ${asked.place}` : "Done");
  sheet.query.classList.toggle("irl-sheet-new", isNewQuery);
  Object.assign(sheet.bar, { max: total, value: judged });
  setText(sheet.count, `${judged} of ${total} judged`);
  setText(sheet.query, asked ? asked.query : "The whole pool is judged.");
  const grade = asked?.grade ?? null;
  setText(sheet.id, grade === null ? asked?.id ?? "" : `${asked.id} · graded ${grade} earlier`);
  sheet.page.classList.toggle("irl-sheet-revisited", grade !== null);
  setText(sheet.text, asked ? asked.text.trim() || "(This document is empty.)" : `Your judgments are in ${file}.`);
  sheet.page.scrollTop = 0;
  // A button that was truly disabled would hand the keyboard back to the notebook.
  for (const { action, button } of sheet.choices) {
    button.setAttribute("aria-disabled", !isOpenTo(view, action));
    button.setAttribute("aria-current", action === grade);
  }
  say(sheet, view.message || `Each verdict is saved at once to ${file}.`, view.warning);
}

function isInView(element, heights = [0.05, 0.5]) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return heights.some((down) => element.contains(document.elementFromPoint(left + width / 2, top + height * down)));
}

function render({ model, el }) {
  const life = new AbortController(), read = () => JSON.parse(model.get("view"));
  const sheet = buildSheet(el, read().labels);
  let view, readyAt, waking, slow, again, isWaiting = false, wasImpatient = false;

  function holdUntil(time) {
    readyAt = time;
    clearTimeout(waking);
    sheet.root.classList.remove("irl-sheet-ready");
    if (time < Infinity) waking = setTimeout(() => sheet.root.classList.add("irl-sheet-ready"), time - performance.now());
  }

  function receive(latest) {
    if (view && latest.turn < view.turn) return;
    paintEarlier(sheet, latest);
    if (latest.turn === view?.turn) return;
    const before = view, pause = wasImpatient ? AFTER_A_WAIT : GLANCE;
    view = latest;
    clearTimeout(slow);
    clearInterval(again);
    isWaiting = wasImpatient = false;
    paintSheet(sheet, view, before);
    holdUntil(Infinity);
    requestAnimationFrame(() => holdUntil(performance.now() + pause)); // once it is on the screen
  }

  function act(action, event) {
    if (isWaiting) return void (wasImpatient = true);
    if (!isOpenTo(view, action)) return;
    const isEarly = event.timeStamp < readyAt, isSeen = isInView(sheet.page);
    const onlyLooks = action === "back" || Array.isArray(action);
    isWaiting = onlyLooks || (isSeen && !isEarly);
    holdUntil(isWaiting ? Infinity : Math.max(readyAt, performance.now() + GLANCE));
    if (!isSeen) sheet.root.scrollIntoView({ block: "nearest" });
    if (!isWaiting) return say(sheet, "That did not count. Read this document, and then choose.", true);
    if (!onlyLooks) say(sheet, "Saving…", false);
    const send = () => model.send({ turn: view.turn, action });
    slow = setTimeout(say, SLOW, sheet, WAITING, true);
    again = setInterval(send, AGAIN);
    send();
  }

  // To the notebook, a grade's key is a command: 0 twice restarts the kernel, and 1 makes a heading.
  function takeKeyboard(event) {
    const isGrade = /^\d$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    const isTaken = event.target.closest?.("input, textarea, select, dialog, [contenteditable=true], .irl-sheet, .irl-explorer");
    if (!isGrade || isTaken || !isInView(sheet.root, [0.02, 0.25, 0.5, 0.75, 0.98])) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    sheet.root.scrollIntoView({ block: "nearest" });
    sheet.page.focus({ preventScroll: true });
    if (isWaiting) return;
    holdUntil(performance.now() + GLANCE);
    say(sheet, "That did not count, but the keys work now. Read this document, and then choose.", true);
  }

  for (const { action, button } of sheet.choices) {
    button.addEventListener("click", (event) => {
      if (event.detail) sheet.page.focus({ preventScroll: true }); // so that Space scrolls, and does not grade
      if (event.detail < 2) act(action, event);
    });
  }
  sheet.search.addEventListener("input", () => model.send({ action: "find", text: sheet.search.value }));
  sheet.earlier.addEventListener("click", (event) => {
    const pair = event.target.closest("button")?.pair;
    if (!pair) return;
    sheet.page.focus({ preventScroll: true });
    act(pair, event);
  });
  keepKeys(sheet.root, life.signal);
  window.addEventListener("keydown", takeKeyboard, { capture: true, signal: life.signal });
  onKey(sheet.root, (key, event) => {
    if (event.target === sheet.search) return;
    const choice = sheet.choices.find((each) => each.key === key.toLowerCase());
    if (event.repeat && (choice || key === "Enter")) return () => {};
    if (key === " " && event.target === sheet.page) { // and never the notebook behind it
      return () => sheet.page.scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * sheet.page.clientHeight);
    }
    return choice && (() => act(choice.action, event));
  });
  const update = () => receive(read());
  model.on("change:view", update);
  model.on("msg:custom", receive);
  update();
  return () => {
    life.abort();
    clearInterval(again);
    model.off("change:view", update);
    model.off("msg:custom", receive);
  };
}

export default { render };
