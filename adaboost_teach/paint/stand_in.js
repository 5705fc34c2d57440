// Outside Jupyter: a stand-in for a widget's model, and a plain slider for the round.
/* oxlint-disable no-unused-vars -- the scripts are joined, and page.js and the website use these */

// It has the methods of anywidget's model. `send` takes a message to Python, if there is one.
class StandIn {
  constructor(state, send = () => {}) {
    this.state = state;
    this.send = send;
    this.unsaved = {};
    this.events = new EventTarget();
  }

  get(name) {
    return this.state[name];
  }

  set(name, value) {
    if (this.state[name] === value || this.state.frozen) return;
    this.unsaved[name] = value;
    this.take({ [name]: value });
  }

  save_changes() {
    if (Object.keys(this.unsaved).length) this.send({ action: "look", view: this.unsaved });
    this.unsaved = {};
  }

  // Take in changes without sending them back to Python.
  take(changes) {
    const changed = Object.keys(changes).filter((name) => this.state[name] !== changes[name]);
    Object.assign(this.state, changes);
    for (const name of changed) this.tell(`change:${name}`);
  }

  tell(name, detail) {
    this.events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  on(name, handler) {
    this.events.addEventListener(name, (event) => handler(event.detail));
  }

  off() {} // a stand-in goes with its one view, and its listeners go with it
}

function mountPlayer(box, model) {
  const label = element("label", box, { class: "ab-round ab-controls" }, model.get("controls").words.round);
  const slider = element("input", label, { type: "range", min: 0, "aria-label": label.textContent });
  const number = element("span", label);
  const player = new Player(model, element("div", box, { class: "ab-canvas" }));
  const rounds = () => player.kept ?? Array.from({ length: model.get("run").rounds }, (_, k) => k + 1);

  function showRound() {
    const round = model.get("round");
    slider.max = rounds().length - 1;
    slider.value = rounds().indexOf(round);
    slider.setAttribute("aria-valuetext", round);
    number.textContent = round;
  }

  slider.addEventListener("input", () => player.set({ round: rounds()[slider.value] }));
  model.on("change:run", showRound);
  watch(model, "round", showRound);
  return player;
}
