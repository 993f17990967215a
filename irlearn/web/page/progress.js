// Progress on the course's map, and in a file.

import { TASKS } from "./course.js";
import { add, setText } from "./painting.js";
import { VERSION, asRecord, store } from "./store.js";

const FORMAT = "irlearn-progress";
const MAX_BYTES = 2e6;

const done = (lesson) => TASKS[lesson].filter((task) => store.get(`${lesson}/${task}`).passed).length;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function whenChanged(show) {
  store.addEventListener("change", show);
  show();
}

export function markTheMap() {
  for (const anchor of document.querySelectorAll(".irl-map li > a, #the-map td:first-child > a")) {
    const lesson = decodeURIComponent(anchor.pathname.split("/").at(-1).replace(/\.html$/, ""));
    if (!TASKS[lesson]?.length) continue;
    const mark = add(anchor.parentElement, "span", "irl-done");
    whenChanged(() => {
      const count = done(lesson), total = TASKS[lesson].length;
      mark.hidden = !count;
      mark.style.setProperty("--share", `${(100 * count) / total}%`);
      setText(mark, `${count === total ? "✓ " : ""}${count} of ${total} done`);
    });
  }
}

function save() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, records: store.all() }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${FORMAT}.json` }).click();
}

async function recordsIn(file) {
  if (file.size > MAX_BYTES) throw new Error("It is over 2 MB, which no progress file is.");
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format !== FORMAT) throw new Error("It is not a progress file, or it is damaged.");
  if (saved.version !== VERSION) throw new Error(`It is in another version of the format, and this site reads version ${VERSION}.`);
  if (saved.records?.constructor !== Object) throw new Error("It is damaged.");
  return Object.entries(saved.records).map(([key, value]) => [key, asRecord(value)]);
}

// An answer that is already here gives way only to one that passed where it did not.
async function load(file) {
  const records = await recordsIn(file), sound = records.filter(([, record]) => record);
  const isEmpty = ({ answer = [] }) => !answer.join("").trim();
  const taken = sound.filter(([key, { passed }]) => !store.get(key).passed && (passed || isEmpty(store.get(key))));
  const isKept = store.updateAll(taken);
  return [
    `Loaded ${counted(taken.length, "answer")}.`,
    sound.length > taken.length && `Kept ${sound.length - taken.length} that you already had here.`,
    records.length > sound.length && `Left out ${records.length - sound.length} that could not be read.`,
    !isKept && "This browser's storage is full or turned off, so keep the file.",
  ].filter(Boolean).join(" ");
}

export function startProgress(box) {
  const buttons = box.querySelector("fieldset"), picker = box.querySelector("input");
  const total = box.querySelector(".irl-total"), outcome = box.querySelector(".irl-outcome"), promise = total.textContent;
  whenChanged(() => {
    const count = Object.keys(TASKS).reduce((sum, lesson) => sum + done(lesson), 0);
    setText(total, `You have done ${count} of the course's ${Object.values(TASKS).flat().length} goals and exercises. ${promise}`);
  });
  buttons.elements.save.addEventListener("click", (event) => event.detail > 1 || save());
  buttons.elements.load.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (file) setText(outcome, await load(file).catch((error) => `Nothing was loaded from ${file.name}. ${error.message}`));
    picker.value = "";
  });
  buttons.disabled = false;
}
