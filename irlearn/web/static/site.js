// What the theme leaves undone for readers who use a keyboard or a screen reader.

document.querySelector(".sidebar-drawer").ariaLabel = "The course";
document.querySelector(".toc-drawer").ariaLabel = "On this page";
for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
document.getElementById("search-results")?.insertAdjacentHTML("beforebegin", "<h1>Search</h1>");

// The drawers open by labels, which no key can reach.
for (const label of document.querySelectorAll(".nav-overlay-icon, .toc-overlay-icon")) {
  const icon = label.firstElementChild, box = label.control;
  Object.assign(icon, { role: "button", tabIndex: 0, ariaLabel: box.ariaLabel, ariaExpanded: false });
  box.addEventListener("change", () => (icon.ariaExpanded = box.checked));
  icon.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    box.click();
  });
}
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".sidebar-toggle:checked")?.click();
});

// A table, a formula or some code is a stop for Tab only while it has something to scroll to.
const markTheEnd = (box) => box.classList.toggle("goes-on", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
    markTheEnd(target);
  }
});
addEventListener("scroll", ({ target }) => target.matches?.(".scrolls") && markTheEnd(target), true);
await document.fonts.ready;
document.querySelectorAll(".scrolls").forEach((each) => scrollers.observe(each));
