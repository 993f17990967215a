// A reader's answers and progress, in this browser. docs/web.md describes the format.
//
// Each exercise has an item of its own, so one that is damaged or does not fit spoils no other, and
// two tabs never undo each other's work.

export const VERSION = 1;
// Other courses may share this origin.
const PREFIX = `irlearn:${new URL("../..", import.meta.url).pathname}:${VERSION}:`;

// A record with only what belongs in one, or null if it is none.
export function asRecord(value) {
  const { answer, passed } = value ?? {};
  const isTexts = Array.isArray(answer) && answer.every((text) => typeof text === "string");
  return typeof passed === "boolean" && (answer === undefined || isTexts) ? { answer, passed } : null;
}

function orElse(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise; // storage is damaged, full, or turned off
  }
}

// It announces "change".
class Store extends EventTarget {
  #unkept = new Map(); // what the browser would not take lasts as long as the page

  get(key) {
    return this.#unkept.get(key) ?? orElse(() => asRecord(JSON.parse(localStorage.getItem(PREFIX + key))), null) ?? { passed: false };
  }

  all() {
    const kept = orElse(() => Object.keys(localStorage), []).filter((name) => name.startsWith(PREFIX));
    const keys = [...kept.map((name) => name.slice(PREFIX.length)), ...this.#unkept.keys()].sort();
    return Object.fromEntries(keys.map((key) => [key, this.get(key)]).filter(([, record]) => record.answer || record.passed));
  }

  update(key, change) {
    return this.updateAll([[key, change]]);
  }

  // Whether the browser kept them all.
  updateAll(changes) {
    for (const [key, change] of changes) {
      const record = { ...this.get(key), ...change };
      this.#unkept.set(key, record);
      orElse(() => {
        localStorage.setItem(PREFIX + key, JSON.stringify(record));
        this.#unkept.delete(key);
      });
    }
    this.dispatchEvent(new Event("change"));
    return changes.every(([key]) => !this.#unkept.has(key));
  }
}

export const store = new Store();
// Another tab has written, or the Back button has brought this page out of the browser's memory.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => store.dispatchEvent(new Event("change")));
