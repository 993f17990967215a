// The relevant documents that the list lacks. A click on one fetches it.

function missedDocuments(parent, first, fetch) {
  const box = add(parent, "div", "irl-missed", { role: "group", "aria-label": "Relevant but missed" });
  const head = add(box, "div", "irl-missed-head");
  const label = add(head, "span", "irl-missed-label");
  const more = add(head, "button", "irl-more", { type: "button", tabindex: -1 });
  const editable = first.grades.length > 0;
  const chips = add(box, "div", "irl-chips", editable ? {} : { tabindex: 0 });

  // Scroll bars may be unseen, so the box says how many are out of view, and pages through them.
  const unseen = new Set();
  const count = () => {
    for (const chip of unseen) if (!chip.isConnected) unseen.delete(chip);
    more.hidden = !unseen.size;
    setText(more, `${unseen.size} more ▾`);
  };
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, intersectionRatio } of entries) unseen[intersectionRatio < 0.6 ? "add" : "delete"](target);
    count();
  }, { root: chips, threshold: 0.6 });
  more.addEventListener("click", () => {
    const atEnd = chips.scrollTop + chips.clientHeight >= chips.scrollHeight - 2;
    chips.scrollTop = atEnd ? 0 : chips.scrollTop + chips.clientHeight;
  });

  chips.addEventListener("click", (event) => {
    // The second click of a double would land on whichever chip had taken the first one's place.
    if (editable && event.target.dataset.id && event.detail < 2) fetch(event.target.dataset.id);
  });
  const createChip = () => {
    const chip = add(chips, editable ? "button" : "span", "irl-chip");
    watcher.observe(chip);
    return chip;
  };
  return ({ missed, missedLabel }) => {
    setText(label, missedLabel);
    fill(chips, missed, createChip, (chip, data) => {
      setText(chip, `${data.mark} ${data.title}`);
      Object.assign(chip, { title: data.about || data.title }).dataset.id = data.id;
    });
    count();
  };
}
