// An exercise's form. Python marks the answer, and the store keeps it.

import { startEditor } from "./editor.js";
import { add } from "./painting.js";
import { python } from "./python.js";
import { store } from "./store.js";

const OFFER_STOP = 2; // seconds
const TIME_LIMIT = 20;
const ENDLESS = "Your code was still running, and was stopped. Does every loop come to an end?";

const isOption = (input) => input.type === "radio" || input.type === "checkbox";

function startChecking(form, read, onPassed) {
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
      if (passed) onPassed();
    } catch (error) {
      say(error.message, "irl-trouble");
    }
    timers.forEach(clearTimeout);
    if (document.activeElement === stop) check.focus();
    stop.hidden = true;
    form.classList.remove("irl-loading");
    feedback.classList.toggle("irl-outdated", `${typed}` !== `${read()}`);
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
  const warning = add(form, "p", "irl-trouble", { role: "alert", hidden: "" });
  const keep = (change) => {
    warning.hidden = store.update(key, change);
    warning.textContent = warning.hidden ? "" : "This browser will not keep your answer: its storage is full or turned off. Before you leave the page, use Save to a file, under the last exercise.";
  };
  function show() {
    const { answer, passed } = store.get(key);
    form.querySelector(".irl-passed").hidden = !passed;
    if (answer && JSON.stringify(answer) !== JSON.stringify(read())) {
      inputs.forEach((input, at) => (isOption(input) ? (input.checked = answer.includes(input.value)) : (input.value = answer[at] ?? "")));
    }
    fit?.();
  }
  form.addEventListener("input", () => keep({ answer: read() }));
  form.addEventListener("focusin", () => python.wake());
  store.addEventListener("change", show);
  show();
  startChecking(form, read, () => keep({ passed: true }));
  startHelp(form);
  form.querySelector("fieldset").disabled = false;
}
