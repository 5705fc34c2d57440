// In a playground, the pointer edits the points.

const DRAG_PX = 4; // a pointer that moves less than this is clicking

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and each host uses it
function allowEdits(player) {
  const { root, model } = player;
  let held = null; // the press that is going on
  let clicked = null; // the last press, if it did not move
  let nextMove = null; // while Python trains, only the latest move of a drag is kept
  let busy = false;

  function sendMove() {
    busy = nextMove !== null;
    if (nextMove) model.send(nextMove);
    nextMove = null;
  }

  // The mark under the pointer moves at once. The rest of the picture follows from Python.
  function markDrag(spot) {
    player.dragged = spot;
    player.main.light(null, spot);
  }

  model.on("change:run", sendMove);
  root.classList.add("ab-editable");
  player.cursor = new Cursor(player);
  // Taking up a tool ends Ask a spot, or the next click would only ask.
  player.on(window, "click", ({ target }) => {
    if (!player.probe.keyed || !player.box.contains(target.closest(".ab-tools"))) return;
    player.probe.useKeys(false);
    player.soon();
  });
  // The browser's own undo would take back the last typing, anywhere on the page.
  player.on(window, "keydown", (event) => {
    const { key, ctrlKey, metaKey, target } = event;
    if (key !== "z" || !(ctrlKey || metaKey) || !player.box.contains(target) || target.isContentEditable) return;
    event.preventDefault();
    player.cursor.send({ undo: true });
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
    if (!held.moved && Math.hypot(px - held.start.px, py - held.start.py) < DRAG_PX) return;
    nextMove = { action: "drag", id: held.id, x, y, same_drag: held.moved };
    held.moved = true;
    markDrag({ x, y });
    if (!busy) sendMove();
  });
  player.on(root, "pointerup", () => {
    if (held?.moved) {
      sendMove();
      markDrag(null);
    }
    clicked = held?.moved ? null : held;
    held = null;
  });
  // A double click is one edit. Its second click would meet whatever lay below.
  player.on(root, "click", (event) => {
    if (clicked && event.detail < 2) model.send({ action: "click", id: clicked.id, x: clicked.start.x, y: clicked.start.y });
    clicked = null;
  });
  player.on(root, "pointercancel", () => {
    held = null;
    player.dragged = null;
  });
}
