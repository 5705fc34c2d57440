// Looks after the box around any of this package's widgets (live.py).

const NARROW = 560; // pixels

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

    // This element is hidden, so it is the box that tells when the parts are on the page.
    const sizes = new ResizeObserver(([{ contentRect: { width } }]) => {
      // Sliders have no accessible name, and Notebook 7 takes their keys.
      for (const handle of box()?.querySelectorAll(".widget-slider [role=slider]") ?? []) {
        handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
        handle.setAttribute("data-lm-suppress-shortcuts", "true");
      }
      if (!width || model.get("narrow") === width < NARROW) return;
      model.set("narrow", width < NARROW);
      model.save_changes();
    });
    const watch = () => closing.signal.aborted || (box() ? sizes.observe(box()) : requestAnimationFrame(watch));
    watch();

    return () => {
      sizes.disconnect();
      closing.abort();
      kernel?.disposed?.disconnect(soon);
    };
  },
};
