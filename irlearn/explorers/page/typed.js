// A number typed beside a slider.

function numberIn(text) {
  const digits = text.replace(/[\s%]/g, "").replace("−", "-");
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(digits); // 1,000 is a thousand, and 0,5 a half
  return digits ? Number(digits.replaceAll(",", grouped ? "" : ".")) : NaN;
}

// The place of the setting that is nearest to what was typed, or -1 if that is no number.
function placeOfTyped(texts, typed) {
  const exact = texts.indexOf(typed.trim().toLowerCase());
  let wanted = numberIn(typed);
  if (exact >= 0 || !Number.isFinite(wanted)) return exact;
  if (texts[0].endsWith("%") && !typed.includes("%") && wanted < 1) wanted *= 100;
  const distances = texts.map((text) => Math.abs(numberIn(text) - wanted));
  return distances.indexOf(Math.min(...distances.filter(Number.isFinite)));
}

// Enter or leaving the box applies it, and Escape gives it up. `text` reads, writes and selects it.
function acceptTyping(box, text, link, control) {
  const { texts } = link.fixed.controls[control];
  const restore = () => text.write(texts[link.places[control]]);
  const apply = () => {
    const place = placeOfTyped(texts, text.read());
    if (place >= 0) link.set(control, place);
    restore();
  };
  box.addEventListener("blur", apply);
  // What is typed next must replace the number, and not run on from it.
  const andSelect = (action) => () => {
    action();
    text.select();
  };
  box.addEventListener("focus", text.select);
  box.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the browser would put a caret there
    box.focus();
    text.select();
  });
  onKey(box, (key) => ({ Enter: andSelect(apply), Escape: andSelect(restore) })[key]);
}
