// A lesson's slider (slider.py), in Jupyter, in a deck and on the website.
/* oxlint-disable no-unused-vars */

const PHONE_WIDTH = 560; // pixels

const addressOf = (frame) => `data:image/svg+xml,${encodeURIComponent(frame.svg)}`;

// A drawing over its sentence. It calls `reshaped` when it needs the other form of the frames.
class Drawing {
  form = "wide";

  constructor(box, alt, reshaped) {
    this.alt = alt;
    this.image = element("img", box, { class: "ab-drawing" });
    this.caption = element("p", box, { class: "ab-reading", role: "status" });
    new ResizeObserver(([{ contentRect: { width } }]) => {
      const form = width < PHONE_WIDTH ? "narrow" : "wide";
      if (!width || form === this.form) return;
      this.form = form;
      reshaped();
    }).observe(box);
  }

  // A frame that failed has only a sentence, which says why.
  show(frame) {
    if (frame === this.shown) return;
    this.shown = frame;
    this.image.style.visibility = frame.svg ? "" : "hidden";
    if (frame.svg) this.image.src = addressOf(frame);
    this.image.alt = this.alt || frame.sentence;
    this.caption.textContent = frame.sentence;
  }

  // Once the reader rests, have the browser read the frames that a step would show.
  prepare(...frames) {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      this.next = frames.filter((frame) => frame?.svg).map((frame) => element("img", null, { src: addressOf(frame) }));
    }, 60);
  }
}

// A slider that has all of its frames. It returns a function that moves it.
function mountSlider(box, state) {
  box.classList.add("ab-slider");
  const label = element("label", box, {}, state.name);
  const input = element("input", label, { type: "range", max: state.values.length - 1, "aria-label": state.name });
  const readout = element("span", label, { "aria-hidden": true });
  const drawing = new Drawing(box, state.alt, () => moveTo(input.valueAsNumber));
  function moveTo(k) {
    const number = String(state.values[k]).replace("-", "−");
    input.value = k;
    input.ariaValueText = number;
    readout.textContent = number;
    const frames = state[drawing.form];
    drawing.show(frames[k]);
    drawing.prepare(frames[k - 1], frames[k + 1]);
  }
  input.addEventListener("input", () => moveTo(input.valueAsNumber));
  moveTo(state.start);
  return moveTo;
}
