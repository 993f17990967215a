// An explorer's sliders and menus, as the browser's own inputs.

import { acceptTyping, add } from "./painting.js";

const SLIP = 8; // pixels that a finger may move without meaning to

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
  box.addEventListener("focus", () => box.select());
  acceptTyping(box, { read: () => box.value, write: (text) => (box.value = text) }, link, control);
  // A browser moves the handle as soon as a finger lands. That counts only once the finger lifts or
  // goes sideways, since it may have landed there to scroll the page.
  let landed = null;
  const apply = () => landed || link.set(control, range.valueAsNumber);
  const settle = () => {
    landed = null;
    apply();
  };
  range.addEventListener("input", apply);
  range.addEventListener("pointerdown", (event) => (landed = event.pointerType === "touch" ? event : null));
  range.addEventListener("pointermove", ({ x, y }) => landed && Math.abs(x - landed.x) > Math.max(SLIP, Math.abs(y - landed.y)) && settle());
  range.addEventListener("pointerup", () => landed && settle());
  for (const type of ["touchend", "touchcancel"]) range.addEventListener(type, () => {
    range.value = link.places[control];
    landed = null;
  });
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
