// A page with one slider.

const main = document.querySelector("main");
const mounted = unpacked(main.dataset.packed).json().then((state) => mountSlider(main, state));
followDeck(async ({ frame }) => (await mounted)(frame));
