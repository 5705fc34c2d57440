// The player on a saved page: plain controls, and a stand-in for the widget's state.

const state = JSON.parse(document.getElementById("state").textContent);
const changes = new EventTarget();
const model = {
  get: (name) => state[name],
  set(name, value) {
    if (state[name] === value) return;
    state[name] = value;
    showState();
    changes.dispatchEvent(new Event(`change:${name}`));
  },
  on: (name, handler) => changes.addEventListener(name, handler),
  save_changes() {},
};

document.getElementById("no-scripts").remove();
for (const part of document.querySelectorAll("main, footer")) part.hidden = false;

const player = new Player(model, document.querySelector(".ab-canvas"));
const { steps, shows } = state.reel;
const control = (name) => document.getElementById(name);

function showState() {
  for (const [name, at, words] of [
    ["round", player.kept.indexOf(state.round), state.round],
    ["step", state.step, steps[state.step]],
  ]) {
    control(name).value = at;
    control(name).setAttribute("aria-valuetext", words);
    control(name).nextElementSibling.textContent = words;
  }
  control("show").selectedIndex = state.show;
  control("predict").checked = state.predict;
  control("play").textContent = state.playing ? "Pause" : "Play";
}

control("round").max = player.kept.length - 1;
control("step").max = steps.length - 1;
for (const show of shows) control("show").add(new Option(show));
control("round").oninput = ({ target }) => model.set("round", player.kept[target.value]);
control("step").oninput = ({ target }) => model.set("step", +target.value);
control("show").oninput = ({ target }) => player.set({ show: target.selectedIndex, step: steps.length - 1 });
control("predict").oninput = ({ target }) => model.set("predict", target.checked);
control("play").onclick = () => model.set("playing", !state.playing);
showState();
player.root.focus();
