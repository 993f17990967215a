// A text area that knows enough Python to indent. Esc and then Tab leaves it, and so does a Tab that
// follows the one that entered it.

const INDENT = "    ";

// Unlike setting the value, this can be undone.
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

function shiftLines(area, lineStart, outward) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const lineEnd = `${value}\n`.indexOf("\n", Math.max(end - 1, start));
  const old = value.slice(lineStart, lineEnd);
  const shifted = outward ? old.replace(/^ {1,4}/gm, "") : old.replace(/^/gm, INDENT);
  if (shifted === old) return;
  area.setSelectionRange(lineStart, lineEnd);
  type(shifted);
  const caret = Math.max(start + shifted.length - old.length, lineStart);
  area.setSelectionRange(...(start === end ? [caret, caret] : [lineStart, lineStart + shifted.length]));
}

export function startEditor(area) {
  let keepsTab = false;
  const fit = () => (area.rows = Math.min(Math.max(area.value.split("\n").length + 1, 6), 30));
  area.addEventListener("input", fit);
  area.addEventListener("blur", () => (keepsTab = false));
  area.addEventListener("click", () => (keepsTab = true));
  area.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event, { value, selectionStart: start, selectionEnd: end } = area;
    if (key !== "Tab" && key !== "Shift") keepsTab = key !== "Escape";
    const lineStart = start && value.lastIndexOf("\n", start - 1) + 1, before = value.slice(lineStart, start);
    if (event.isComposing) return;
    if (key === "Enter" && (event.ctrlKey || event.metaKey || shiftKey)) area.form.requestSubmit();
    else if (key === "Enter") type(`\n${before.match(/^ */)[0]}${/:\s*$/.test(before) ? INDENT : ""}`);
    else if (key === "Tab" && keepsTab) shiftLines(area, lineStart, shiftKey);
    else if (key === "Backspace" && start === end && /^( {4})+$/.test(before)) shiftLines(area, lineStart, true);
    else return;
    event.preventDefault();
  });
  return fit;
}
