// The skin for a web page: a still picture gives way to the explorer.

import { addressOf, eventsInAddress } from "./address.js";
import { connect } from "./connection.js";
import { paintControls } from "./controls.js";
import { add, paintFrame, paintScreen, setText } from "./painting.js";
import { python } from "./python.js";
import { store } from "./store.js";

const SESSION = "irlearn.web.session";

// The cells that print something of an explorer's state are run again as it changes.
function updateFollowers() {
  for (const output of document.querySelectorAll("[data-follower]")) {
    python.call(`${SESSION}:printed_by`, { source: output.dataset.follower })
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

function followAddress(place, link, status) {
  try {
    const events = eventsInAddress(place.id, link.fixed.controls);
    if (!events) return;
    link.edit(...[{ reset: true }, ...events].map((event) => ({ ...event, isShared: true })));
  } catch (error) {
    setText(status, `The link could not be followed. ${error.message}`);
  }
  place.scrollIntoView({ behavior: "instant" });
}

async function startExplorer(place, lesson) {
  const cell = Number(place.dataset.cell), status = place.querySelector(".irl-status");
  const opened = await python.call(`${SESSION}:open_explorer`, { cell });
  const link = connect(cell, opened, () => store.update(`${lesson}/${place.id}`, { passed: true }));
  link.on("view", updateFollowers);
  const root = add(place, "div", "irl-explorer");
  add(root, "div", "irl-top");
  paintControls(root, link);
  paintScreen(root, link);
  paintFrame(root, link);
  shareButton(root, link, place.id, status);
  place.querySelector(".irl-still").remove();
  setText(status, "");
  followAddress(place, link, status);
  addEventListener("hashchange", () => followAddress(place, link, status));
}

export function startExplorers(places, lesson) {
  for (const place of places) {
    const status = place.querySelector(".irl-status");
    const start = async () => {
      setText(status, "Starting Python, to bring this picture to life…");
      place.classList.add("irl-loading");
      if (location.hash.startsWith(`#${place.id}&`)) place.scrollIntoView({ behavior: "instant" });
      await startExplorer(place, lesson).catch((error) => {
        setText(status, `This is a still picture. ${error.message} `);
        Object.assign(add(status, "button", "irl-button", { type: "button" }), { textContent: "Try again", onclick: start });
      });
      place.classList.remove("irl-loading");
    };
    start();
  }
}
