// Changing the page no more than is needed. Elements persist from view to view, so that focus
// stays put and nothing flickers. __init__.py joins the scripts of this folder into one module.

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
