// A saved page: one player, which has the keys to itself.

const main = document.querySelector("main");
const mounted = unpacked(main.dataset.packed).json().then(start);
followDeck(showMoment);

function start(state) {
  document.getElementById("no-scripts").remove();
  for (const part of document.querySelectorAll("main, footer")) part.hidden = false;
  const player = mountPlayer(main, new StandIn({ ...state, alone: true }));
  const inANotebook = window.name === "notebook"; // see widgets/inline.py
  if (!inADeck && !inANotebook) player.root.focus({ preventScroll: true });
  return player;
}

async function showMoment({ round, step, revealed }) {
  const player = await mounted;
  player.set({ round, step });
  player.revealed = revealed;
  player.soon();
}
