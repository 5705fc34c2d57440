// The drill's boxes and buttons. Python poses each round, and marks it.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and cells.js uses it
function showDrill(cell, first) {
  const box = element("div", cell.outputs, { class: "ab-drill" });
  const [question, status] = [element("div", box), element("div", box)];
  const fields = {}, marks = {};

  function row(name, fill) {
    const line = element("div", box, { class: "row" });
    fill(line);
    marks[name] = element("div", line, { class: "ab-mark" });
    return line;
  }
  const typed = (parent, label) =>
    element("input", element("label", parent, {}, label), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const stump = row("stump", (line) => {
    for (const [name, options] of Object.entries(first.choices)) {
      fields[name] = element("select", element("label", line, {}, name === "feature" ? words.if : words.is));
      for (const [text, value] of [["…", null], ...options]) fields[name].add(new Option(text, JSON.stringify(value)));
    }
    if (fields.feature) fields.threshold = typed(line, "≤");
  });
  for (const [name, label] of Object.entries({ error: "e", alpha: "α", Z: "Z" })) row(name, (line) => (fields[name] = typed(line, label)));
  row("D_next", (line) => element("span", line, {}, words.weights));
  const weightsRow = element("div", box, { class: "row" });
  const weights = first.points.map((point) => typed(weightsRow, point));
  const buttons = element("div", box, { class: "row" }), working = element("div", box, { class: "wide" });
  const [, , next] = ["check", "working", "next", "new"].map((action) =>
    button(buttons, words[action], (event) => event.detail > 1 || act(action)),
  );

  const form = () => ({
    ...Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.options ? JSON.parse(field.value) : field.value])),
    D_next: weights.map((weight) => weight.value),
  });

  function fill(given) {
    for (const [name, field] of Object.entries(fields)) field.value = field.options ? JSON.stringify(given[name] ?? null) : (given[name] ?? "");
    weights.forEach((weight, i) => (weight.value = given.D_next?.[i] ?? ""));
  }

  let place;
  function show(answer) {
    question.innerHTML = answer.question;
    status.innerHTML = answer.status;
    for (const [name, mark] of Object.entries(marks)) mark.innerHTML = answer.marks[name] ?? "";
    stump.hidden = answer.given;
    next.disabled = answer.last;
    ({ place } = answer.keep);
    keep();
  }
  const keep = () => cell.keep({ place, form: form() });

  async function act(action) {
    const answer = await cell.ask("act", action, form());
    if (!answer) return;
    if (action === "next" || action === "new") fill({});
    if (action !== "check") working.innerHTML = answer.working;
    show(answer);
    if (action === "next" || action === "new") question.scrollIntoView({ block: "nearest" });
  }

  box.addEventListener("input", keep);
  box.addEventListener("change", () => act("check"));
  fill(first.keep.form);
  show(first);
}
