// The player inside Jupyter.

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
