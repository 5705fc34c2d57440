// A page inside a deck. The two talk by messages, because Jupyter serves each in a sandbox. See pages/slides.js.
/* oxlint-disable no-unused-vars */

const inADeck = ["slide", "paper"].includes(window.name); // the second is the one that is printed
const CLICKER = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

function followDeck(showMoment) {
  if (!inADeck) return;
  document.documentElement.classList.add("ab-slide", `ab-${window.name}`);
  addEventListener("keydown", passOnClick, { capture: true });
  addEventListener("message", ({ source, data }) => {
    if (source === parent && typeof data === "object") showMoment(data); // reveal.js sends words of its own
  });
}

// After a mouse click in this page, the keys come here. The clicker's belong to the deck.
function passOnClick(event) {
  if (!(event.key in CLICKER) || event.shiftKey) return;
  if (event.target.closest(".ab-table") && !event.key.startsWith("Page")) return; // they open it, and scroll it
  event.preventDefault();
  event.stopImmediatePropagation();
  parent.postMessage({ click: CLICKER[event.key] }, "*");
}
