// The playground's tools. Python holds the points, and says what to draw.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and cells.js uses it
function showPlayground(cell, { view, controls, tools, starts, ...first }) {
  const verdict = element("div", cell.outputs);
  const box = element("div", cell.outputs, { class: "adaboost-box" });
  const row = element("div", box, { class: "ab-controls ab-buttons ab-tools" });
  let [[tool]] = tools;
  let wanted = view.round; // the round that the reader looks at, once the run is that long

  const toolButtons = tools.map(([value, name]) => {
    const choose = ({ target }) => {
      tool = value;
      for (const other of toolButtons) other.setAttribute("aria-pressed", other === target);
    };
    return button(row, name, choose, { "aria-pressed": value === tool });
  });
  button(row, words.undo, () => act("undo"));
  const start = element("select", element("label", row, {}, words.startFrom));
  for (const [value, name] of starts) start.add(new Option(name, value));
  start.addEventListener("change", () => {
    act("start", start.value);
    start.value = "";
  });
  const noise = element("input", element("label", row, {}, words.noise), { type: "range", max: 0.5, step: 0.01 });
  const percent = element("span", noise.parentElement);
  const showNoise = () => (percent.textContent = `${Math.round(100 * noise.value)}%`);
  noise.addEventListener("input", showNoise);
  noise.addEventListener("change", () => act("noise", Number(noise.value)));

  async function send(message) {
    if (message.edit) return act("edit", { ...message, tool });
    const scene = await cell.ask("scene", message.round, message.version);
    model.tell("msg:custom", { ...message, scene });
  }

  const state = { ...view, controls, editable: true, run: first.run, round: first.round };
  const player = mountPlayer(box, state, send), { model } = player;
  allowEdits(player);
  model.on("change:round", () => (wanted = state.round === state.run.rounds ? view.round : state.round));

  async function act(action, value = null) {
    const { step, show, predict } = state;
    const answer = await cell.ask("act", action, value, { round: wanted, step, show, predict });
    if (answer) update(answer);
  }

  function update(answer) {
    state.round = answer.round; // not the reader's choice, so `wanted` stays
    model.set("run", answer.run);
    verdict.innerHTML = answer.verdict;
    noise.value = answer.noise;
    showNoise();
    cell.keep(answer.keep);
  }

  update(first);
  return player;
}
