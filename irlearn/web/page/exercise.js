// An exercise's form. Python marks the answer, and the store keeps it.

import { add, setText } from "./painting.js";
import { listVersions, offerTheFile } from "./progress.js";
import { python } from "./python.js";
import { present, same, store, withWork } from "./store.js";

const OFFER_STOP = 2; // seconds
const TIME_LIMIT = 20;
const ENDLESS = "Your code was still running, and was stopped. Does every loop come to an end?";
const INDENT = "    ";

const isOption = (input) => input.type === "radio" || input.type === "checkbox";
const runCellsAbove = (form) => python.call("irlearn.web.session:run_to", { cell: Number(form.dataset.cell) });

function startChecking(form, read, onMarked) {
  const feedback = form.querySelector(".irl-feedback"), { check, stop } = form.elements;
  const say = (text, className) => {
    feedback.replaceChildren();
    add(feedback, "p", className).textContent = text;
  };
  let running = null;
  const halt = () => running?.abort(new Error(ENDLESS));
  stop.addEventListener("click", halt);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (running) return;
    running = new AbortController();
    const typed = read(), timers = [];
    const onRun = () => {
      say("Checking…", "irl-status");
      timers.push(setTimeout(() => (stop.hidden = false), 1000 * OFFER_STOP), setTimeout(halt, 1000 * TIME_LIMIT));
    };
    say("Waiting for Python…", "irl-status");
    form.classList.add("irl-loading");
    try {
      await runCellsAbove(form);
      const cell = Number(form.dataset.cell);
      const { passed, html } = await python.call("irlearn.web.session:check", { cell, typed }, { signal: running.signal, onRun });
      feedback.innerHTML = html; // in which Python has escaped the reader's text
      onMarked(typed, passed);
    } catch (error) {
      say(error.message, "irl-trouble");
    }
    timers.forEach(clearTimeout);
    if (document.activeElement === stop) check.focus();
    stop.hidden = true;
    form.classList.remove("irl-loading");
    feedback.classList.toggle("irl-outdated", !same(typed, read()));
    running = null;
  });
  form.addEventListener("input", () => feedback.classList.add("irl-outdated"));
}

// Unlike setting the value, this can be undone.
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

function shiftLines(area, lineStart, outward) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const lineEnd = `${value}\n`.indexOf("\n", Math.max(end - 1, start));
  const old = value.slice(lineStart, lineEnd);
  const shifted = outward ? old.replace(/^ {1,4}/gm, "") : old.replace(/^/gm, INDENT);
  if (shifted === old) return;
  area.setSelectionRange(lineStart, lineEnd);
  type(shifted);
  const caret = Math.max(start + shifted.length - old.length, lineStart);
  area.setSelectionRange(...(start === end ? [caret, caret] : [lineStart, lineStart + shifted.length]));
}

// A text area that knows enough Python to indent. Esc and then Tab leaves it, and so does a Tab that
// follows the one that entered it.
function startEditor(area) {
  let keepsTab = false;
  const fit = () => (area.rows = Math.min(Math.max(area.value.split("\n").length + 1, 6), 30));
  area.addEventListener("input", fit);
  area.addEventListener("blur", () => (keepsTab = false));
  area.addEventListener("click", () => (keepsTab = true));
  area.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event, { value, selectionStart: start, selectionEnd: end } = area;
    if (key !== "Tab" && key !== "Shift") keepsTab = key !== "Escape";
    const lineStart = start && value.lastIndexOf("\n", start - 1) + 1, before = value.slice(lineStart, start);
    if (event.isComposing) return;
    if (key === "Enter" && (event.ctrlKey || event.metaKey || shiftKey)) area.form.requestSubmit();
    else if (key === "Enter") type(`\n${before.match(/^ */)[0]}${/:\s*$/.test(before) ? INDENT : ""}`);
    else if (key === "Tab" && keepsTab) shiftLines(area, lineStart, shiftKey);
    else if (key === "Backspace" && start === end && /^( {4})+$/.test(before)) shiftLines(area, lineStart, true);
    else return;
    event.preventDefault();
  });
  return fit;
}

function startHelp(form) {
  const { hint, solution } = form.elements, hints = form.querySelector(".irl-hints");
  hint.addEventListener("click", (event) => {
    if (event.detail > 1) return; // a double click would give two away
    hints.querySelector(":scope > [hidden]")?.removeAttribute("hidden");
    hint.ariaDisabled = !hints.querySelector(":scope > [hidden]");
  });
  solution.addEventListener("click", () => {
    const solved = form.querySelector(".irl-solution");
    solved.hidden = !solved.hidden;
    solution.ariaExpanded = !solved.hidden;
  });
}

export function startExercise(form, lesson) {
  const key = `${lesson}/${form.dataset.name}`, inputs = [...form.querySelectorAll("[name=answer]")];
  const read = () => inputs.filter((input) => !isOption(input) || input.checked).map((input) => input.value);
  const fit = inputs[0].type === "textarea" ? startEditor(inputs[0]) : null;
  const starter = fit ? [inputs[0].defaultValue] : [];

  // What was there is set aside, so that no button loses any work.
  function replace(work) {
    store.update(key, withWork(store.get(key), work, ...[read()].filter((old) => !same(old, starter))));
    inputs.find((input) => !isOption(input) || input.checked)?.focus();
  }
  function onMarked(typed, passed) {
    const record = store.get(key);
    if (passed) store.update(key, withWork({ ...record, passed, checked: true, answer: typed }, read()));
    // An older record may hold, as its answer, text that was typed after it had passed.
    else if (record.passed && !record.checked && same(record.answer, typed)) store.update(key, withWork({ ...record, answer: undefined }, read()));
  }
  store.watch(() => {
    const record = store.get(key), work = present(record), mark = form.querySelector(".irl-passed");
    mark.hidden = !record.passed;
    setText(mark, record.checked && !record.draft ? "✓ Passed" : "✓ Passed earlier");
    if (work && !same(work, read())) {
      inputs.forEach((input, at) => (isOption(input) ? (input.checked = work.includes(input.value)) : (input.value = work[at] ?? "")));
      form.querySelector(".irl-feedback").classList.add("irl-outdated");
    }
    fit?.();
  }, key);
  form.addEventListener("input", () => store.update(key, withWork(store.get(key), read())));
  form.addEventListener("focusin", () => runCellsAbove(form).catch(() => {})); // Check will report any trouble
  form.elements.starter?.addEventListener("click", () => replace(starter));
  listVersions(form, key, (work) => work.join(", "), replace).open = true;
  offerTheFile(form, key);
  startChecking(form, read, onMarked);
  startHelp(form);
  form.querySelector("fieldset").disabled = false;
}
