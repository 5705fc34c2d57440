// A saved page: one player, which has the keys to itself.

const state = JSON.parse(document.getElementById("state").textContent);
document.getElementById("no-scripts").remove();
for (const part of document.querySelectorAll("main, footer")) part.hidden = false;

// A deck and its players talk by messages, because Jupyter serves each in a sandbox. See pages/slides.js.
const inADeck = window.name === "slide";
const CLICKER = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
if (inADeck) {
  document.documentElement.classList.add("ab-slide");
  addEventListener("keydown", passOnClick, { capture: true });
  addEventListener("message", ({ source, data }) => source === parent && showMoment(data));
}

const player = mountPlayer(document.querySelector("main"), new StandIn({ ...state, alone: true }));
const inANotebook = window.name === "notebook"; // see widgets/inline.py
if (!inADeck && !inANotebook) player.root.focus({ preventScroll: true });

// After a mouse click in a player, the keys go there. The clicker's belong to the deck.
function passOnClick(event) {
  if (!(event.key in CLICKER) || event.shiftKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  parent.postMessage({ click: CLICKER[event.key] }, "*");
}

function showMoment({ round, step, revealed }) {
  player.set({ round, step });
  player.revealed = revealed;
  player.soon();
}
