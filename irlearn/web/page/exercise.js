// An exercise's form. Python marks the answer, and the store keeps it.

import { startEditor } from "./editor.js";
import { add, setText } from "./painting.js";
import { listVersions, offerTheFile } from "./progress.js";
import { python } from "./python.js";
import { present, same, store, withWork } from "./store.js";

const OFFER_STOP = 2; // seconds
const TIME_LIMIT = 20;
const ENDLESS = "Your code was still running, and was stopped. Does every loop come to an end?";

const isOption = (input) => input.type === "radio" || input.type === "checkbox";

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
  });
  form.addEventListener("input", () => store.update(key, withWork(store.get(key), read())));
  form.addEventListener("focusin", () => python.wake());
  form.elements.starter?.addEventListener("click", () => replace(starter));
  listVersions(form, key, (work) => work.join(", "), replace).open = true;
  offerTheFile(form, key);
  startChecking(form, read, onMarked);
  startHelp(form);
  form.querySelector("fieldset").disabled = false;
}
