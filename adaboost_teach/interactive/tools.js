// The playground's tools. Python holds the points (playground.py).

const MOST_NOISE = 0.5; // unless the points have more already
const KEYS_AT_REST = 250; // milliseconds after the last arrow key

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and each host uses it
function showTools({ model, el }) {
  const { words, clicks, starts } = model.get("tools");
  el.classList.add("ab-toolbox");
  const verdict = element("div", el, { role: "status" });
  const note = element("div", el, { role: "status" });
  watch(model, "verdict", (html) => (verdict.innerHTML = html));
  watch(model, "note", (text) => (note.textContent = text));

  // The pressed button is the tool in hand.
  const row = element("div", el, { class: "ab-controls ab-buttons ab-tools" });
  for (const [name, tool] of clicks) {
    const takeUp = button(row, name, () => model.send({ action: "tool", tool }));
    watch(model, "tool", (inHand) => takeUp.setAttribute("aria-pressed", tool === inHand));
  }
  button(row, words.undo, () => model.send({ action: "undo" }));

  showStarts(model, dropdown(row, words.start, starts));
  showNoise(model, row, words.noise);
}

// The list goes back to its prompt, so that the same points can be chosen again.
// It waits while keys are in use, because each arrow goes on from the last choice.
function showStarts(model, list) {
  let byKeys = false;
  const reset = () => {
    byKeys = false;
    list.selectedIndex = 0;
  };
  list.options[0].disabled = true;
  list.addEventListener("keydown", () => (byKeys = true));
  list.addEventListener("pointerdown", ({ target }) => target === list && reset());
  list.addEventListener("blur", reset);
  list.addEventListener("change", () => {
    model.send({ action: "start", name: JSON.parse(list.value) });
    if (!byKeys) reset();
  });
  reset();
}

function showNoise(model, row, name) {
  const label = element("label", row, { class: "ab-noise" }, name);
  const slider = element("input", label, { type: "range", step: 0.01, "aria-label": name });
  const percent = element("span", label);

  function readOut() {
    percent.textContent = `${Math.round(100 * slider.value)}%`;
    slider.setAttribute("aria-valuetext", percent.textContent);
  }

  let wait = 0; // between a move and telling Python
  let untold = null; // the timer of a move that Python has not heard of

  function follow() {
    if (untold) return; // Python's value is older than the slider's
    slider.max = Math.max(MOST_NOISE, model.get("noise"));
    slider.value = model.get("noise");
    readOut();
  }

  function tellPython() {
    untold = null;
    model.send({ action: "noise", share: Number(slider.value) });
  }

  slider.addEventListener("input", readOut);
  // Python hears only where a slide or a run of keys ends, so either is one step to undo.
  slider.addEventListener("pointerdown", () => (wait = 0));
  slider.addEventListener("keydown", () => (wait = KEYS_AT_REST));
  slider.addEventListener("change", () => {
    clearTimeout(untold);
    untold = setTimeout(tellPython, wait);
  });
  watch(model, "noise", follow);
}
