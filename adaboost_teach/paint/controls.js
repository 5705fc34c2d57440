// The player's buttons, in Jupyter and on a saved page alike. Their words come from Python.
// They are answered here, so they work at once even while Python is busy.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class Controls {
  constructor(player, host) {
    const { words, steps, shows } = player.model.get("controls");
    this.player = player;
    const named = (parent, name, action) => button(parent, words[name], action, { class: `ab-${name}-button` });

    const moves = element("div", host, { class: "ab-controls ab-buttons ab-moves" });
    this.back = named(moves, "back", () => player.move(-1));
    this.next = named(moves, "next", () => player.move(1));
    this.play = named(moves, "play", () => player.play(!player.playing));
    this.ask = named(moves, "ask", () => player.askByKeys(!player.probe.keyed));
    named(moves, "full", () => player.fullScreen()).hidden = !document.fullscreenEnabled; // as on an iPhone

    const row = element("div", host, { class: "ab-controls ab-buttons" });
    const group = element("div", row, { class: "ab-steps", role: "group", "aria-label": words.step });
    this.steps = new Map(steps.map((step) => [step, named(group, step, () => player.set({ step }))]));
    // On a phone, a list takes the place of the seven buttons.
    this.step = element("select", row, { class: "ab-step-list", "aria-label": words.step });
    for (const step of steps) this.step.add(new Option(words[step], step));
    this.step.oninput = () => player.set({ step: this.step.value });
    this.show = element("select", element("label", row, { class: "ab-chart" }), { "aria-label": words.show });
    this.show.before(element("span", null, {}, words.show));
    for (const show of shows) this.show.add(new Option(words[show], show));
    this.show.oninput = () => player.set({ show: this.show.value, step: "vote" });
    this.predict = element("input", element("label", row, { class: "ab-predict" }), { type: "checkbox" });
    this.predict.after(words.predict);
    this.predict.oninput = () => player.set({ predict: this.predict.checked });
  }

  update() {
    const { model, playing, words, probe } = this.player;
    const pressed = (button, on) => give(button, "aria-pressed", on);
    for (const [step, button] of this.steps) pressed(button, step === model.get("step"));
    // Dimmed and not disabled, which would drop the focus.
    const atAnEnd = (way, step) => model.get("step") === step && !this.player.roundAfter(model.get("round"), way);
    give(this.back, "aria-disabled", atAnEnd(-1, this.player.steps[0]));
    give(this.next, "aria-disabled", atAnEnd(1, this.player.steps.at(-1)) && !this.player.asking);
    pressed(this.ask, probe.keyed);
    write(this.play, playing ? words.pause : words.play);
    this.step.value = model.get("step");
    this.show.value = model.get("show");
    this.predict.checked = model.get("predict");
  }
}
