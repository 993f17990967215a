// The judging sheet. A key or a click counts only for a document that has been in view for a
// moment, and nothing is queued: what is pressed while Python is busy is dropped.

const GLANCE = 400; // milliseconds since the document appeared, and since the last press
const AFTER_A_WAIT = 1500; // someone who kept pressing may not notice at once that it has changed
const SLOW = 1000;
const WAITING = "Not saved yet: waiting for Python. If no cell is running, run this cell again.";

function buildSheet(el, labels) {
  const root = add(el, "div", "irl-sheet mathjax_ignore", { role: "group", "aria-label": "Judging" });
  const top = add(root, "div", "irl-sheet-top");
  const sheet = {
    root,
    place: add(top, "strong", "irl-sheet-place"),
    bar: add(top, "progress", "", { "aria-label": "Documents judged" }),
    count: add(top, "span", "irl-sheet-count"),
    query: add(root, "div", "irl-sheet-query", { dir: "auto", "aria-live": "polite" }),
    page: add(root, "div", "irl-sheet-page", { tabindex: 0, role: "region", "aria-label": "Document" }),
  };
  sheet.id = add(sheet.page, "div", "irl-sheet-id");
  sheet.text = add(sheet.page, "div", "irl-sheet-text", { dir: "auto" });
  const row = add(root, "div", "irl-sheet-buttons");
  const choices = [...labels.map((label, grade) => [grade, `${grade}`, label]), ["skip", "s", "Skip"], ["undo", "u", "Undo"]];
  sheet.choices = choices.map(([action, key, label]) => {
    const button = add(row, "button", "", { type: "button", "aria-keyshortcuts": key, "data-action": action });
    add(button, "kbd", "", { "aria-hidden": true }).textContent = key.toUpperCase();
    button.append(label);
    return { action, key, button };
  });
  sheet.status = add(root, "div", "irl-sheet-status", { role: "status" });
  add(root, "div", "irl-sheet-hint").textContent = "To use the keys, click the document first.";
  return sheet;
}

function isOpenTo(view, action) {
  return action === "undo" ? view.canUndo : Boolean(view.asked);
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
  setText(sheet.id, asked?.id ?? "");
  setText(sheet.text, asked ? asked.text.trim() || "(This document is empty.)" : `Your judgments are in ${file}.`);
  sheet.page.scrollTop = 0;
  // A button that was truly disabled would hand the keyboard back to the notebook.
  for (const { action, button } of sheet.choices) button.setAttribute("aria-disabled", !isOpenTo(view, action));
  say(sheet, view.message || `Each verdict is saved at once to ${file}.`, view.warning);
}

function isInView(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [0.05, 0.5].some((down) => element.contains(document.elementFromPoint(left + width / 2, top + height * down)));
}

function render({ model, el }) {
  const life = new AbortController(), read = () => JSON.parse(model.get("view"));
  const sheet = buildSheet(el, read().labels);
  let view, readyAt, waking, slow, isWaiting = false, wasImpatient = false;

  function holdUntil(time) {
    readyAt = time;
    clearTimeout(waking);
    sheet.root.classList.remove("irl-sheet-ready");
    if (time < Infinity) waking = setTimeout(() => sheet.root.classList.add("irl-sheet-ready"), time - performance.now());
  }

  function receive() {
    const before = view, pause = wasImpatient ? AFTER_A_WAIT : GLANCE;
    view = read();
    clearTimeout(slow);
    isWaiting = wasImpatient = false;
    paintSheet(sheet, view, before);
    holdUntil(Infinity);
    requestAnimationFrame(() => holdUntil(performance.now() + pause)); // once it is on the screen
  }

  function act(action, event) {
    if (isWaiting) return void (wasImpatient = true);
    if (!isOpenTo(view, action)) return;
    const isEarly = event.timeStamp < readyAt, isSeen = isInView(sheet.page);
    isWaiting = isSeen && !isEarly;
    holdUntil(isWaiting ? Infinity : Math.max(readyAt, performance.now() + GLANCE));
    if (!isSeen) sheet.root.scrollIntoView({ block: "nearest" });
    if (!isWaiting) return say(sheet, "That did not count. Read this document, and then choose.", true);
    say(sheet, "Saving…", false);
    slow = setTimeout(say, SLOW, sheet, WAITING, true);
    model.send({ turn: view.turn, action });
  }

  for (const { action, button } of sheet.choices) {
    button.addEventListener("click", (event) => {
      if (event.detail) sheet.page.focus({ preventScroll: true }); // so that Space scrolls, and does not grade
      if (event.detail < 2) act(action, event);
    });
  }
  keepKeys(sheet.root, life.signal);
  onKey(sheet.root, (key, event) => {
    const choice = sheet.choices.find((each) => each.key === key.toLowerCase());
    if (event.repeat && (choice || key === "Enter")) return () => {};
    if (key === " " && event.target === sheet.page) { // and never the notebook behind it
      return () => sheet.page.scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * sheet.page.clientHeight);
    }
    return choice && (() => act(choice.action, event));
  });
  model.on("change:view", receive);
  receive();
  return () => {
    life.abort();
    model.off("change:view", receive);
  };
}

export default { render };
