// Stored work as a reader sees it: on the course's map, beside each task, and in a file.

import { TASKS } from "./course.js";
import { add, setText } from "./painting.js";
import { VERSION, asRecord, keyNow, merged, present, same, store, withWork } from "./store.js";

const FORMAT = "irlearn-progress";
const MAX_BYTES = 2e6;
const AT_RISK = "A browser may delete your work: Safari does after a week or more without a visit.";
const NOT_KEPT = "This browser will not keep your work: its storage is full or turned off.";

const done = (lesson) => TASKS[lesson].filter((task) => store.get(`${lesson}/${task}`).passed).length;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function addButton(parent, text, onclick) {
  return Object.assign(add(parent, "button", "irl-button", { type: "button" }), { textContent: text, onclick });
}

export function markTheMap() {
  for (const anchor of document.querySelectorAll(".irl-map li > a, #the-map td:first-child > a")) {
    const lesson = decodeURIComponent(anchor.pathname.split("/").at(-1).replace(/\.html$/, ""));
    if (!TASKS[lesson]?.length) continue;
    const mark = add(anchor.parentElement, "span", "irl-done");
    store.watch(() => {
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
  store.markSaved();
}

// Offers the file: at once if the browser will not keep a record, or else under the first task that
// is passed on this visit.
let firstPassed = null;
export function offerTheFile(place, key) {
  const offer = add(place, "p", "irl-offer"), reason = add(offer, "span", "", { role: "alert" });
  addButton(offer, "Keep a copy in a file", (event) => event.detail > 1 || save());
  const hadPassed = store.get(key).passed;
  store.watch(() => {
    if (!hadPassed && store.get(key).passed) firstPassed ??= key;
    offer.toggleAttribute("hidden", store.isKept(key) && (firstPassed !== key || store.isSaved));
    setText(reason, offer.hidden ? "" : `${store.isKept(key) ? AT_RISK : NOT_KEPT} `);
  });
}

// Lists a record's work that is not on show. `asText` writes a piece, and `show` puts it on show.
export function listVersions(place, key, asText, show) {
  const box = add(place, "details", "irl-versions"), title = add(box, "summary", ""), list = add(box, "ul", "");
  function addVersion(label, work) {
    const item = add(list, "li", "");
    add(item, "span", "").textContent = label;
    add(item, "pre", "", { tabindex: 0 }).textContent = asText(work);
    addButton(item, "Put back", () => show(work));
    return item;
  }
  function discard(work) {
    const record = store.get(key);
    store.update(key, withWork({ ...record, others: record.others.filter((other) => !same(other, work)) }, present(record)));
  }
  let listed;
  store.watch(() => {
    const { answer, checked, draft, others = [] } = store.get(key), passing = draft && answer;
    if (same(listed, [passing, checked, others])) return;
    listed = [passing, checked, others];
    list.replaceChildren();
    if (passing) addVersion(checked ? "This one passed" : "An earlier one", passing);
    for (const other of others) addButton(addVersion("Another of yours", other), "Discard", () => discard(other));
    title.textContent = `Your other versions (${list.children.length})`;
    box.hidden = !list.children.length;
  }, key);
  return box;
}

async function recordsIn(file) {
  if (file.size > MAX_BYTES) throw new Error("It is over 2 MB, which no progress file is.");
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format !== FORMAT) throw new Error("It is not a progress file, or it is damaged.");
  if (saved.version !== VERSION) throw new Error(`It is in another version of the format, and this site reads version ${VERSION}.`);
  if (saved.records?.constructor !== Object) throw new Error("It is damaged.");
  return Object.entries(saved.records).map(([key, value]) => [keyNow(key), asRecord(value)]);
}

async function load(file) {
  const records = await recordsIn(file), sound = records.filter(([, record]) => record);
  const loaded = new Map(); // a file may hold a record under both its old key and its new one
  for (const [key, record] of sound) loaded.set(key, merged(loaded.get(key) ?? store.get(key), record));
  const differing = sound.filter(([key, record]) => [store.get(key), record].every((each) => present(each)?.join("")) && !same(present(store.get(key)), present(record)));
  const wasEmpty = !Object.keys(store.all()).length;
  store.put(loaded);
  if (wasEmpty) store.markSaved();
  return [
    `Loaded ${counted(loaded.size, "answer")}.`,
    differing.length && `For ${differing.length}, you had a different one here. Both are kept: see “Your other versions” under each.`,
    records.length > sound.length && `Left out ${records.length - sound.length} that could not be read.`,
    ![...loaded.keys()].every((key) => store.isKept(key)) && "This browser's storage is full or turned off, so keep the file.",
  ].filter(Boolean).join(" ");
}

export function startProgress(box) {
  const buttons = box.querySelector("fieldset"), picker = box.querySelector("input");
  const total = box.querySelector(".irl-total"), outcome = box.querySelector(".irl-outcome"), promise = total.textContent;
  store.watch(() => {
    const count = Object.keys(TASKS).reduce((sum, lesson) => sum + done(lesson), 0);
    const risk = store.isSaved ? "" : ` ${AT_RISK} Save it to a file.`;
    setText(total, `You have done ${count} of the course's ${Object.values(TASKS).flat().length} goals and exercises. ${promise}${risk}`);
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
