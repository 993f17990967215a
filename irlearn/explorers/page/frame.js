// What surrounds an explorer's view: its heading, its buttons, and its hold on the keyboard.

const FULL_WIDTH = 880; // the least width, in CSS pixels, that the full-screen layout is made for

// `choose(key, event)` returns what to do about a key pressed inside an element, if anything.
function onKey(element, choose) {
  element.addEventListener("irl-key", (signal) => {
    const action = choose(signal.detail.key, signal.detail);
    if (!action) return;
    signal.stopPropagation();
    signal.detail.preventDefault();
    action();
  });
}

// A notebook takes plain keys for commands, such as x to cut a cell, and may listen before any of
// its outputs can. Only the window hears a key sooner, so that is where they are stopped and passed
// to `onKey`. The browser still acts on them, and shortcuts such as Ctrl+S go their usual way.
function keepKeys(root, signal) {
  root.tabIndex = -1; // a click anywhere inside brings the keyboard with it
  const keep = (event) => {
    if (!root.contains(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopImmediatePropagation();
    event.target.dispatchEvent(new CustomEvent("irl-key", { detail: event, bubbles: true }));
  };
  window.addEventListener("keydown", keep, { capture: true, signal });
}

// The largest size at which all of it is in view. An upright phone keeps its size, and scrolls.
function fitScreen(root) {
  root.style.zoom = "";
  if (!root.classList.contains("irl-full") || innerWidth < innerHeight) return;
  for (let zoom = Math.max(innerWidth / FULL_WIDTH, 0.6); zoom >= 0.6; zoom -= 0.02) {
    root.style.zoom = zoom;
    if (root.scrollHeight <= root.clientHeight) return;
  }
}

// A popover fills the window even from inside a notebook's cell, and where the browser allows it the
// window fills the screen.
function fullScreenButton(root, button, signal) {
  const isFull = () => root.classList.contains("irl-full");
  function setFull(full) {
    if (full === isFull()) return;
    // The page behind keeps its length, and so the reader's place.
    root.parentElement.style.minHeight = full ? `${root.parentElement.offsetHeight}px` : "";
    root.classList.toggle("irl-full", full);
    root.popover = full ? "manual" : null;
    if (full) root.showPopover();
    else if (document.fullscreenElement) document.exitFullscreen();
    setText(button, full ? "Leave full screen" : "Full screen");
    fitScreen(root);
    button.focus({ preventScroll: true });
  }
  setText(button, "Full screen");
  button.addEventListener("click", async (event) => {
    if (event.detail > 1) return;
    if (isFull()) return setFull(false);
    await document.documentElement.requestFullscreen?.().catch(() => {});
    setFull(true);
  });
  onKey(root, (key) => key === "Escape" && isFull() && (() => setFull(false)));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || setFull(false), { signal });
  window.addEventListener("resize", () => fitScreen(root), { signal });
}

function paintFrame(root, link, signal) {
  const { title, subtitle } = link.fixed, top = root.querySelector(".irl-top");
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", `Explorer: ${title}`);
  const heading = add(top, "div", "irl-heading");
  add(heading, "strong", "").textContent = title;
  heading.append(` ${subtitle}`);
  const reset = add(top, "button", "irl-button", { type: "button", title: "Back to the start" });
  reset.textContent = "Reset";
  reset.addEventListener("click", () => link.reset());
  fullScreenButton(root, add(top, "button", "irl-button", { type: "button" }), signal);
  keepKeys(root, signal);
}
