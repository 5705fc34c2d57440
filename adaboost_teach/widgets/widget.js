// The player inside Jupyter. In a playground, the pointer also edits the points.

function allowEdits(player) {
  const { root, model } = player;
  let held = null, clicked = null, waiting = null, busy = false;
  // While Python retrains, only the latest move of a drag is kept.
  const sendMove = () => {
    busy = waiting !== null;
    if (waiting) model.send(waiting);
    waiting = null;
  };
  model.on("change:run", sendMove);
  root.classList.add("ab-editable");
  player.on(root, "pointerdown", (event) => {
    const plot = player.main;
    if (!player.editing || event.button !== 0 || !plot?.svg.contains(event.target)) return;
    const start = plot.pointer(event);
    if (Math.min(start.x, start.y) < 0) return; // on an axis
    held = { id: player.ids[plot.rowAt(event)] ?? null, start, moved: false };
    busy = false;
    root.setPointerCapture(event.pointerId); // a drag may leave the picture
  });
  player.on(root, "pointermove", (event) => {
    if (!held || held.id === null) return;
    const { px, py, x, y } = player.main.pointer(event);
    if (!held.moved && Math.hypot(px - held.start.px, py - held.start.py) < 4) return;
    waiting = { edit: "move", id: held.id, x, y, same_drag: held.moved };
    held.moved = true;
    player.main.light(null, (player.dragged = { x, y })); // at once; the rest follows from Python
    if (!busy) sendMove();
  });
  player.on(root, "pointerup", () => {
    if (held?.moved) sendMove();
    if (held?.moved) player.main.light(null, (player.dragged = null));
    clicked = held?.moved ? null : held;
    held = null;
  });
  // A double click is one edit. Its second click would meet whatever lay below.
  player.on(root, "click", (event) => {
    if (clicked && event.detail < 2)
      model.send({ edit: "click", id: clicked.id, x: clicked.start.x, y: clicked.start.y });
    clicked = null;
  });
  player.on(root, "pointercancel", () => (held = player.dragged = null));
}

// Mend the ipywidgets around the picture, once they are on the page.
function mendWidgets(player) {
  let focused;
  player.on(window, "focusin", (event) => (focused = event.target));
  // Toggle buttons are made anew on every change, and drop the focus.
  const rebuilt = new MutationObserver((changes) => {
    const group = changes.find(({ removedNodes }) => [...removedNodes].includes(focused))?.target;
    group?.querySelector(".mod-active")?.focus({ preventScroll: true });
  });
  const shown = new ResizeObserver(() => {
    player.box.tabIndex = -1; // a click between the controls keeps the keys here
    for (const group of player.box.querySelectorAll(".widget-toggle-buttons"))
      rebuilt.observe(group, { childList: true, subtree: true });
  });
  shown.observe(player.root);
  player.closing.signal.addEventListener("abort", () => [shown, rebuilt].forEach((o) => o.disconnect()));
}

export default {
  render({ model, el }) {
    const player = new Player(model, el);
    mendWidgets(player);
    if (model.get("editable")) allowEdits(player);
    return () => player.closing.abort();
  },
};
