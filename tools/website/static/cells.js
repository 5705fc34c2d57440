// Code cells: an editor, Run and Stop, and the student's work kept in this browser.

const twins = JSON.parse(document.body.dataset.twins); // the names of one cell in each language
const voice = new Voice(document.body);
const MOST_SPOKEN = 600; // letters of a result

class Cell {
  constructor(box) {
    this.box = box;
    this.code = JSON.parse(box.dataset.code);
    const ids = [box.id, ...(twins.find((ids) => ids.includes(box.id)) ?? [])];
    this.names = ids.map((id) => `${document.body.dataset.page} ${id}`);
    this.findWork();
    this.outputs = box.querySelector(".outputs");
    if (this.code.source === undefined) return; // it needs a library that a page lacks
    // A page has many buttons called Run, so a screen reader also hears which section has this one.
    const heading = all("main :is(h1, h2, h3)").findLast((each) => each.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);
    box.setAttribute("role", "group");
    box.setAttribute("aria-label", filled(words.cell, { section: heading?.textContent ?? document.title }));
    this.bar = element("div", null, { class: "bar" });
    this.outputs.before(this.bar);
    const starts = box.querySelector("[data-starts]")?.dataset.starts;
    this.runButton = button(this.bar, words[starts ?? "run"], () => this.run(), { class: "run" });
    this.stopButton = button(this.bar, words.stop, () => python.stop(), { hidden: "" });
    this.editButton = button(this.bar, words.edit, () => this.edit().focus(), { class: "quiet" });
    this.restoreButton = button(this.bar, words.restore, () => this.restore(), { class: "quiet", hidden: "" });
    this.progress = element("progress", this.bar, { hidden: "", "aria-label": "Python" });
    this.status = element("span", this.bar, { role: "status" }, starts ? words.size : "");
    this.linked = null; // a drawing from a link, while it stands in for the student's own
    if (starts === "playground") this.link = new DrawingLink(this);
    if (starts && recall(this.workName)) this.status.textContent = words.kept;
    this.runButton.hidden = !starts;
    if (this.code.blank || recall(this.name) !== null) this.edit();
    if (this.source !== this.code.source) this.showLastResult();
    python.news.addEventListener("progress", ({ detail }) => this.busy && this.showProgress(detail));
    python.news.addEventListener("stopped", () => this.pause());
    addEventListener("storage", (event) => this.follow(event));
  }

  // Work that was begun in the other language's page goes on under the name that it has there.
  findWork() {
    const found = (names) => names.find((name) => recall(name) !== null) ?? names[0];
    this.name = found(this.names);
    this.workName = found(this.names.map((name) => `${name} work`));
  }

  // Another tab has changed this cell's work. Typing here must not undo that.
  follow({ key, newValue }) {
    if (newValue !== null && this.names.some((name) => key.includes(name))) this.findWork();
    if (key === `adaboost_teach ${this.workName}`) this.pause();
    if (key !== `adaboost_teach ${this.name}`) return;
    (this.editor ?? this.edit()).value = recall(this.name) ?? this.code.source;
    this.fit();
  }

  // The page came with the result of the lesson's code, which says nothing about the student's.
  showLastResult() {
    const last = JSON.parse(recall(`${this.name} result`));
    const fits = last?.source === this.source && last.language === document.documentElement.lang;
    this.show(fits ? last : {});
    if (!fits) this.status.textContent = words.yours;
  }

  get source() {
    return this.editor?.value ?? this.code.source ?? this.code.usable;
  }

  edit() {
    const keys = element("p", null, { id: `${this.box.id}-keys`, class: "note editor-keys" }, words.leaveEditor);
    this.editor = element("textarea", null, { "aria-label": words.editor, "aria-describedby": keys.id, autocapitalize: "off", autocorrect: "off", spellcheck: false, wrap: "off" });
    this.editor.value = recall(this.name) ?? this.code.source;
    this.box.querySelector(".highlight")?.remove();
    this.bar.before(this.editor, keys);
    // A reader who is only tabbing past has not begun to edit, and must not change the code.
    this.editor.addEventListener("focus", () => (this.escaped = true));
    for (const type of ["click", "input"]) this.editor.addEventListener(type, () => (this.escaped = false));
    this.editor.addEventListener("input", () => this.changed());
    this.editor.addEventListener("keydown", (event) => this.key(event));
    this.editor.addEventListener("beforeinput", (event) => this.indent(event));
    addEventListener("resize", () => this.fit()); // a scroll bar may come or go
    this.editButton.hidden = true;
    this.runButton.hidden = false;
    this.fit();
    return this.editor;
  }

  fit() {
    this.editor.style.height = "auto";
    this.editor.style.height = `${this.editor.scrollHeight + this.editor.offsetHeight - this.editor.clientHeight}px`;
    this.restoreButton.hidden = this.source === this.code.source || !this.code.source;
  }

  changed() {
    this.fit();
    this.outputs.classList.toggle("stale", !this.needsPython);
    this.store(this.name, this.source === this.code.source ? null : this.source);
  }

  store(name, value) {
    if (!remember(name, value)) this.status.textContent = words.notKept;
  }

  restore() {
    if (!confirm(words.sure)) return;
    this.editor.value = this.code.source;
    this.changed();
  }

  // Tab indents. Escape and then Tab leaves the editor, so that the keyboard is never trapped.
  key(event) {
    const leaving = this.escaped;
    this.escaped = event.key === "Escape";
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) this.run();
    else if (event.key === "Tab" && !event.shiftKey && !leaving) document.execCommand("insertText", false, "    ");
    else return;
    event.preventDefault();
  }

  // A phone has no Tab key, so a new line starts where Python will want it.
  indent(event) {
    if (event.inputType !== "insertLineBreak") return;
    const line = this.source.slice(0, this.editor.selectionStart).split("\n").pop();
    const spaces = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    if (!spaces) return;
    event.preventDefault();
    document.execCommand("insertText", false, `\n${spaces}`);
  }

  showProgress({ text, share }) {
    write(this.status, text);
    if (share === undefined) this.progress.removeAttribute("value");
    else this.progress.value = share;
  }

  setBusy(busy) {
    this.busy = busy;
    this.progress.hidden = !busy;
    this.stopButton.hidden = !busy;
    this.runButton.setAttribute("aria-disabled", busy);
  }

  // A link's drawing goes with the lesson's own code, whatever the student has made of that.
  run(linked = this.source === this.code.source ? this.linked : null) {
    if (!this.busy) this.running = this.runWith(linked);
    return this.running;
  }

  async runWith(linked) {
    this.setBusy(true);
    this.outputs.classList.add("stale");
    this.showProgress({ text: words.starting });
    const sourceOf = (cell) => (linked && cell.code.source) || cell.source;
    const earlier = cells.slice(0, cells.indexOf(this)).filter((cell) => !cell.code.fails).map(sourceOf);
    const kept = this.source === this.code.source ? JSON.parse(recall(this.workName)) : null;
    let focused = null;
    try {
      const source = sourceOf(this);
      // Until Python has answered, any edit that comes back is still the last drawing's.
      const result = await python.call(this.box.id, "run", source, earlier, linked ?? kept).finally(() => (this.linked = linked));
      focused = this.bar.querySelector(":focus");
      this.show(result);
      if (!this.needsPython) voice.say("result", words.done, this.spokenResult);
      if (!linked) this.keepResult(source, result);
    } catch (error) {
      this.status.textContent = error.message;
    }
    focused ??= this.bar.querySelector(":focus");
    this.link?.update();
    this.setBusy(false);
    if (focused?.hidden) this.focusAgain();
  }

  // A player is only named, since its controls would be a long list.
  get spokenResult() {
    const parts = [...this.outputs.children].map((part) => part.querySelector(".adaboost-player")?.ariaLabel ?? part.innerText);
    return parts.join("\n").slice(0, MOST_SPOKEN);
  }

  // The button that had the focus has gone, and the keys would start again from the top of the page.
  focusAgain() {
    const next = this.needsPython ? this.outputs.querySelector(".ab-question, .ab-tools button") : this.runButton;
    next.focus({ preventScroll: true });
  }

  show({ skipped, printed, error, html, player, playground, drill }) {
    this.player?.closing.abort();
    this.outputs.replaceChildren();
    this.outputs.inert = false;
    this.outputs.classList.remove("stale");
    this.status.textContent = "";
    for (const note of skipped ?? []) element("p", this.outputs, { class: "note" }, note);
    if (printed) element("pre", this.outputs, {}, printed);
    if (error) element("pre", this.outputs, { class: "error" }, error);
    if (html) element("div", this.outputs, { class: "wide" }).innerHTML = html;
    if (player) this.player = showPlayer(element("div", this.outputs, { class: "adaboost-box" }), player);
    if (playground) this.startPlayground(this.modelOf(playground));
    if (drill) showDrill({ model: this.modelOf(drill), el: this.outputs });
    this.needsPython = Boolean(playground || drill);
    this.runButton.hidden = this.needsPython && !this.editor;
  }

  startPlayground(model) {
    const box = element("div", this.outputs, { class: "adaboost-box" });
    showTools({ model, el: element("div", box) });
    this.player = mountPlayer(box, model);
    allowEdits(this.player);
    this.keep(model.get("work"));
  }

  // A model for a playground's or a drill's front end. It carries their messages to Python and back.
  modelOf(state) {
    let unanswered = 0;
    const model = new StandIn(state, async (message) => {
      unanswered++;
      const { changes, view, reply } = (await this.ask(message)) ?? { reply: message };
      unanswered--;
      // The view in an earlier answer would undo the reader's later moves.
      model.take({ ...(unanswered ? {} : view), ...changes });
      if (reply) model.tell("msg:custom", reply);
    });
    model.on("change:work", () => this.keep(model.get("work")));
    return model;
  }

  // Returns Python's answer. If there is none, it says why, and returns null.
  async ask(message) {
    const answer = await python.call(this.box.id, "receive", message).catch((error) => ({ error: error.message }));
    if (!this.needsPython) return null; // Python was stopped, and `pause` has said so
    if (answer.error || this.failed) this.status.textContent = answer.error ?? "";
    this.failed = answer.error;
    return this.failed ? null : answer;
  }

  // Text only. A player would soon fill the browser's store, which the student's code needs.
  keepResult(source, result) {
    const text = JSON.stringify({ ...result, source, language: document.documentElement.lang });
    const isText = !(result.player || result.playground || result.drill) && text.length < 20_000;
    remember(`${this.name} result`, isText ? text : null);
  }

  keep(work) {
    this.link?.follow();
    if (this.source === this.code.source && !this.linked) this.store(this.workName, JSON.stringify(work));
  }

  // Python has gone, and a playground or a drill with it. Starting again brings the work back.
  pause() {
    if (!this.needsPython) return;
    this.needsPython = false;
    this.runButton.hidden = false;
    this.player?.play(false);
    this.outputs.inert = true;
    this.status.textContent = words.kept;
    this.link?.update();
  }
}

const cells = all(".cell").map((box) => new Cell(box));
followLinks(cells);

// Selecting a worked solution by hand is hard on a phone.
for (const code of all("details:not(.folded) .highlight")) {
  button(code, words.copy, ({ target }) => {
    getSelection().selectAllChildren(code.querySelector("pre"));
    if (document.execCommand("copy")) target.textContent = words.copied;
  }, { class: "quiet" });
}
