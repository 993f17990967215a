// A browser moves a slider's handle as soon as a finger lands. That counts only once the finger lifts
// or goes sideways, since it may have landed there to scroll the page.
export function followRange(range, set, current) {
  const SLIP = 8; // pixels that a finger may move without meaning to
  let landed = null;
  const apply = () => landed || set(range.valueAsNumber);
  const settle = () => {
    landed = null;
    apply();
  };
  range.addEventListener("input", apply);
  range.addEventListener("pointerdown", (event) => (landed = event.pointerType === "touch" ? event : null));
  range.addEventListener("pointermove", ({ x, y }) => landed && Math.abs(x - landed.x) > Math.max(SLIP, Math.abs(y - landed.y)) && settle());
  range.addEventListener("pointerup", () => landed && settle());
  for (const type of ["touchend", "touchcancel"]) range.addEventListener(type, () => {
    range.value = current();
    landed = null;
  });
}
