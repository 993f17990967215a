// Present: the page's own parts, one slide at a time. They are moved and not copied, so that the
// explorers stay live, and each goes back to its place afterwards.

import { add, setText } from "./painting.js";

const MOST_ZOOM = 2, LEAST_ZOOM = 0.5;
const LEAST_WIDTH = 640, EXPLORER_WIDTH = 880; // in CSS pixels, before the zoom
const TURNS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
const CLICKER = { PageDown: 1, PageUp: -1 };

export function startSlides() {
  const parts = [...document.querySelectorAll("[data-slide]:not(script)")];
  const count = Math.max(0, ...parts.map((part) => Number(part.dataset.slide)));
  if (!count) return;
  const stage = add(document.querySelector("article"), "div", "irl-stage", { popover: "manual", tabindex: -1, role: "dialog", "aria-label": "Slides" });
  const slide = add(stage, "section", "irl-slide"), bar = add(stage, "nav", "irl-slide-bar", { "aria-label": "Slides" });
  const button = (text, label, onclick) => Object.assign(add(bar, "button", "irl-button", { type: "button", "aria-label": label }), { textContent: text, onclick });
  button("←", "Previous slide", () => turn(-1));
  const place = add(bar, "span", "", { role: "status" });
  button("→", "Next slide", () => turn(1));
  button("Leave", "Leave the slides", () => go(0));
  let now = 0, away = [];

  // The largest size at which all of it is in view.
  function fit() {
    if (!now) return;
    const isWide = slide.querySelector(".irl-live, .irl-still"), isUpright = innerWidth < innerHeight;
    let zoom = isUpright ? 1 : Math.min(MOST_ZOOM * Math.max(innerHeight / 768, 1), innerWidth / (isWide ? EXPLORER_WIDTH : LEAST_WIDTH));
    const spills = (box) => box.scrollWidth > box.clientWidth + 1;
    for (; zoom >= LEAST_ZOOM; zoom -= 0.025) {
      slide.style.zoom = zoom;
      if (isUpright || stage.scrollHeight <= stage.clientHeight && ![stage, ...slide.querySelectorAll(".scrolls")].some(spills)) return;
    }
  }

  function show(number) {
    if (number === now) return;
    const left = away[0]?.[0];
    for (const [part, mark] of away) mark.replaceWith(part);
    now = number;
    away = parts.filter((part) => Number(part.dataset.slide) === now).map((part) => {
      const mark = new Comment();
      part.replaceWith(mark);
      return [slide.appendChild(part), mark];
    });
    document.documentElement.classList.toggle("irl-presenting", now > 0);
    stage.togglePopover(now > 0);
    if (!now) {
      if (document.fullscreenElement) document.exitFullscreen();
      return (left?.matches(".irl-slide-title") ? left.parentElement : left)?.scrollIntoView({ behavior: "instant" });
    }
    setText(place, `${now} / ${count}`);
    fit();
    if (!bar.contains(document.activeElement)) stage.focus();
  }

  function go(number) {
    history.replaceState(null, "", number ? `#slide-${number}` : location.pathname + location.search);
    show(number);
  }
  const turn = (by) => go(Math.min(Math.max(now + by, 1), count));
  const follow = () => show(Math.min(Number(location.hash.match(/^#slide-(\d+)$/)?.[1] ?? 0), count));

  // The arrows belong to a slider or a list while it has the focus. The Page keys always turn.
  // This is heard before any explorer's keys, which are set up only when Python has started.
  addEventListener("keydown", (event) => {
    if (!now || event.ctrlKey || event.metaKey || event.altKey) return;
    const isBusy = event.target.closest(".irl-slide :is(input, select, textarea, .irl-list, .irl-table)") || (event.key === " " && event.target.closest("button"));
    const by = CLICKER[event.key] ?? (isBusy ? 0 : TURNS[event.key]);
    if (!by && event.key !== "Escape") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (by) turn(by);
    else if (isBusy) stage.focus();
    else go(0);
  }, true);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(stage);
  // An explorer changes size when Python arrives, and when a query is opened.
  const isReshaped = ({ addedNodes }) => [...addedNodes].some((node) => node.matches?.(".irl-explorer, .irl-pane"));
  new MutationObserver((changes) => changes.some(isReshaped) && fit()).observe(slide, { childList: true, subtree: true });
  document.fonts.addEventListener("loadingdone", fit);
  slide.addEventListener("load", fit, true);
  addEventListener("hashchange", follow);
  follow();
}
