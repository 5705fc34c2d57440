// Looks after the box around any of this package's widgets (live.py).

export default {
  render({ model, el }) {
    el.textContent = model.get("words");
    el.setAttribute("role", "status");
    const box = () => el.closest(".ab-live");
    const closing = new AbortController();
    const options = { capture: true, signal: closing.signal };

    // With no kernel, the controls would move and the picture would not follow.
    const kernel = model.widget_manager?.kernel;
    const showIfGone = () => {
      const gone = box()?.matches(".jupyter-widgets-disconnected") || Boolean(kernel?.isDisposed);
      box()?.classList.toggle("ab-gone", gone);
      for (const part of box()?.children ?? []) part.inert = gone && part !== el;
    };
    const soon = () => queueMicrotask(showIfGone); // once ipywidgets has marked the box
    model.on("comm_live_update", soon);
    kernel?.disposed?.connect(soon);

    // A double click on "Next round" means one round.
    window.addEventListener("click", (event) => {
      if (event.detail > 1 && box()?.contains(event.target.closest?.(".ab-once"))) event.stopPropagation();
    }, options);

    return () => {
      closing.abort();
      kernel?.disposed?.disconnect(soon);
    };
  },
};
