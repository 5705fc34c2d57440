// The drill's boxes and buttons. Python poses each round, and marks it (drill.py).
// The model's "work" is the student's place and what is in the boxes, as of the last key.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and each host uses it
function showDrill({ model, el }) {
  const { words } = model.get("boxes");
  const drill = element("div", el, { class: "ab-drill", tabindex: -1 });
  // It and the working take the focus, so that keys can scroll a table that is wider than a phone.
  const question = element("div", drill, { class: "ab-question", tabindex: 0 });
  const status = element("div", drill, { role: "status" });
  const form = new DrillForm(drill, model.get("boxes"));
  const act = (action) => model.send({ action, ...model.get("work") });
  const buttons = {};
  const row = element("div", drill, { class: "ab-row ab-controls" });
  for (const action of ["check", "working", "next", "new"])
    buttons[action] = button(row, words[action], (event) => event.detail < 2 && act(action)); // a double click is one
  const working = element("div", drill, { class: "ab-working" });
  buttons.check.addEventListener("click", () => (status.innerHTML = status.written)); // it is heard again, even with no change

  function showSheet({ work, status: html, marks, is_given, is_constant, is_last }) {
    // Within a round the boxes are left alone, because the student may have typed on.
    const isNewRound = JSON.stringify(work.place) !== JSON.stringify(model.get("work")?.place);
    if (isNewRound) model.set("work", work);
    writeHtml(status, html);
    for (const [name, mark] of Object.entries(form.marks)) writeHtml(mark, marks[name] ?? "");
    const focused = drill.querySelector(":focus");
    form.stumpRow.hidden = is_given;
    if (form.fields.threshold) form.fields.threshold.disabled = is_constant;
    buttons.next.disabled = is_last;
    if (focused?.disabled) drill.focus({ preventScroll: true }); // or the keys would go nowhere
    if (!focused || !isNewRound) return;
    question.focus({ preventScroll: true }); // a screen reader then reads it, and Tab leads on to its boxes
    question.scrollIntoView({ block: "nearest" });
  }

  const remember = () => model.set("work", { ...model.get("work"), form: form.read() });
  drill.addEventListener("input", remember);
  // A mark that came while a button is held down would move it from under the pointer.
  let released = null;
  row.addEventListener("pointerdown", () => (released = pointerReleased()));
  drill.addEventListener("change", async () => {
    remember();
    await released;
    act("check");
  });
  // In JupyterLab, Enter in a text box is no "change".
  drill.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && act("check"));
  watch(model, "question", (html) => writeHtml(question, html));
  watch(model, "working", (html) => {
    writeHtml(working, html);
    working.tabIndex = html ? 0 : -1;
    if (html && buttons.working.matches(":focus")) working.focus({ preventScroll: true }); // so that it is read out
  });
  watch(model, "sheet", showSheet);
  watch(model, "work", (work) => form.fill(work.form));
}

function pointerReleased() {
  return new Promise((done) => {
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, done, { once: true });
  });
}

// A screen reader would read out again what is written again.
function writeHtml(part, html) {
  if (part.written !== html) part.innerHTML = html;
  part.written = html;
}

// A row for each answer, with its mark beside it. The fields have the names of Python's Form.
class DrillForm {
  constructor(drill, { words, spoken, choices, points }) {
    this.fields = {};
    this.marks = {};
    const newRow = () => element("div", drill, { class: "ab-row" });
    const addMark = (row, name) => (this.marks[name] = element("div", row, { class: "ab-mark", "aria-live": "polite" }));
    const asTyped = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false };
    const textBox = (row, label) => element("input", element("label", row, {}, label), asTyped);

    this.stumpRow = newRow();
    for (const [name, options] of Object.entries(choices))
      this.fields[name] = dropdown(this.stumpRow, words[name], [["…", null], ...options]);
    if (choices.feature) this.fields.threshold = textBox(this.stumpRow, "≤");
    // The row reads as a sentence, but a screen reader meets its fields one at a time.
    for (const [name, field] of Object.entries(this.fields)) field.setAttribute("aria-label", spoken[name]);
    addMark(this.stumpRow, "stump");
    for (const [name, symbol] of Object.entries({ error: "e", alpha: "α", Z: "Z" })) {
      const row = newRow();
      this.fields[name] = textBox(row, symbol);
      addMark(row, name);
    }
    const title = newRow();
    element("span", title, {}, words.D_next);
    addMark(title, "D_next");
    const weights = element("div", drill, { class: "ab-row", role: "group", "aria-label": words.D_next });
    this.weights = points.map((point) => textBox(weights, point));
  }

  read() {
    const form = { D_next: this.weights.map((weight) => weight.value) };
    for (const [name, field] of Object.entries(this.fields)) form[name] = field.options ? JSON.parse(field.value) : field.value;
    return form;
  }

  fill(form) {
    const put = (field, value) => {
      if (field.value !== value) field.value = value; // or the caret would jump
    };
    for (const [name, field] of Object.entries(this.fields)) put(field, field.options ? JSON.stringify(form[name]) : form[name]);
    this.weights.forEach((weight, i) => put(weight, form.D_next[i] ?? ""));
  }
}
