// A JupyterLab extension, which Notebook 7 and JupyterLite load too. It acts only on notebooks that
// import irlearn. It needs nothing but the application, so it is written as it is served, unbuilt.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const PLAIN_TAGS = /^(b|br|code|div|em|i|img|li|ol|p|pre|small|span|strong|su[bp]|table|tbody|t[dhr]|thead|ul)$/;
  const PLAIN_ATTRIBUTES = /^(alt|aria-label|border|class|colspan|role|scope|style|title)$/;
  const PLAIN_PROSE = /<\/?(details|summary|small|span)( class="[a-z-]+")?>|<!-- web:/g;

  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

  function openLesson(app) {
    const panel = app.shell.currentWidget;
    const usesIrlearn = (cell) => /^(import|from) irlearn\b/m.test(cell.model.sharedModel.getSource());
    return panel?.content?.model?.cells && codeCells(panel).some(usesIrlearn) ? panel : null;
  }

  // Run All goes to the last cell. This holds the first cell in view where it is, while the outputs
  // above it come and go, until the run is over or the reader does something.
  function holdPlace({ content: notebook }, run) {
    const pane = notebook.outerNode, activeIndex = notebook.activeCellIndex;
    const offset = (cell) => cell.node.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    const isLaidOut = (cell) => cell.node.offsetHeight > 0;
    const anchor = notebook.widgets.find((cell) => isLaidOut(cell) && offset(cell) + cell.node.offsetHeight > 0);
    if (!anchor) return run();
    const wanted = offset(anchor), held = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      window.addEventListener(type, () => held.abort(), { capture: true, signal: held.signal });
    }
    const release = () => setTimeout(() => held.abort(), 2000); // explorers are drawn after the run
    const hold = () => {
      if (held.signal.aborted || anchor.isDisposed) return;
      if (isLaidOut(anchor)) pane.scrollTop += offset(anchor) - wanted;
      else notebook.scrollToItem(notebook.widgets.indexOf(anchor), "start").catch(() => {});
      requestAnimationFrame(hold);
    };
    const running = run();
    running.then(release, release);
    notebook.activeCellIndex = activeIndex;
    hold();
    return running;
  }

  // An explorer that was saved while it ran names a widget that went with its kernel.
  function showStills(panel) {
    for (const { outputArea, model: { outputs } } of codeCells(panel)) {
      outputArea?.widgets.forEach((shown, at) => {
        const output = outputs.get(at), { [WIDGET]: widget, ...data } = output?.data ?? {};
        const isLost = widget && shown.node.querySelector(".jupyter-widgets:not(:has(*))")?.textContent.includes("model not found");
        if (isLost && data["text/html"]?.includes("irl-still")) output.setData({ data });
      });
    }
  }

  // A still picture takes no keys, so the notebook would read them as commands, such as x to cut a cell.
  function guardStills() {
    let still = null;
    window.addEventListener("pointerdown", (event) => (still = event.target.closest?.(".irl-still")), true);
    window.addEventListener("keydown", (event) => {
      const { key } = event, isShortcut = event.ctrlKey || event.metaKey;
      if (!still?.isConnected || ["Shift", "Control", "Meta", "Alt"].includes(key) || (isShortcut && key === "s")) return;
      if (["Escape", "Tab"].includes(key) || (key === "Enter" && (isShortcut || event.shiftKey))) return void (still = null);
      event.stopImmediatePropagation();
      if (isShortcut || still.querySelector("[role=alert]")) return;
      const prompt = Object.assign(document.createElement("p"), { role: "alert" });
      prompt.textContent = "Keys do nothing in a still picture. Choose Run ▸ Run All Cells first.";
      prompt.style.cssText = "position:sticky;top:0;padding:6px 12px;border:2px solid #d26a0c;background:var(--jp-layout-color0)";
      still.prepend(prompt);
    }, true);
  }

  // Whether a cell holds only the plain tables, text and pictures that a saved lesson has.
  function isPlain({ model }) {
    const { cell_type: kind, source, outputs = [] } = model.toJSON();
    if (kind !== "code") return kind === "markdown" && !/<[a-z/!?]/i.test(`${source}`.replace(PLAIN_PROSE, " "));
    const isPlainElement = (element) => PLAIN_TAGS.test(element.localName) && [...element.attributes].every(
      ({ name, value }) => PLAIN_ATTRIBUTES.test(name) || (name === "src" && value.startsWith("data:image/")));
    return outputs.flatMap(({ data = {} }) => Object.entries(data)).every(([type, content]) => {
      if (type === "text/plain" || type === "image/png") return true;
      const text = [content].flat().join("");
      if (type === "text/latex" || type === "text/markdown") return !/<[a-z/!?]/i.test(text);
      const { body } = new DOMParser().parseFromString(`<body>${text}`, "text/html");
      // A tag that is left open would take in what follows it on the page.
      const isWhole = /^(?:[^<]|<\/?[a-z]+\d?(?: [a-z-]+="[^"<>]*")*>)*$/.test(text);
      return type === "text/html" && isWhole && [...body.querySelectorAll("*")].every(isPlainElement)
        && [...text.matchAll(/<\/?(\w+)/g)].every(([, tag]) => PLAIN_TAGS.test(tag));
    });
  }

  // Sanitizing turns tables and pictures into raw tags. It guards against a stranger's scripts, so
  // it is unticked only if the reader made or trusted all the outputs, or if they can hold no script.
  function adviseOnExport(panel) {
    const box = document.querySelector(".jp-Input-Boolean-Dialog input[type=checkbox]");
    if (!box) return;
    if (codeCells(panel).every((cell) => cell.model.trusted) || panel.content.widgets.every(isPlain)) box.checked = false;
    const advice = document.createElement("p");
    advice.textContent = "Export with this unticked, or the lesson's tables and pictures become raw text.";
    box.closest(".jp-Dialog-body").after(advice);
  }

  function activate(app) {
    const { commands } = app, execute = commands.execute.bind(commands);
    // The signal `commandExecuted` comes too late to see where the reader was.
    commands.execute = (id, args) => {
      const lesson = /^notebook:(run-all-cells|export-to-format)$/.test(id) && openLesson(app);
      if (lesson && id === "notebook:run-all-cells") return holdPlace(lesson, () => execute(id, args));
      if (lesson) setTimeout(adviseOnExport, 100, lesson);
      return execute(id, args);
    };
    guardStills();
    setInterval(() => {
      const lesson = openLesson(app);
      if (lesson) showStills(lesson);
    }, 700);
  }

  const plugin = { id: "irlearn:lessons", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).irlearn = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
