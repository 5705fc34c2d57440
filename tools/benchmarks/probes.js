// Stopwatches that run inside the page, so that Playwright's own delay is not counted.

const POINTS = "[data-mark='points plus'] path";
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// After the next frame has been laid out and painted.
const painted = () =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    }));

// Until the picture that `selector` finds is another one, and that is on screen.
async function newPicture(selector) {
  const look = () => {
    const picture = document.querySelector(selector);
    return picture?.src ?? picture?.getAttribute("d");
  };
  const old = look();
  await new Promise((done) => {
    const watcher = new MutationObserver(() => look() && look() !== old && done(watcher.disconnect()));
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await document.querySelector(selector).decode?.();
  await painted();
}

function slide(key) {
  const handle = document.querySelector(".widget-slider [role=slider]");
  handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

// Thirty moves: in a long run over its last rounds, which have the most to draw.
window.timeSlider = async (rounds, selector = POINTS) => {
  const times = [];
  for (let i = -1; i < 30; i++) {
    const shown = newPicture(selector), start = performance.now();
    slide(i < 0 ? "End" : rounds > 30 || i % 4 < 2 ? "ArrowLeft" : "ArrowRight");
    await shown;
    if (i >= 0) times.push(performance.now() - start);
    await pause(200 + 7 * i); // at every phase of the screen's refresh
  }
  return times;
};

// Up to thirty moves, towards the farther end, so that no value is met twice.
window.timeLessonSlider = async (selector) => {
  const { noUiSlider } = document.querySelector(".widget-slider .noUi-target");
  const { range: { min, max }, step } = noUiSlider.options;
  const start = Number(noUiSlider.get(true));
  const key = max - start > start - min ? "ArrowRight" : "ArrowLeft";
  const moves = Math.min(30, Math.round(Math.max(max - start, start - min) / step));
  const times = [];
  for (let i = 0; i < moves; i++) {
    const shown = newPicture(selector), began = performance.now();
    slide(key);
    // Two values may have the same picture, and then there is nothing to time.
    if (await Promise.race([shown.then(() => true), pause(1500)])) times.push(performance.now() - began);
    await pause(200 + 7 * i);
  }
  return times;
};

window.timeRunAll = async () => {
  const start = performance.now();
  await jupyterapp.commands.execute("notebook:run-all-cells");
  return performance.now() - start;
};

window.firstPoint = () => {
  const path = document.querySelector(POINTS);
  const { x, y } = path.getPointAtLength(0).matrixTransform(path.getScreenCTM());
  return [x + 2, y];
};

window.timeDrag = async (selector = POINTS) => {
  let start;
  addEventListener("pointermove", () => (start = performance.now()), { capture: true, once: true });
  await newPicture(selector);
  return performance.now() - start;
};

window.burst = async (moves, apart) => {
  let blank = 0, frames = 0, watching = true;
  (function watch() {
    frames++;
    if (!document.querySelector(POINTS)?.getBoundingClientRect().width) blank++;
    if (watching) requestAnimationFrame(watch);
  })();
  for (let i = 0; i < moves; i++) await pause(apart, slide("ArrowRight"));
  await pause(1500);
  watching = false;
  return [blank, frames, document.querySelector(".adaboost-player").dataset.round];
};

window.timeCell = async (code) => {
  await jupyterapp.commands.execute("notebook:insert-cell-below");
  jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code);
  window.received = 0;
  const shown = newPicture(POINTS), start = performance.now();
  jupyterapp.commands.execute("notebook:run-cell");
  await shown;
  return performance.now() - start;
};

window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => (window.received += data.byteLength ?? data.length));
  }
};
