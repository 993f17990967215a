// opener.py puts this at the end of each opener, after range.js.
const root = document.currentScript.parentElement, range = root.querySelector("input");
const { texts, spoken, pieces, views } = JSON.parse(root.querySelector("script").textContent);
let place = range.valueAsNumber;
followRange(range, (next) => {
  place = next;
  range.setAttribute("aria-valuetext", spoken[place]);
  range.nextElementSibling.textContent = texts[place];
  root.querySelector(".irl-opener-view").innerHTML = views[place].map((at) => pieces[at]).join("");
}, () => place);
range.disabled = false;
