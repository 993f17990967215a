// Every page loads this. It brings to life whatever the page holds.

import { startExercise } from "./exercise.js";
import { startExplorers } from "./explorer.js";
import { markTheMap, startProgress } from "./progress.js";
import { python } from "./python.js";

const data = document.getElementById("irl-lesson");
if (data) {
  const { name, steps } = JSON.parse(data.textContent);
  python.prepare(() => ["irlearn.web.session:begin", { steps }]);
  startExplorers([...document.querySelectorAll(".irl-live")], name);
  for (const form of document.querySelectorAll(".irl-exercise")) startExercise(form, name);
}
document.querySelectorAll(".irl-progress").forEach(startProgress);
markTheMap();
