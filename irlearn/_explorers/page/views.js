// Which view to show. Python sends the view for where the sliders are, then those one step to
// either side of the slider in use. A step can so be shown at once, however far away the kernel is.

const PARTS = ["view", "frames", "documents", "places"];

function partsOf(model) {
  return Object.fromEntries(PARTS.map((part) => [part, model.get(part)]));
}

// The parts that live.py makes, put together again.
function unpack(parts) {
  const [view, frames, documents] = [parts.view, parts.frames, parts.documents].map((part) => JSON.parse(part));
  const row = ([id, rank, grade, mark, relevant, moved, adds, share]) =>
    ({ id, rank, grade, mark, relevant, moved, adds, share, title: documents[id][0], about: documents[id][1] });
  const { results } = view;
  return {
    ...view,
    results: results && { ...results, rows: results.rows.map(row), missed: results.missed.map(row) },
    charts: view.charts.map(([description, marks], at) => [description, [frames[at], ...marks]]),
  };
}

function followViews(model, show) {
  const ahead = new Map();
  let handles = [], shown = {};

  function choose(hasArrived) {
    const places = handles.map((handle) => +handle.getAttribute("aria-valuenow")).join();
    const latest = partsOf(model);
    // In a fast drag Python's answer is for a step already passed. It is still the best there is,
    // unless the present step is on show.
    const fallback = hasArrived && shown.places !== places ? latest : shown;
    const best = latest.places === places ? latest : ahead.get(places) ?? fallback;
    if (best.view !== shown.view || best.frames !== shown.frames) show(unpack(best));
    shown = best;
  }
  const listeners = {
    "change:view": () => (ahead.clear(), choose(true)),
    "change:places": () => (ahead.clear(), choose(true)),
    "msg:custom": (news) => {
      ahead.set(news.places, { ...partsOf(model), ...news });
      choose(false);
    },
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  choose(true);

  return {
    follow(found) {
      handles = found;
      const watcher = new MutationObserver(() => choose(false));
      handles.forEach((handle, touched) => {
        watcher.observe(handle, { attributeFilter: ["aria-valuenow"] });
        for (const type of ["focus", "pointerenter"]) handle.addEventListener(type, () => model.send({ touched }));
      });
    },
    stop: () => Object.entries(listeners).forEach(([event, listener]) => model.off(event, listener)),
  };
}
