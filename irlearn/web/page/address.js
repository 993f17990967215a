// An explorer's state as the events that lead to it, and those as the end of a link:
//
//   #explorer-1&set=popularity:0.4&move=marmalade:5&nudge=jars:-1&fetch=pectin&grade=jars:2&open=q1
//
// What follows a # is never sent to a server. The browser's storage keeps the same text.

import { MOVED } from "./course.js";

const MAX_EVENTS = 500;

// The events so far with one more, leaving out those that no longer matter.
export function withEvent(events, event) {
  if (event.reset) return [];
  const lastEdit = events.findLastIndex((each) => !each.set);
  const same = events.filter((each, at) => at > lastEdit && event.set && each.set === event.set);
  // After an edit by hand one stays, since moving a slider away and back may undo that edit.
  const needless = lastEdit < 0 ? same : same.slice(0, -1);
  return [...events.filter((each) => !needless.includes(each)), event];
}

export function textOf(events, controls) {
  const part = (kind, name, value) => `${kind}=${[name, value].filter((each) => each !== undefined).map(encodeURIComponent).join(":")}`;
  const parts = events.map((event) => {
    if ("set" in event) return part("set", event.set, controls.find(({ name }) => name === event.set).texts[event.place]);
    if ("fetch" in event) return part("fetch", event.fetch);
    if ("open" in event) return part("open", event.open ?? "");
    if ("regrade" in event) return part("grade", event.regrade, event.to ?? "");
    return "by" in event ? part("nudge", event.move, event.by) : part("move", event.move, event.to);
  });
  return parts.join("&");
}

export function addressOf(id, events, controls) {
  if (events.length > MAX_EVENTS) throw new Error(`A link holds at most ${MAX_EVENTS} changes. Press Reset, and make fewer.`);
  return `${location.origin}${location.pathname}#${id}&${textOf(events, controls)}`;
}

function decoded(texts) {
  try {
    return texts.map(decodeURIComponent);
  } catch {
    return []; // as when a mail program has cut the link short
  }
}

// A link to an explorer that has moved to another page leads on to it.
export function followMove() {
  const page = decoded([location.pathname.split("/").at(-1).replace(/\.html$/, "")]);
  const [, id, changes] = location.hash.match(/^#?([^&]*)(.*)/), now = MOVED[`${page}/${id}`];
  if (now && now !== `${page}/${id}`) location.replace(now.replace("/", ".html#") + changes);
}

export const isInAddress = (id) => location.hash.startsWith(`#${id}&`);

export function eventsInAddress(id, controls) {
  const events = eventsIn(location.hash.slice(`#${id}&`.length), controls);
  if (events.length > MAX_EVENTS) throw new Error(`It holds more than ${MAX_EVENTS} changes.`);
  return events;
}

export function eventsIn(text, controls) {
  return text.split("&").filter(Boolean).map((part) => {
    const [, kind, name, value] = decoded(part.match(/^(\w+)=([^:]*):?(.*)$/));
    const number = value ? Number(value) : NaN;
    const place = controls.find((control) => control.name === name)?.texts.indexOf(value);
    if (kind === "set" && place >= 0) return { set: name, place };
    if (kind === "fetch") return { fetch: name };
    if (kind === "open") return { open: name || null };
    if (kind === "move" && Number.isInteger(number)) return { move: name, to: number };
    if (kind === "nudge" && Number.isInteger(number)) return { move: name, by: number };
    if (kind === "grade" && (!value || Number.isFinite(number))) return { regrade: name, to: value ? number : null };
    throw new Error(`This explorer has no “${part.slice(0, 60)}”.`);
  });
}
