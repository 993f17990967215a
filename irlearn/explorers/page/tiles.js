// The tiles of many queries, each of which opens its query, and the way back to them.

function queryTiles(table, side, link) {
  let queries = [];
  const tiles = () => [...table.querySelectorAll(".irl-tile")];
  const placeOf = (event) => tiles().indexOf(event.target.closest(".irl-tile"));
  const open = (place) => place >= 0 && link.edit({ open: queries[place] });
  add(side, "div", "irl-hint").textContent = "Click a query to open it. By keyboard: arrows choose, Enter opens.";
  table.setAttribute("aria-label", "Queries");
  table.addEventListener("click", (event) => open(placeOf(event)));
  // The table is one stop for Tab, or its tiles would trap the keyboard.
  onKey(table, (key, event) => {
    const all = tiles(), place = placeOf(event);
    if (key === "Enter" || key === " ") return () => open(place);
    const across = all.filter((tile) => tile.offsetTop === all[0].offsetTop).length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
    return by && (() => all[place < 0 ? 0 : place + by]?.focus());
  });
  return {
    show(next) {
      queries = next;
      for (const tile of tiles()) Object.assign(tile, { role: "button", tabIndex: -1, ariaLabel: `${tile.title}: ${tile.lastChild.textContent}` });
    },
    focus: (query) => tiles()[queries.indexOf(query)]?.focus(),
  };
}

function wayBack(pane, { title, subtitle }, link) {
  const line = add(pane, "div", "irl-opened");
  const back = add(line, "button", "irl-button", { type: "button" });
  back.textContent = "← All queries";
  // The second click of a double on a tile may land here.
  back.addEventListener("click", (event) => event.detail < 2 && link.edit({ open: null }));
  const heading = add(line, "div", "irl-heading");
  add(heading, "strong", "").textContent = title;
  heading.append(` ${subtitle}`);
  return back;
}
