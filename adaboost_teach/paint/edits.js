// In a playground, the pointer edits the points.

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and widget.js uses it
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
  // Taking up a tool ends Ask a spot, or the next click would only ask.
  player.on(window, "click", ({ target }) => {
    if (!player.probe.keyed || !player.box.contains(target.closest(".ab-tools"))) return;
    player.probe.useKeys(false);
    player.soon();
  });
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
