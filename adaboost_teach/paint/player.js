// The player: which frame is on screen, and the keys that change it.
// `model` is the widget's state, or its stand-in outside Jupyter (stand_in.js).

const GLIDE_MS = 650;
const PLAY_MS = 1500;
const PREFETCH_BYTES = 9e6;
const SETTLE_MS = 250; // after a playground's last edit, until the rest of its round is fetched
const SWIPE_PX = 50;
const TAP_PX = 10;
const MOST_SCENES = 200; // kept in memory
const SHORT_RUN = 12; // rounds; Play goes through every step of such a run
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

// Write 3/14 as a stacked fraction, and break lines only between terms.
function typeset(parent, formula) {
  for (const words of formula.split(/(?<=[,;] +)(?! )|(?<= )(?=[+−=≈] )/)) {
    const term = element("span", parent, { class: "ab-term" });
    words.split(/(?<![\w./])(\d+\/\d+)(?![\w./])/).forEach((piece, i) => {
      if (i % 2 === 0) return term.append(piece);
      const fraction = element("span", term, { class: "ab-fraction" });
      for (const part of piece.split(/(\/)/)) element("span", fraction, {}, part);
    });
  }
}

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and each host uses it
class Player {
  constructor(model, host) {
    this.model = model;
    this.words = model.get("controls").words;
    this.steps = model.get("controls").steps;
    this.controls = new Controls(this, host);
    const stage = element("div", host, { class: "ab-stage" });
    this.root = element("div", stage, { class: "adaboost-player", tabindex: 0 });
    if (!model.get("frozen")) this.root.setAttribute("aria-label", this.words.player);
    this.table = new TableFold(this, stage);
    this.voice = new Voice(stage);
    const add = (name, parent = this.root, more = {}) => element("div", parent, { class: `ab-${name}`, ...more });
    const top = add("top");
    this.heading = add("heading", top);
    this.aside = add("note", top);
    const caption = add("caption");
    this.sentence = add("sentence", caption);
    this.formula = add("formula", caption);
    this.slots = add("panels");
    this.probe = new Probe(this);
    this.tip = add("tip", this.root, { hidden: "" });
    this.plots = [];
    this.closing = new AbortController();
    this.listen();
    this.load();
  }

  // The picture together with its controls.
  get box() {
    return this.root.closest(".adaboost-box") ?? this.root;
  }

  on(target, type, handler) {
    target.addEventListener(type, handler, { capture: true, signal: this.closing.signal });
  }

  listen() {
    const arrive = () => {
      this.revealed = false; // every visit to a step begins with its question
      this.soon();
    };
    const changes = {
      "change:round": arrive,
      "change:step": arrive,
      "change:predict": arrive,
      "change:show": () => this.soon(),
      comm_live_update: () => this.play(false),
      "change:run": () => this.load(),
      "msg:custom": (message) => this.receive(message),
    };
    for (const [name, handler] of Object.entries(changes)) this.model.on(name, handler);
    // Jupyter takes these keys for itself unless they are caught first, on the window.
    this.on(window, "keydown", (event) => this.key(event));
    const hover = (event) => event.pointerType === "touch" || event.buttons || this.point(event);
    this.on(this.root, "pointermove", hover);
    this.on(this.root, "pointerleave", (event) => event.target === this.root && hover(event));
    this.on(this.root, "pointerdown", (event) => (this.pressed = event));
    this.on(this.root, "pointerup", (event) => event.pointerType === "touch" && this.touch(event));
    // Chromium would take a swipe for a fling, and swallow the next tap to stop it.
    this.on(this.slots, "touchmove", (event) => {
      const [{ clientX, clientY }, second] = event.touches;
      const from = this.pressed;
      const across = Math.abs(clientX - from.clientX) > 2 * Math.abs(clientY - from.clientY);
      if (event.cancelable && !second && (across || this.dragged)) event.preventDefault();
    });
    this.closing.signal.onabort = () => {
      for (const [name, handler] of Object.entries(changes)) this.model.off(name, handler);
      for (const plot of this.plots) plot.remove();
      clearInterval(this.timer);
      clearTimeout(this.settling);
    };
  }

  load() {
    this.run = this.model.get("run");
    this.scenes = new Map(Object.entries(this.run.scenes).map(([m, json]) => [+m, json]));
    // A saved page may have kept only some of the rounds.
    this.kept = this.run.saved ? [...this.scenes.keys()].sort((a, b) => a - b) : null;
    if (this.run.constants !== this.constantsJson) this.constants = new Parts(this.run.constants);
    this.constantsJson = this.run.constants;
    clearTimeout(this.settling);
    // After an edit, a playground sends one round, with only the frame that is in view.
    this.partial = this.run.partial && [...this.scenes.keys()][0];
    if (this.partial) this.settling = setTimeout(() => this.request(true), SETTLE_MS);
    this.bytes = 0;
    this.asked = null;
    this.soon();
  }

  // Once the store is full, only a round's neighbours are fetched ahead, so that a step still need not wait.
  nearestMissing(round) {
    const reach = this.bytes > PREFETCH_BYTES ? 2 : this.run.rounds;
    for (let gap = 1; gap <= reach; gap++)
      for (const m of [round + gap, round - gap])
        if (m >= 1 && m <= this.run.rounds && !this.scenes.has(m)) return m;
    return null;
  }

  // Ask Python for the round in view, or else the nearest that is missing. With `whole`, a round
  // that has only its one frame counts as missing. One request at a time lets a fast slider skip rounds.
  request(whole = false) {
    if (this.asked !== null || this.run.saved) return;
    let round = this.model.get("round");
    if (this.scenes.has(round) && !(whole && round === this.partial)) {
      round = this.run.prefetch && this.nearestMissing(round);
      if (!round) return;
    }
    if (round < 1 || round > this.run.rounds) return;
    this.asked = round;
    this.model.send({ action: "scene", round, version: this.run.version });
  }

  receive({ round, version, scene }) {
    if (version !== this.run.version) return;
    if (round === this.asked) this.asked = null;
    if (!scene) return; // Python shows what went wrong
    if (this.scenes.size > MOST_SCENES) this.scenes.clear();
    this.scenes.set(round, scene);
    if (round === this.partial) this.partial = null;
    this.bytes += scene.length;
    if (round === this.model.get("round")) this.soon();
    else this.request();
  }

  set(state) {
    for (const [name, value] of Object.entries(state)) this.model.set(name, value);
    this.model.save_changes();
  }

  get asking() {
    return this.model.get("predict") && !this.revealed && this.run.rounds > 0;
  }

  roundAfter(round, way) {
    const next = this.kept ? this.kept[this.kept.indexOf(round) + way] : round + way;
    return next >= 1 && next <= this.run.rounds ? next : null;
  }

  // Go on or back, by a step or a whole round. Returns false at either end.
  move(way, wholeRound = false) {
    if (way > 0 && this.asking && !wholeRound) {
      this.revealed = true;
      this.soon();
      return true;
    }
    const { steps } = this;
    let round = this.model.get("round");
    let step = steps.indexOf(this.model.get("step"));
    if (!wholeRound) step += way;
    if (wholeRound || step < 0 || step === steps.length) round = this.roundAfter(round, way);
    if (!round) return false;
    this.set({ round, step: steps.at(step % steps.length) });
    return true;
  }

  play(playing) {
    clearInterval(this.timer);
    this.playing = playing;
    this.controls.update();
    if (this.frame && !playing) this.speak();
    if (!playing) return;
    // On the vote, play goes from vote to vote, and the boundary forms like a film.
    const film = this.run.rounds > SHORT_RUN && this.model.get("step") === "vote";
    const first = { round: this.kept?.[0] ?? 1, step: film ? "vote" : "weights" };
    if (!this.move(1, film) && this.run.rounds) this.set(first);
    const tick = () => this.move(1, film) || this.play(false);
    this.timer = setInterval(tick, film ? PLAY_MS / 6 : PLAY_MS);
  }

  askByKeys(on) {
    if (on) this.cursor?.useKeys(false);
    this.voice.say("keys", on ? this.words.asking : this.words.stepping);
    if (on) this.set({ step: "vote" });
    this.probe.useKeys(on && this.run.rounds > 0);
    this.root.focus({ preventScroll: true });
    this.soon();
  }

  fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.box.requestFullscreen();
    this.root.focus({ preventScroll: true });
  }

  key(event) {
    const { key, target } = event;
    const ours = this.model.get("alone") || this.box.contains(target);
    if (!ours || event.ctrlKey || event.metaKey || event.altKey) return;
    const takesKeys = target.closest("input:not([type=checkbox]), select, [role=slider], [contenteditable]");
    // A slider has no use for letters, and only the table needs a clicker's Page keys.
    const free = target.matches("[role=slider], [type=range]") ? /^(Page.*|.)$/ : /^Page/;
    if ((takesKeys && !free.test(key)) || target === this.table.scroller) return;
    if (key.toLowerCase() === "a" || (key === "Escape" && this.probe.keyed)) this.askByKeys(!this.probe.keyed);
    else if (this.cursor?.key(event) || this.probe.key(event)) event.preventDefault();
    else if (key in KEYS) this.move(KEYS[key], event.shiftKey);
    else if (key.toLowerCase() === "f") this.fullScreen();
    else if (key.toLowerCase() === "p") this.set({ predict: !this.model.get("predict") });
    else if (key === " " && !target.closest("button, input, summary")) this.play(!this.playing);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The plot of the points, or of a pool's table.
  get main() {
    return this.plots.find((plot) => plot.isMain);
  }

  // In a playground, the pointer edits the points unless it is asking about them.
  get editing() {
    return this.model.get("editable") && !this.probe.keyed;
  }

  // Whether pointing opens the probe's card. It would hide a chart that lights up with the point.
  get answersThePointer() {
    const linked = this.plots.some(({ isMain, panel }) => !isMain && panel.marks.some((mark) => mark.rows));
    return this.probe.ready && (this.probe.keyed || !(this.editing || linked));
  }

  // A swipe steps, and a tap points.
  touch(event) {
    const from = this.pressed;
    if (!from || (this.editing && this.main?.svg.contains(from.target))) return;
    const dx = event.clientX - from.clientX;
    const dy = event.clientY - from.clientY;
    if (Math.abs(dx) > Math.max(SWIPE_PX, 2 * Math.abs(dy))) this.move(dx < 0 ? 1 : -1);
    else if (Math.hypot(dx, dy) < TAP_PX) this.point(event);
  }

  tipText(index) {
    const { tips } = this.frame;
    return filled(tips.pattern, tips, index);
  }

  point(event) {
    const plot = this.plots.find((p) => p.svg.contains(event.target));
    const row = plot && !this.asking ? plot.rowAt(event) : null;
    if (this.answersThePointer) {
      const place = plot === this.main && plot.pointer(event);
      if (place && Math.min(place.x, place.y) >= 0) {
        this.showTip(null);
        return this.probe.ask({ ...place, row });
      }
      if (this.probe.keyed) return;
      this.probe.ask(null);
    }
    this.showTip(row);
    if (this.tip.hidden) return;
    const edge = this.root.getBoundingClientRect();
    const left = Math.min(event.clientX - edge.left + 12, edge.width - this.tip.offsetWidth);
    this.tip.style.left = `${Math.max(0, left)}px`;
    this.tip.style.top = `${event.clientY - edge.top + 18}px`;
  }

  showTip(row) {
    const index = row === null ? -1 : (this.frame.tips?.rows.indexOf(row) ?? -1);
    this.pointed = row;
    for (const plot of this.plots) plot.light(row);
    this.tip.hidden = index < 0;
    if (index >= 0) this.tip.textContent = this.tipText(index);
  }

  // Paint when the present event is over, so that a new round and a new step are drawn once.
  soon() {
    this.pending ??= Promise.resolve().then(() => {
      this.pending = null;
      this.paint();
      this.controls.update();
      this.request();
    });
  }

  paint() {
    const round = this.model.get("round");
    const step = this.model.get("step");
    let scene = this.scenes.get(round);
    if (!scene) return; // the last picture stays until this one arrives
    if (!(scene instanceof Parts)) scene = new Parts(scene, this.constants);
    this.scenes.set(round, scene);
    const frame = scene.frame(step === "vote" ? this.model.get("show") : step);
    if (round === this.partial && (!frame || this.asking)) return this.request(true);
    const sameRound = scene === this.scene;
    this.scene = scene;
    this.frame = frame;
    this.ids = this.run.ids; // of a playground's points, as they are on screen
    Object.assign(this.root.dataset, { round, step, asking: this.asking });
    this.tip.hidden = true;
    this.pointed = null;
    const glides = sameRound && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.paintWords();
    this.paintPanels(glides);
    if (step !== "vote" || !this.run.rounds) this.probe.useKeys(false);
    this.probe.show();
    if (this.dragged) this.main.light(null, this.dragged);
    const hint = this.answersThePointer && this.probe.hasPlaces ? this.words.hint : "";
    write(this.aside, this.run.note || hint);
    this.aside.classList.toggle("ab-hint", !this.run.note);
    // A screen reader passes plain keys on only to an application.
    give(this.root, "role", this.probe.keyed || this.cursor?.keyed ? "application" : "group");
    this.table.follow();
    this.speak();
  }

  // While it plays, there is time for the heading alone. The vote's sentence is the same for every chart.
  speak() {
    const { heading, sentence, formula, asking, playing, plots } = this;
    if (playing) return this.voice.follow("step", heading.textContent);
    const hasChart = this.root.dataset.step === "vote" && !asking;
    const charts = plots.filter((plot) => hasChart && !plot.isMain).map((plot) => plot.description);
    this.voice.follow("step", heading.textContent, sentence.textContent, formula.textContent, ...charts);
  }

  paintWords() {
    const { frame, asking } = this;
    write(this.heading, frame.heading);
    write(this.sentence, asking ? frame.question : frame.sentence);
    refill(this.formula, (formula) => typeset(formula, asking ? frame.given : frame.formula));
  }

  paintPanels(glides) {
    const earlier = this.plots.map((plot) => plot.panel);
    const panels = this.asking ? this.frame.asking : this.frame.panels;
    for (const spare of this.plots.splice(panels.length)) spare.remove();
    panels.forEach((panel, i) => {
      this.plots[i] ??= new Plot(this.slots, this.words, () => this.cursor?.draw());
      this.plots[i].show(panel, glides ? earlier.find(({ name }) => name === panel.name) : null);
    });
    cancelAnimationFrame(this.gliding);
    if (glides) this.glide(performance.now());
  }

  glide(start) {
    this.gliding = requestAnimationFrame(() => {
      const t = Math.min(1, (performance.now() - start) / GLIDE_MS);
      for (const plot of this.plots.filter((plot) => plot.earlier)) {
        plot.t = t;
        plot.fill();
        if (this.probe.card.hidden) plot.light(this.pointed);
      }
      if (t < 1) this.glide(start);
    });
  }
}
