// The skin for a notebook: ipywidgets for the controls, and the kernel at the other end of the link.

const PARTS = ["view", "frames", "documents", "places", "trouble", "answered"];
const SILENCE = "Waiting for Python. If no cell is running, choose Run ▸ Run All Cells.";
const HANDLE = "[role=slider], .ui-slider-handle"; // in ipywidgets 8, and in 7

async function connect(model) {
  const fixed = model.get("fixed");
  const parts = () => Object.fromEntries(PARTS.map((part) => [part, model.get(part)]));
  const link = new Link(fixed, parts(), (message) => model.send(message), SILENCE);
  model.on("change", () => link.receive(parts()));
  model.on("msg:custom", (views) => views.forEach((news) => link.foresee(news)));
  const inputs = await Promise.all(fixed.inputs.map((id) => model.widget_manager.get_model(id)));
  inputs.forEach((input, control) => {
    // Its own messages are held back and merged, so they could arrive after a later Reset.
    input.save_changes = () => {};
    input.set("index", link.places[control]);
    input.on("change:index", () => link.set(control, input.get("index")));
    link.on("places", () => input.set("index", link.places[control]));
  });
  return link;
}

// ipywidgets gives a slider's handle no name, and does nothing with a number typed beside it.
function adoptSlider(slider, link, control) {
  const handle = slider.querySelector(HANDLE), readout = slider.querySelector(".widget-readout");
  const { label, texts } = link.fixed.controls[control], last = texts.length - 1;
  const speak = () => handle.getAttribute("aria-valuetext") !== texts[link.places[control]]
    && handle.setAttribute("aria-valuetext", texts[link.places[control]]);
  Object.assign(handle, { role: "slider", ariaLabel: label });
  new MutationObserver(speak).observe(handle, { attributeFilter: ["aria-valuetext"] });
  speak();
  readout.tabIndex = -1; // the handle speaks for it
  const write = (text) => (readout.textContent = text), select = () => getSelection().selectAllChildren(readout);
  acceptTyping(readout, { read: () => readout.textContent, write, select }, link, control);
  const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5, Home: -last, End: last };
  onKey(handle, (key) => key in steps && (() => link.set(control, clamp(link.places[control] + steps[key], 0, last))));
  for (const type of ["focus", "pointerenter"]) handle.addEventListener(type, () => link.approach(control));
  slider.querySelector(".slider-container").addEventListener("pointerup", () => handle.focus({ preventScroll: true }));
}

// The controls are widgets of their own, and reach the page in their own time.
function adopt(el, link, signal) {
  const root = el.closest(".irl-explorer"), { controls } = link.fixed;
  const inputs = root?.querySelectorAll(`.irl-controls > :has(${HANDLE}, select)`);
  if (inputs?.length !== controls.length || !root.querySelector(".irl-top")) {
    return signal.aborted || setTimeout(adopt, 30, el, link, signal);
  }
  paintFrame(root, link, signal);
  inputs.forEach((input, control) => {
    input.querySelector(".widget-label").title = controls[control].label;
    if (!controls[control].isMenu) adoptSlider(input, link, control);
  });
}

export default () => {
  let linked; // one for all the places where this explorer is shown
  return {
    initialize({ model }) {
      linked = connect(model);
    },
    async render({ el }) {
      const link = await linked, life = new AbortController();
      paintScreen(el, link, life.signal);
      adopt(el, link, life.signal);
      return () => life.abort();
    },
  };
};
