// An explorer's sliders and menus, as the browser's own inputs.

import { acceptTyping, add } from "./painting.js";
import { followRange } from "./range.js";

function menu(row, link, control) {
  const { label, texts } = link.fixed.controls[control];
  const select = add(row, "select", "", { "aria-label": label });
  for (const text of texts) select.add(new Option(text));
  select.addEventListener("change", () => link.set(control, select.selectedIndex));
  return (place) => (select.selectedIndex = place);
}

function slider(row, link, control) {
  const { label, texts } = link.fixed.controls[control];
  const range = add(row, "input", "", { type: "range", min: 0, max: texts.length - 1, "aria-label": label });
  // The slider speaks for the box, and the keyboard can do all with it.
  const box = add(row, "input", "irl-readout", { tabindex: -1, inputmode: "decimal", "aria-label": `${label}, typed` });
  box.style.width = `${Math.max(...texts.map((text) => text.length)) + 1}ch`;
  acceptTyping(box, { read: () => box.value, write: (text) => (box.value = text), select: () => box.select() }, link, control);
  followRange(range, (place) => link.set(control, place), () => link.places[control]);
  for (const type of ["focus", "pointerenter"]) range.addEventListener(type, () => link.approach(control));
  let shown;
  return (place) => {
    range.value = place;
    if (place !== shown) box.value = range.ariaValueText = texts[(shown = place)];
  };
}

export function paintControls(root, link) {
  const grid = add(root, "div", "irl-controls");
  link.fixed.controls.forEach(({ label, isMenu }, control) => {
    const row = add(grid, "div", "irl-control");
    add(row, "span", "", { "aria-hidden": "true" }).textContent = label;
    const show = (isMenu ? menu : slider)(row, link, control);
    link.on("places", () => show(link.places[control]));
    show(link.places[control]);
  });
}
