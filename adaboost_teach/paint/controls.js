// The player's buttons, in Jupyter and on a saved page alike. Their words come from Python.
// They are answered here, so they work at once even while Python is busy.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class Controls {
  constructor(player, host) {
    const { words, steps, shows } = player.model.get("run");
    this.player = player;
    const button = (parent, name, action) => {
      const made = element("button", parent, { type: "button", class: `ab-${name}-button` }, words[name]);
      made.onclick = action;
      return made;
    };

    const moves = element("div", host, { class: "ab-controls ab-buttons ab-moves" });
    button(moves, "back", () => player.move(-1));
    button(moves, "next", () => player.move(1));
    this.play = button(moves, "play", () => player.play(!player.playing));
    button(moves, "full", () => player.fullScreen());

    const row = element("div", host, { class: "ab-controls ab-buttons" });
    const group = element("div", row, { class: "ab-steps", role: "group", "aria-label": words.step });
    this.steps = new Map(steps.map((step) => [step, button(group, step, () => player.set({ step }))]));
    this.show = element("select", element("label", row, {}, words.show));
    for (const show of shows) this.show.add(new Option(words[show], show));
    this.show.oninput = () => player.set({ show: this.show.value, step: "vote" });
    this.predict = element("input", element("label", row), { type: "checkbox" });
    this.predict.after(words.predict);
    this.predict.oninput = () => player.set({ predict: this.predict.checked });
  }

  update() {
    const { model, playing, run } = this.player;
    for (const [step, button] of this.steps) button.ariaPressed = step === model.get("step");
    write(this.play, playing ? run.words.pause : run.words.play);
    this.show.value = model.get("show");
    this.predict.checked = model.get("predict");
  }
}
