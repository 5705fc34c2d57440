// Inside a page that stands in a notebook's cell (inline.py).

const root = document.documentElement;
const frame = window.frameElement; // null in a host that keeps its frames apart
root.style.background = "Canvas";
root.dataset.theme = frame && getComputedStyle(frame).colorScheme === "dark" ? "dark" : "light";
root.style.colorScheme = root.dataset.theme;

// The frame follows the page's height, so the page must not follow the frame's.
root.style.setProperty("--around", "calc(100svh - 32em)");
new ResizeObserver(() => {
  const { height } = root.getBoundingClientRect();
  const scrollBar = innerHeight - root.clientHeight;
  if (height) frame?.setAttribute("height", Math.ceil(height + scrollBar));
}).observe(root);

// Esc, Shift+Enter and Ctrl+S still belong to Jupyter, which hears no key from inside a frame.
addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const forJupyter = key === "Escape" || (key === "Enter" && shiftKey) || (key === "s" && (ctrlKey || metaKey));
  const cell = frame?.closest(".jp-Cell");
  if (!forJupyter || !cell || event.defaultPrevented) return;
  event.preventDefault();
  cell.focus();
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
});
