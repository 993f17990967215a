// A reader's answers and progress, in this browser. docs/web.md describes the format.
//
// Each exercise and explorer has a record of its own, so one that is damaged or does not fit spoils
// no other, and two tabs never undo each other's work. A piece of work is a list of texts.

import { MOVED, TASKS } from "./course.js";

export const VERSION = 1;
// Other courses may share this origin.
const SITE = `irlearn:${new URL("../..", import.meta.url).pathname}:`;
const PREFIX = `${SITE}${VERSION}:`;
const SAVED = `${SITE}saved`; // there while a file has all the work

export const same = (work, other) => JSON.stringify(work) === JSON.stringify(other);
const isWork = (work) => Array.isArray(work) && work.every((text) => typeof text === "string");
const isBlank = (work = []) => !work.join("").trim();

// What the page shows. Once a record has passed, `answer` is the work that passed.
export const present = (record) => record.draft ?? record.answer;

// A record with only what belongs in one, or null if it is none.
export function asRecord(value) {
  const { answer, passed, checked, draft, others, changed } = value ?? {};
  const works = [answer, draft].filter((work) => work !== undefined).concat(others ?? []);
  const isSound = typeof passed === "boolean" && works.every(isWork) && Number.isFinite(changed ?? 0);
  return isSound ? { answer, passed, checked: checked === true || undefined, draft, others, changed } : null;
}

// The record with `work` on show, and with `aside` among its other versions.
export function withWork(record, work, ...aside) {
  const answer = record.passed ? record.answer : work, draft = same(work, answer) ? undefined : work;
  const others = [...(record.others ?? []), ...aside].filter(
    (other, at, all) => !isBlank(other) && ![work, answer, ...all.slice(0, at)].some((each) => same(each, other)),
  );
  return { ...record, answer, draft, others: others.length ? others : undefined };
}

// All the work of both. On show is the one that is known to be newer, or else ours.
export function merged(ours, theirs) {
  const isNewer = (theirs.changed ?? 0) > (ours.changed ?? 0) && !isBlank(present(theirs));
  const newer = present(theirs) && (isNewer || isBlank(present(ours))) ? theirs : ours;
  const proof = ({ passed, checked, answer }) => (passed ? 1 + Boolean(checked) + Boolean(answer) : 0);
  const best = proof(theirs) > proof(ours) ? theirs : ours;
  const works = [ours, theirs].flatMap(({ answer, draft, others = [] }) => [...others, answer, draft]);
  return withWork({ ...best, others: [], changed: newer.changed }, present(newer), ...works);
}

// Where the work of a key belongs today. An exercise is followed to another page by its name.
export function keyNow(key) {
  const [page, name] = key.split(/\/(.*)/), has = (each) => TASKS[each].includes(name);
  if (Object.hasOwn(MOVED, key)) return MOVED[key];
  const hasLeft = Object.hasOwn(TASKS, page) && !has(page) && !/^explorer-\d+$/.test(name);
  const home = hasLeft && Object.keys(TASKS).find(has);
  return home ? `${home}/${name}` : key;
}

function orElse(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise; // storage is damaged, full, or turned off
  }
}

class Store extends EventTarget {
  #unkept = new Map(); // what the browser would not take lasts as long as the page
  #persistence;

  get(key) {
    return this.#unkept.get(key) ?? orElse(() => asRecord(JSON.parse(localStorage.getItem(PREFIX + key))), null) ?? { passed: false };
  }

  all() {
    const kept = orElse(() => Object.keys(localStorage), []).filter((name) => name.startsWith(PREFIX));
    const keys = [...kept.map((name) => name.slice(PREFIX.length)), ...this.#unkept.keys()].sort();
    return Object.fromEntries(keys.map((key) => [key, this.get(key)]).filter(([, record]) => record.answer || record.passed));
  }

  // Something that the reader has just done.
  update(key, record) {
    this.put([[key, { ...record, changed: Date.now() }]]);
  }

  put(records) {
    for (const [key, record] of records) {
      this.#unkept.set(key, record);
      orElse(() => {
        localStorage.setItem(PREFIX + key, JSON.stringify(record));
        this.#unkept.delete(key);
      });
    }
    // Without this, a browser may delete a site's storage to make room, or after a time with no visit.
    this.#persistence ??= navigator.storage?.persist?.().catch(() => false);
    orElse(() => localStorage.removeItem(SAVED));
    this.#announce([...records].map(([key]) => key));
  }

  // A record leaves its old key only once the new one holds it.
  followMoves() {
    for (const [key, record] of Object.entries(this.all())) {
      const now = keyNow(key);
      if (now === key) continue;
      this.put([[now, merged(this.get(now), record)]]);
      if (this.isKept(now)) localStorage.removeItem(PREFIX + key);
    }
  }

  isKept(key) {
    return !this.#unkept.has(key);
  }

  get isSaved() {
    return orElse(() => SAVED in localStorage, false) || !Object.keys(this.all()).length;
  }

  markSaved() {
    orElse(() => localStorage.setItem(SAVED, ""));
    this.#announce([]);
  }

  #announce(keys) {
    this.dispatchEvent(Object.assign(new Event("change"), { keys }));
  }

  // Call `show` now, and after every change. With a key, changes to other records are passed over,
  // since a slider stores each of its steps.
  watch(show, key) {
    this.addEventListener("change", ({ keys }) => (!key || !keys || keys.includes(key)) && show());
    show();
  }
}

export const store = new Store();
store.followMoves();
// Another tab has written, or the Back button has brought this page out of the browser's memory.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => store.dispatchEvent(new Event("change")));
