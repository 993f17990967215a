// The page's end of the line to an exploration. Events go out in order, one message at a time, and
// those made meanwhile wait their turn. The controls follow the reader at once, and follow Python
// only when it has heard everything, so the last action wins however slow the line is.

const PATIENCE = 2000; // milliseconds before the reader is told that Python has not answered

// The parts that live.py makes, put together again.
function unpack(parts) {
  const [view, frames, documents] = [parts.view, parts.frames, parts.documents].map((part) => JSON.parse(part));
  const row = ([id, rank, grade, mark, relevant, moved, adds, share]) =>
    ({ id, rank, grade, mark, relevant, moved, adds, share, title: documents[id][0], about: documents[id][1] });
  const { results } = view;
  return {
    ...view,
    results: results && { ...results, rows: results.rows.map(row), missed: results.missed.map(row) },
    charts: view.charts.map(([description, marks], at) => [description, [frames[at], ...marks]]),
  };
}

// It announces "view", "places", "notice" and "reset".
class Link extends EventTarget {
  #queue = [];
  #awaited = null; // the message that Python has yet to answer
  #near = null; // the slider in use, whose likeliest next views Python sends ahead of time
  #ahead = new Map();
  #latest;
  #shown;
  #timer;

  constructor(fixed, parts, post, silence) {
    super();
    Object.assign(this, { fixed, post, silence, notice: "" });
    this.receive(parts);
  }

  on(type, listener, signal) {
    this.addEventListener(type, listener, { signal });
  }

  set(control, place) {
    const { name, isMenu } = this.fixed.controls[control];
    if (place === this.places[control]) return;
    if (this.#queue.at(-1)?.set === name) this.#queue.pop(); // a drag's steps in between
    this.#queue.push({ set: name, place });
    this.#near = isMenu ? null : name;
    this.#move(this.places.with(control, place));
    this.#flush();
    this.#showAhead();
  }

  approach(control) {
    const { name } = this.fixed.controls[control];
    if (name === this.#near) return;
    this.#near = name;
    this.#flush(true);
  }

  edit(...events) {
    this.#queue.push(...events);
    this.#near = null;
    this.#ahead.clear();
    this.#flush();
  }

  reset() {
    this.#move(this.fixed.controls.map((control) => control.start));
    this.edit({ reset: true });
    this.dispatchEvent(new Event("reset"));
  }

  receive(parts) {
    this.#latest = parts;
    this.#ahead.clear();
    if (parts.answered === this.#awaited?.id) this.#awaited = null;
    clearTimeout(this.#timer);
    this.#tell(parts.trouble ?? "");
    this.#flush();
    if (!this.#awaited) this.#move(parts.places.split(",").filter(Boolean).map(Number));
    // In a fast drag this is the view of a step already passed. It is still the best there is,
    // unless the present step is on show.
    const here = this.places.join();
    if (parts.places === here || this.#shown.places !== here) this.#show(parts);
  }

  foresee(news) {
    if (this.#awaited?.events.concat(this.#queue).some((event) => event.set !== this.#near)) return;
    this.#ahead.set(news.places, { ...this.#latest, ...news });
    this.#showAhead();
  }

  #flush(evenIfEmpty = false) {
    if (this.#awaited || !(this.#queue.length || evenIfEmpty)) return;
    // Random, as another tab may be talking to the same exploration.
    this.#awaited = { id: `${Math.random()}`, events: this.#queue.splice(0), near: this.#near };
    this.#timer = setTimeout(() => this.#tell(this.silence), PATIENCE);
    this.post(this.#awaited);
  }

  #showAhead() {
    const parts = this.#ahead.get(this.places.join());
    if (parts) this.#show(parts);
  }

  #show(parts) {
    const isNew = ["view", "frames", "documents"].some((part) => parts[part] !== this.#shown?.[part]);
    this.#shown = parts;
    if (!isNew) return;
    this.view = unpack(parts);
    this.dispatchEvent(new Event("view"));
  }

  #move(places) {
    this.places = places;
    this.dispatchEvent(new Event("places"));
  }

  #tell(notice) {
    this.notice = notice;
    this.dispatchEvent(new Event("notice"));
  }
}
