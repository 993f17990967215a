// Every page loads this. It brings to life whatever the page holds.

import { followMove } from "./address.js";
import { startExercise } from "./exercise.js";
import { startExplorers } from "./explorer.js";
import { markTheMap, startProgress } from "./progress.js";
import { python } from "./python.js";
import { startSlides } from "./slides.js";

followMove();
addEventListener("hashchange", followMove);

const data = document.getElementById("irl-lesson");
if (data) {
  const { name, cells } = JSON.parse(data.textContent);
  python.prepare(() => ["irlearn.web.session:begin", { cells }]);
  startExplorers([...document.querySelectorAll(".irl-live")], name);
  for (const form of document.querySelectorAll(".irl-exercise")) startExercise(form, name);
}
document.querySelectorAll(".irl-progress").forEach(startProgress);
markTheMap();
startSlides();
