// The playground's tools. Python holds the points (playground.py).

const MOST_NOISE = 0.5; // unless the points have more already

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and each host uses it
function showTools({ model, el }) {
  const { words, clicks, starts } = model.get("tools");
  el.classList.add("ab-toolbox");
  const verdict = element("div", el, { role: "status" });
  const note = element("div", el, { role: "status" });
  watch(model, "verdict", (html) => (verdict.innerHTML = html));
  watch(model, "note", (text) => (note.textContent = text));

  // The pressed button is the tool in hand. edits.js reads its value at each click.
  const row = element("div", el, { class: "ab-controls ab-buttons ab-tools" });
  const takeUp = (chosen) => tools.forEach((tool) => tool.setAttribute("aria-pressed", tool === chosen));
  const tools = clicks.map(([name, tool]) => button(row, name, ({ target }) => takeUp(target), { value: JSON.stringify(tool) }));
  takeUp(tools[0]);
  button(row, words.undo, () => model.send({ action: "undo" }));

  const start = dropdown(row, words.start, starts);
  start.addEventListener("change", () => {
    model.send({ action: "start", name: JSON.parse(start.value) });
    start.selectedIndex = 0; // so that the same points can be chosen again
  });
  showNoise(model, row, words.noise);
}

function showNoise(model, row, name) {
  const label = element("label", row, { class: "ab-noise" }, name);
  const slider = element("input", label, { type: "range", step: 0.01, "aria-label": name });
  const percent = element("span", label);

  function readOut() {
    percent.textContent = `${Math.round(100 * slider.value)}%`;
    slider.setAttribute("aria-valuetext", percent.textContent);
  }

  function follow() {
    slider.max = Math.max(MOST_NOISE, model.get("noise"));
    slider.value = model.get("noise");
    readOut();
  }

  slider.addEventListener("input", readOut);
  // Python hears only where a slide ends, so one slide is one step to undo.
  slider.addEventListener("change", () => model.send({ action: "noise", share: Number(slider.value) }));
  watch(model, "noise", follow);
}
