// An explorer's link, with the worker at its other end.

import { withEvent } from "./address.js";
import { Link } from "./painting.js";
import { python } from "./python.js";

const SESSION = "irlearn.web.session";
const REACH = 10; // places on each side of a slider's handle that are worked out ahead of time

// Where a slider may go next, the likeliest first.
function placesNear(here, last) {
  const around = Array.from({ length: REACH }, (_, at) => [here + at + 1, here - at - 1]);
  return [...around[0], 0, last, ...around.flat()].filter((place) => place >= 0 && place <= last && place !== here);
}

// The link also keeps `events`: all that must be done again to get to where it is.
// `onChanged` hears of what the reader does, with the events that led to where it was before.
export function connect(cell, { fixed, parts }, onChanged) {
  let latest = parts, asked, ahead = { slider: null };

  // While the reader does nothing, Python works out the views of the slider in use, one at a time.
  async function lookAhead(message) {
    const { slider, views } = ahead, control = fixed.controls.findIndex(({ name }) => name === slider);
    views.forEach((view) => link.foresee(view));
    for (const place of placesNear(link.places[control], fixed.controls[control].texts.length - 1)) {
      if (asked !== message) return;
      if (views.has(place)) continue;
      const view = await python.call(`${SESSION}:foresee`, { cell, event: { set: slider, place } }).catch(() => null);
      if (!view || view.trouble || views !== ahead.views) return;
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
