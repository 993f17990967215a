// The calculator's page. Every number and message on it comes from calculator.py.

import { python } from "./live/python.js";

const MODULE = "irlearn.web.calculator";
const MAX_BYTES = 50 * 2 ** 20;
const form = document.getElementById("calc"), fields = form.elements;
const [state, scores, working, diagnosis] = ["state", "scores", "working", "diagnosis"].map((id) => document.getElementById(`calc-${id}`));

let files = { qrels: {}, runs: {} }; // as Python holds them
const stale = new Set([scores, working, diagnosis]);
let hasNewFiles = true, isScored = false, isUpdating = false, hasStarted = false, advice = "";

const typed = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
const ask = (name) => python.call(`${MODULE}:${name}`, { form: { run: "", query: "", ...typed() } });

function say(place, text, className = "trouble") {
  place.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className }));
}

function inBase64(file) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 50 MB, which is the limit on this page. For bigger files, install irlearn.`);
  return new Promise((resolve, reject) => {
    Object.assign(new FileReader(), {
      onload: ({ target }) => resolve([file.name, target.result.split(",")[1] ?? ""]),
      onerror: () => reject(new Error(`${file.name} could not be read. Choose it again, and not its folder.`)),
    }).readAsDataURL(file);
  });
}

async function sendFiles() {
  const read = async (input) => Object.fromEntries(await Promise.all([...input.files].map(inBase64)));
  hasNewFiles = false;
  try {
    files = { qrels: await read(fields.qrels), runs: await read(fields.runs) };
    await python.call(`${MODULE}:keep`, files);
  } catch (error) {
    hasNewFiles = true;
    throw error;
  }
}

function offer(menu, values) {
  const chosen = menu.value;
  menu.replaceChildren(...values.map((value) => new Option(value || "All, as a mean", value, false, value === chosen)));
}

// Says whether there are scores, without which there is nothing to work out.
async function showScores() {
  if (fields.source.value === "files") {
    const lacking = [!fields.qrels.files.length && "the judgments", !fields.runs.files.length && "a run"].filter(Boolean);
    if (lacking.length) return say(scores, `Waiting for ${lacking.join(" and ")}.`, "waiting"), false;
    if (hasNewFiles) await sendFiles();
  }
  const { html, ...menus } = await ask("scores");
  scores.innerHTML = html;
  for (const [name, values] of Object.entries(menus)) offer(fields[name], values);
  return true;
}

// One request at a time, always for the form as it is now, so quick typing builds up no queue.
async function update() {
  if (isUpdating) return;
  isUpdating = form.ariaBusy = true;
  state.textContent = hasStarted ? "Working…" : "Starting Python in your browser…";
  for (let place; (place = [scores, diagnosis, working].find((each) => stale.delete(each))); ) {
    try {
      if (place === scores) isScored = await showScores();
      else if (!isScored || (place === diagnosis && !fields.yours.value.trim())) place.replaceChildren();
      else place.innerHTML = await ask(place === working ? "working" : "diagnosis");
    } catch (error) {
      if (place === scores) isScored = false;
      say(place, error.message);
    }
    hasStarted = true;
  }
  isUpdating = form.ariaBusy = false;
  state.textContent = advice;
}

function changed({ target }) {
  if (target.form !== form) return;
  advice = "";
  form.classList.add("edited"); // until then, the example on the page is right
  if (target.type === "file") hasNewFiles = true;
  stale.add(diagnosis);
  if (target !== fields.yours) stale.add(working);
  if (form.contains(target)) stale.add(scores);
  update();
}

// A file that misses its box would otherwise open in place of this page.
function dropped(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  fields.source.value = "files";
  const input = event.target.closest(".drop")?.control, given = [...event.dataTransfer.files];
  if (!input || (given.length > 1 && !input.multiple)) {
    changed({ target: fields.measures });
    advice = state.textContent = "Drop the judgments on the first box, and the runs on the second.";
  } else {
    input.files = event.dataTransfer.files;
    changed({ target: input });
  }
}

python.prepare(() => [`${MODULE}:keep`, files]);
addEventListener("input", changed);
addEventListener("dragover", dropped);
addEventListener("drop", dropped);
form.addEventListener("submit", (event) => event.preventDefault());
update();
