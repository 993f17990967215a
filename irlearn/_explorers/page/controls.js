// ipywidgets gives a slider's handle no name, and JupyterLab takes plain keys for its own commands.
// This mends both, and returns the handles, or nothing if they are not all on the page yet.
function adoptControls(root, title) {
  const explorer = root.closest(".irl-explorer");
  const sliders = [...(explorer?.querySelectorAll(".widget-slider") ?? [])];
  const handles = sliders.map((slider) => slider.querySelector("[role=slider]"));
  if (!explorer || handles.includes(null)) return null;
  explorer.dataset.lmSuppressShortcuts = "true";
  explorer.setAttribute("role", "group");
  explorer.setAttribute("aria-label", `Explorer: ${title}`);
  sliders.forEach((slider, at) => {
    const handle = handles[at], readout = slider.querySelector(".widget-readout");
    const speak = () => handle.getAttribute("aria-valuetext") !== readout.textContent
      && handle.setAttribute("aria-valuetext", readout.textContent);
    handle.setAttribute("aria-label", slider.querySelector("label").textContent);
    readout.tabIndex = -1; // the handle speaks for it
    const watcher = new MutationObserver(speak);
    watcher.observe(readout, { childList: true });
    watcher.observe(handle, { attributeFilter: ["aria-valuetext"] });
    speak();
  });
  return handles;
}
