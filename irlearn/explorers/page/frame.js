// What surrounds an explorer's view: its heading, its buttons, and its hold on the keyboard.

const FULL_WIDTH = 880; // the least width, in CSS pixels, that the full-screen layout is made for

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
