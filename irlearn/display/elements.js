// What the scripts of explorers and of the judging sheet share. They change the page no more than is
// needed: elements persist from view to view, so that focus stays put and nothing flickers.

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function clamp(number, low, high) {
  return Math.min(Math.max(number, low), high);
}

// A notebook gives the keyboard to its cell if the element that had it is taken away.
function discard(element) {
  if (element.contains(document.activeElement)) element.closest(".irl-explorer")?.focus({ preventScroll: true });
  element.remove();
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setMarkup(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}

// Give `parent` one child for each item, reusing those that it has.
function fill(parent, items, create, update) {
  while (parent.children.length > items.length) discard(parent.lastChild);
  items.forEach((item, place) => update(parent.children[place] ?? create(parent), item));
}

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

// A notebook takes keys for commands, such as x to cut a cell or Ctrl+Backspace to merge two, and may
// listen before any of its outputs can. Only the window hears a key sooner, so that is where all but
// Ctrl+S are stopped, and plain ones passed to `onKey`. The browser's own shortcuts still work.
function keepKeys(root, signal) {
  root.tabIndex = -1; // a click anywhere inside brings the keyboard with it
  const keep = (event) => {
    const isShortcut = event.ctrlKey || event.metaKey;
    if (!root.contains(event.target) || (isShortcut && event.key.toLowerCase() === "s")) return;
    event.stopImmediatePropagation();
    if (isShortcut || event.altKey) return;
    event.target.dispatchEvent(new CustomEvent("irl-key", { detail: event, bubbles: true }));
  };
  window.addEventListener("keydown", keep, { capture: true, signal });
}
