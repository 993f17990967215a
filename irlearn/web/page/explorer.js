// The skin for a web page: a still picture gives way to the explorer.

import { addressOf, eventsIn, eventsInAddress, isInAddress, textOf, withEvent } from "./address.js";
import { paintControls } from "./controls.js";
import { Link, add, paintFrame, paintScreen, setText } from "./painting.js";
import { addButton, listVersions, offerTheFile } from "./progress.js";
import { python } from "./python.js";
import { present, store, withWork } from "./store.js";

const SESSION = "irlearn.web.session";
const REACH = 10; // places on each side of a slider's handle that are worked out ahead of time

// Where a slider may go next, the likeliest first.
function placesNear(here, last) {
  const around = Array.from({ length: REACH }, (_, at) => [here + at + 1, here - at - 1]);
  return [...around[0], 0, last, ...around.flat()].filter((place) => place >= 0 && place <= last && place !== here);
}

// An explorer's link, with the worker at its other end. It also keeps `events`: all that must be done again to get to where it is.
// `onChanged` hears of what the reader does, with the events that led to where it was before.
function connect(cell, { fixed, parts }, onChanged) {
  let latest = parts, asked, ahead = { slider: null };

  // While the reader does nothing, Python works out the views of the slider in use, one at a time.
  async function lookAhead(message) {
    const { slider, views } = ahead, control = fixed.controls.findIndex(({ name }) => name === slider);
    views.forEach((view) => link.foresee(view));
    for (const place of placesNear(link.places[control], fixed.controls[control].texts.length - 1)) {
      if (asked !== message) return;
      if (views.has(place)) continue;
      const view = await python.call(`${SESSION}:foresee`, { cell, event: { set: slider, place } }).catch(() => null);
      if (!view || views !== ahead.views) return;
      views.set(place, view);
      link.foresee(view);
    }
  }

  async function post(message) {
    const { id, events, near } = (asked = message);
    if (near !== ahead.slider || events.some((event) => event.set !== near)) ahead = { slider: near, views: new Map() };
    latest = await python.call(`${SESSION}:answer`, { cell, events }).catch((error) => ({ ...latest, trouble: error.message }));
    const isDone = !latest.trouble;
    const before = events.filter((event) => event.isReplayed).reduce(withEvent, link.events);
    if (isDone) link.events = events.reduce(withEvent, link.events);
    link.receive({ ...latest, answered: id });
    if (isDone && events.some((event) => !event.isReplayed)) onChanged(before, JSON.parse(latest.view).goal[0]);
    if (isDone && ahead.slider) lookAhead(message);
  }

  const link = new Link(fixed, { ...parts, answered: "" }, post, "Waiting for Python…");
  link.events = [];
  python.prepare(() => [`${SESSION}:answer`, { cell, events: link.events }]);
  return link;
}

// The cells that print something of an explorer's state are run again as it changes.
function updateFollowers() {
  for (const output of document.querySelectorAll("[data-follower]")) {
    python.call(`${SESSION}:printed_by`, { cell: Number(output.dataset.follower) })
      .catch((error) => error.message).then((text) => setText(output.firstChild, text));
  }
}

function shareButton(root, link, id, status) {
  const top = root.querySelector(".irl-top");
  const button = add(top, "button", "irl-button", { type: "button", title: "A link to the explorer as it is now" });
  button.textContent = "Copy link";
  button.addEventListener("click", async () => {
    try {
      history.replaceState(null, "", addressOf(id, link.events, link.fixed.controls));
    } catch (error) {
      return setText(status, error.message);
    }
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    if (copied) setText(button, "Copied"); // in full screen, the status is out of sight
    setText(status, copied ? "The link is copied." : "The link is in the address bar: copy it from there.");
  });
  link.on("view", () => {
    setText(button, "Copy link");
    setText(status, "");
  });
}

function replay(link, events) {
  link.edit(...[{ reset: true }, ...events].map((event) => ({ ...event, isReplayed: true })));
}

function followAddress(place, link, status) {
  if (!isInAddress(place.id)) return;
  try {
    replay(link, eventsInAddress(place.id, link.fixed.controls));
  } catch (error) {
    setText(status, `The link could not be followed. ${error.message}`);
  }
  place.scrollIntoView({ behavior: "instant" });
}

// An explorer whose state is kept in the store, and follows it: from a file, say, or another tab.
function keptExplorer(place, key, opened, status) {
  const { controls } = opened.fixed, stored = () => present(store.get(key))?.[0] ?? "";
  let known = "";

  // Once the reader has gone on from a link, a reload must not follow it again.
  const leaveAddress = () => isInAddress(place.id) && history.replaceState(null, "", location.pathname + location.search);

  const link = connect(Number(place.dataset.cell), opened, (before, isReached) => {
    // If the reader went on from a link, and not from their own state, that is set aside.
    const record = store.get(key), aside = stored() === textOf(before, controls) ? [] : [[stored()]];
    known = textOf(link.events, controls);
    store.update(key, withWork(isReached ? { ...record, passed: true, checked: true, answer: [known] } : record, [known], ...aside));
    leaveAddress();
  });
  function show(text) {
    known = text;
    try {
      replay(link, eventsIn(text, controls));
    } catch (error) {
      setText(status, `Your changes could not be made again. ${error.message}`);
    }
  }
  store.watch(() => stored() === known || show(stored()), key);
  listVersions(place, key, ([text]) => text.replaceAll("=", " ").replaceAll("&", ", "), ([text]) => {
    leaveAddress();
    store.update(key, withWork(store.get(key), [text], [stored()]));
  });
  offerTheFile(place, key);
  return link;
}

async function startExplorer(place, key, status) {
  const opened = await python.call(`${SESSION}:open_explorer`, { cell: Number(place.dataset.cell) });
  setText(status, "");
  const link = keptExplorer(place, key, opened, status);
  link.on("view", updateFollowers);
  const root = add(place, "div", "irl-explorer");
  place.querySelector(".irl-still").replaceWith(root);
  add(root, "div", "irl-top");
  paintControls(root, link);
  paintScreen(root, link);
  paintFrame(root, link);
  shareButton(root, link, place.id, status);
  followAddress(place, link, status);
  addEventListener("hashchange", () => followAddress(place, link, status));
}

export function startExplorers(places, lesson) {
  for (const place of places) {
    const status = place.querySelector(".irl-status"), key = `${lesson}/${place.id}`;
    store.watch(() => place.querySelector(".irl-reached").toggleAttribute("hidden", !store.get(key).passed), key);
    place.classList.add("irl-loading");
    const start = async () => {
      setText(status, "Starting Python. This picture will then become interactive…");
      place.classList.add("irl-loading");
      if (isInAddress(place.id)) place.scrollIntoView({ behavior: "instant" });
      await startExplorer(place, key, status).catch((error) => {
        setText(status, `This is a still picture. ${error.message} `);
        addButton(status, "Try again", start);
      });
      place.classList.remove("irl-loading");
    };
    // Python's megabytes must not slow down what the first screen needs.
    if (document.readyState === "complete") start();
    else addEventListener("load", start);
  }
}
