// A lesson's drawing in Jupyter. While it is in view, it asks Python for the frames around the
// slider's value, nearest first, so that a move seldom waits. It asks for one at a time, so a
// cell that is run waits for one frame at most.

const REACH = 100; // steps to each side
const SECONDS_AHEAD = 10; // of Python's time, after each move
const MOST_KEPT = 1000; // frames
const PATIENCE = 2000; // ms; after that, a move asks again, in case the reply was lost

export default {
  render({ model, el }) {
    const { low, high, step, first } = model.get("setup");
    const drawing = new Drawing(el, model.get("alt"), refresh);
    // Counted in steps, because a float slider may give 0.30000000000000004 for 0.3.
    const stepsTo = (value) => Number(((value - low) / step).toFixed(6));
    const keyOf = (value) => `${drawing.form} ${stepsTo(value)}`;
    const frames = new Map([[keyOf(first.value), first]]);
    let secondsLeft = SECONDS_AHEAD;
    let isInView = false;
    let askedAt = -Infinity;

    function nearestMissing() {
      const here = Math.round(stepsTo(model.get("value")));
      for (let gap = 0; gap <= REACH; gap++) {
        for (const k of [here + gap, here - gap]) {
          const value = low + k * step;
          if (k >= 0 && k <= stepsTo(high) && !frames.has(keyOf(value))) return value;
        }
      }
    }

    function ask(value, isAhead) {
      if (value === undefined || performance.now() - askedAt < PATIENCE) return;
      askedAt = performance.now();
      model.send({ key: keyOf(value), value, narrow: drawing.form === "narrow", isAhead });
    }

    function refresh() {
      const value = model.get("value");
      const frame = frames.get(keyOf(value));
      if (!frame) return ask(value, false);
      drawing.show(frame);
      drawing.prepare(frames.get(keyOf(value - step)), frames.get(keyOf(value + step)));
      if (isInView && secondsLeft > 0) ask(nearestMissing(), true);
    }

    model.on("msg:custom", ({ key, frame, seconds, declined }) => {
      askedAt = -Infinity;
      secondsLeft = declined ? 0 : secondsLeft - seconds;
      if (frames.size > MOST_KEPT) frames.clear();
      if (!declined) frames.set(key, frame);
      refresh();
    });
    model.on("change:value", () => {
      const key = keyOf(model.get("value"));
      if (!frames.get(key)?.svg) frames.delete(key); // the reader may have mended what failed
      secondsLeft = SECONDS_AHEAD;
      refresh();
    });
    const view = new IntersectionObserver((changes) => {
      isInView = changes.at(-1).isIntersecting;
      refresh();
    });
    view.observe(el);
    drawing.show(first);
    return () => view.disconnect();
  },
};
