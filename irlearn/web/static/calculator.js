// The calculator's page. Every number and message on it comes from calculator.py.

import { python } from "./live/python.js";

const MODULE = "irlearn.web.calculator";
const MAX_BYTES = 50 * 2 ** 20;
const form = document.getElementById("calc"), fields = form.elements;
const [state, scores, working, diagnosis, chips, columns] = ["state", "scores", "working", "diagnosis", "chosen", "columns"].map((id) => document.getElementById(`calc-${id}`));

let chosen = { qrels: new Map(), runs: new Map() }; // each file, by the name that it is shown with
let files = { qrels: {}, runs: {} }; // as Python holds them
const stale = new Set([scores, working, diagnosis]);
let hasNewFiles = true, isScored = false, isUpdating = false, hasStarted = false, advice = "";

const typed = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
const ask = (name) => python.call(`${MODULE}:${name}`, { form: { run: "", query: "", ...typed() } });

function say(place, text, className = "trouble") {
  place.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className }));
}

function inBase64([name, file]) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 50 MB, which is the limit on this page. For bigger files, install irlearn.`);
  return new Promise((resolve, reject) => {
    Object.assign(new FileReader(), {
      onload: ({ target }) => resolve([name, target.result.split(",")[1] ?? ""]),
      onerror: () => reject(new Error(`${file.name} could not be read. Choose it again, and not its folder.`)),
    }).readAsDataURL(file);
  });
}

async function sendFiles() {
  const read = async (kind) => Object.fromEntries(await Promise.all([...chosen[kind]].map(inBase64)));
  hasNewFiles = false;
  try {
    files = { qrels: await read("qrels"), runs: await read("runs") };
    if (Object.keys({ ...files.qrels, ...files.runs }).some((name) => /\.xlsx$/i.test(name))) {
      const response = await fetch(new URL("live/workbooks.zip", import.meta.url));
      if (!response.ok) throw new Error("What reads workbooks could not be fetched. Try again, or save the sheet as CSV.");
      [, files.packages] = await inBase64(["", await response.blob()]);
    }
    await python.call(`${MODULE}:keep`, files);
  } catch (error) {
    hasNewFiles = true;
    throw error;
  }
}

// The files wait in the browser, for Back or a reload to find. A fresh visit clears them.
function onShelf(action) {
  return new Promise((resolve, reject) => {
    Object.assign(indexedDB.open(`irlearn:${location.pathname}`), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore("files"),
      onsuccess: ({ target }) => Object.assign(action(target.result.transaction("files", "readwrite").objectStore("files")), {
        onsuccess: (event) => resolve(event.target.result),
        onerror: reject,
      }),
      onerror: reject,
    });
  }).catch(() => null); // storage is full, or turned off
}

function showChosen() {
  chips.replaceChildren(...Object.entries(chosen).flatMap(([kind, named]) => [...named.keys()].map((name) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", ariaLabel: `Remove ${name}` });
    chip.textContent = `${kind === "qrels" ? "Judgments" : "Run"}: ${name} ✕`;
    chip.onclick = (event) => event.detail < 2 && named.delete(name) && filesChanged(kind);
    return chip;
  })));
}

function filesChanged(kind) {
  const isChosen = ({ dataset: { file } }) => file.startsWith("qrels/") ? kind !== "qrels" : chosen.runs.has(file.slice(5, -1));
  columns.replaceChildren(...[...columns.children].filter(isChosen));
  const visit = history.state?.visit ?? `${Math.random()}`;
  history.replaceState({ visit }, "");
  onShelf((shelf) => shelf.put({ visit, chosen }, "chosen"));
  showChosen();
  hasNewFiles = true;
  changed({ target: fields.measures });
}

// Judgments replace the earlier ones. Runs are added, and two of one name are both kept.
function take(input, given) {
  if (input === fields.qrels && given.length) chosen.qrels.clear();
  for (const file of given) {
    const named = chosen[input.name];
    let name = file.name;
    for (let copy = 2; named.has(name); copy++) name = file.name.replace(/(\.\w+(\.gz)?)?$/, ` (${copy})$&`);
    named.set(name, file);
  }
  input.value = "";
  filesChanged(input.name);
}

function askAboutColumns([file, html]) {
  if (![...columns.children].some((each) => each.dataset.file === file)) {
    Object.assign(columns.appendChild(document.createElement("div")), { innerHTML: html }).dataset.file = file;
  }
  say(scores, "Waiting for you to say what the columns hold, above.", "waiting");
}

function offer(menu, values) {
  const chosen = menu.value;
  menu.replaceChildren(...values.map((value) => new Option(value || "All, as a mean", value, false, value === chosen)));
}

// Says whether there are scores, without which there is nothing to work out.
async function showScores() {
  if (fields.source.value === "files") {
    const lacking = [!chosen.qrels.size && "the judgments", !chosen.runs.size && "a run"].filter(Boolean);
    if (lacking.length) return say(scores, `Waiting for ${lacking.join(" and ")}.`, "waiting"), false;
    if (hasNewFiles) await sendFiles();
  }
  const { html, ...menus } = await ask("scores");
  if (menus.columns) return askAboutColumns(menus.columns), false;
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
  if (target.type === "file") return take(target, [...target.files]);
  if (target === fields.missed) fields.relevant.value = ""; // each says what the other would
  if (target === fields.relevant) fields.missed.value = "";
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
    take(input, given);
  }
}

python.prepare(() => [`${MODULE}:keep`, files]);
addEventListener("input", changed);
addEventListener("dragover", dropped);
addEventListener("drop", dropped);
form.addEventListener("submit", (event) => event.preventDefault());
// By now, Back has put back what was typed.
addEventListener("pageshow", async ({ persisted }) => {
  if (persisted) return;
  const kept = await onShelf((shelf) => (history.state?.visit ? shelf.get("chosen") : shelf.clear()));
  if (kept && kept.visit === history.state.visit) ({ chosen } = kept);
  showChosen();
  hasNewFiles = true;
  for (const place of [scores, working, diagnosis]) stale.add(place);
  update();
});
update();
