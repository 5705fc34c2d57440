// A visual essay: its picture shows the moment of the beat that is being read. See essay.py.

const FADE = { duration: 450, easing: "ease-out", fill: "backwards" };
const RING_DELAY_MS = 400; // first the cut, and then what it gets wrong

class Essay {
  constructor(section, state) {
    this.stage = section.querySelector(".stage");
    this.beats = all(".beat", section);
    this.player = new Player(new StandIn({ ...state, predict: false }), this.stage);
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.follow());
    for (const beat of this.beats) this.describe(beat);
    this.follow();
  }

  // A beat with no picture of its own is described in the player's words.
  describe(beat) {
    if (beat.querySelector("img, [data-player]")) return;
    const { round, step } = beat.dataset;
    const { model, run, constants } = this.player;
    const frame = new Parts(run.scenes[round], constants).frame(step === "vote" ? model.get("show") : step);
    element("p", beat, { class: "described" }, frame.panels[0].summary);
  }

  // A beat is being read once its first line is well inside the room that the picture leaves.
  get reading() {
    const picture = this.stage.getBoundingClientRect();
    const isAbove = picture.left < this.beats[0].getBoundingClientRect().right;
    const top = isAbove ? READING_LINE + picture.height : READING_LINE;
    const line = top + 0.6 * (innerHeight - top);
    return this.beats.findLast((beat) => beat.getBoundingClientRect().top < line) ?? this.beats[0];
  }

  async follow() {
    const beat = this.reading;
    if (beat === this.beat) return;
    this.beat = beat;
    for (const each of this.beats) each.classList.toggle("aside", each !== beat);
    const before = new Set(this.layers.map((layer) => layer.innerHTML));
    this.player.set({ round: Number(beat.dataset.round), step: beat.dataset.step });
    await this.player.pending;
    if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const layer of this.layers.filter((layer) => !before.has(layer.innerHTML))) {
      const delay = /ring|mistake/.test(layer.dataset.mark) ? RING_DELAY_MS : 0;
      layer.animate({ opacity: [0, 1] }, { ...FADE, delay });
    }
  }

  // All that fades in when it is new. The points stay in sight, and the player has them grow.
  get layers() {
    return all("[data-mark]:not([data-mark='points plus'], [data-mark='points minus'])", this.stage);
  }
}

// Each essay is told on the first player after it.
const players = all("[data-player]").filter((box) => !JSON.parse(box.dataset.view).frozen);
for (const section of all(".essay")) {
  const box = players.find((box) => section.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);
  box.addEventListener("arrived", ({ detail }) => new Essay(section, detail));
  box.addEventListener("error", () => section.classList.remove("live"), { capture: true });
}
