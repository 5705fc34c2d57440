// A saved page: one player, which has the keys to itself.

const state = JSON.parse(document.getElementById("state").textContent);
document.getElementById("no-scripts").remove();
for (const part of document.querySelectorAll("main, footer")) part.hidden = false;

const player = mountPlayer(document.querySelector("main"), new StandIn({ ...state, alone: true }));
followDeck(showMoment);
const inANotebook = window.name === "notebook"; // see widgets/inline.py
if (!inADeck && !inANotebook) player.root.focus({ preventScroll: true });

function showMoment({ round, step, revealed }) {
  player.set({ round, step });
  player.revealed = revealed;
  player.soon();
}
