// What every page has: the menu, the theme, its players and its sliders. None needs Python.

const words = JSON.parse(document.body.dataset.words);
const READING_LINE = 80; // pixels from the top, clear of the header
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A page that is opened from a folder may load scripts, but may fetch nothing.
function loadScript(src, parent = document.head) {
  return new Promise((loaded, failed) => {
    const script = element("script", parent, { src });
    script.addEventListener("load", loaded);
    script.addEventListener("error", () => failed(Error(words.notLoaded)));
  });
}

// `remember` returns false if this browser keeps nothing.
function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`adaboost_teach ${name}`);
    else localStorage.setItem(`adaboost_teach ${name}`, value);
    return true;
  } catch {
    return false;
  }
}

// oxlint-disable-next-line no-unused-vars -- cells.js uses it
function recall(name) {
  try {
    return localStorage.getItem(`adaboost_teach ${name}`);
  } catch {
    return null;
  }
}

function showPlayer(box, state) {
  box.classList.toggle("frozen", Boolean(state.frozen));
  const player = mountPlayer(box, new StandIn(state));
  if (state.frozen) player.root.removeAttribute("tabindex");
  if (state.frozen) player.key = () => {}; // the arrows go on scrolling the page
  return player;
}

// The reverse of _packed in in_kernel.py.
window.playerData = async (script, packed) => {
  const { run, controls, kinds } = await unpacked(packed).json();
  const queues = kinds.map((parts) => parts.values());
  for (const [m, scene] of Object.entries(run.scenes)) run.scenes[m] = scene.map((kind) => queues[kind].next().value);
  const box = script.parentElement;
  const state = { ...JSON.parse(box.dataset.view), run, controls };
  showPlayer(box, state);
  box.dispatchEvent(new CustomEvent("arrived", { detail: state })); // for essay.js
  returnToPlace?.();
};

window.sliderData = async (script, packed) => {
  mountSlider(script.parentElement, await unpacked(packed).json());
  returnToPlace?.();
};

// A notebook installs the package from this site. See NO_ADDRESS in alone.py.
const NO_ADDRESS = "ADDRESS-OF-THE-WEBSITE/";
const ADDRESS = new URL("..", document.currentScript.src).href.replaceAll("(", "%28").replaceAll(")", "%29");

function saveNotebook(text, from) {
  const name = decodeURIComponent(from.split("/").pop());
  const notebook = new Blob([text.replaceAll(NO_ADDRESS, () => ADDRESS)], { type: "application/x-ipynb+json" });
  element("a", null, { href: URL.createObjectURL(notebook), download: name }).click();
}

// From a folder, a browser shows a linked notebook as text. What a script hands over, it saves.
window.notebookData = async (script, packed) => saveNotebook(await unpacked(packed).text(), script.src.replace(/\.js$/, ""));

async function downloadNotebook(href) {
  if (location.protocol === "file:") return loadScript(`${href}.js`);
  const text = await fetch(href).then((reply) => reply.text()).catch(() => "");
  if (text.includes(NO_ADDRESS)) saveNotebook(text, href);
  else element("a", null, { href, download: "" }).click(); // the browser saves it, or says why not
}

for (const link of all('.files a[download][href$=".ipynb"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    downloadNotebook(link.href);
  });
}

for (const box of all("[data-player], [data-slider]")) {
  const script = box.dataset.player ?? box.dataset.slider;
  loadScript(script, box).catch((error) => element("p", box, { class: "note" }, error.message));
}

document.getElementById("theme").addEventListener("click", () => {
  const page = document.documentElement.dataset;
  page.theme = page.theme === "dark" ? "light" : "dark";
  remember("theme", page.theme);
});
const menu = document.getElementById("menu");
const contents = document.getElementById("contents");
const menuIsOpen = () => document.body.classList.contains("menu-open");

function showMenu(open) {
  menu.setAttribute("aria-expanded", document.body.classList.toggle("menu-open", open));
  const here = contents.querySelector("[aria-current]");
  if (here && here.offsetTop + here.offsetHeight > contents.clientHeight) contents.scrollTop = here.offsetTop;
}
showMenu(false);
menu.addEventListener("click", () => {
  showMenu(!menuIsOpen());
  if (menuIsOpen()) (contents.querySelector("[aria-current]") ?? contents.querySelector("a")).focus({ preventScroll: true });
});
// An open menu covers the page, so it closes when the reader goes elsewhere.
for (const type of ["click", "focusin"])
  addEventListener(type, ({ target }) => menuIsOpen() && !target.closest?.("#menu, #contents") && showMenu(false));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menuIsOpen()) return;
  showMenu(false);
  menu.focus();
});

// What is too wide for the page scrolls sideways, and so the keys must be able to reach it.
new ResizeObserver(() => {
  for (const box of all("main :is(pre, .wide, .katex-display)"))
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
}).observe(document.querySelector("main"));

// Keep the reader's place when the phone is turned, the page is loaded again or the language is switched.
// Pixels would not do, because the players and editors come later and change the page's height.
const blocks = all("main > :not(.essay), .beat");
let place = 0; // the block at the top
let past = 0; // the share of it that has gone by
let width = innerWidth;
let returnToPlace = null;

function goTo(k, share) {
  const block = blocks[k]?.getBoundingClientRect();
  if (k > 0 && block) scrollBy(0, block.top + share * block.height - READING_LINE);
}

// Again as each player arrives, until the reader moves.
function holdPlace(k, share) {
  returnToPlace = () => requestAnimationFrame(() => returnToPlace && goTo(k, share));
  returnToPlace();
  document.fonts.ready.then(returnToPlace);
}
for (const move of ["wheel", "pointerdown", "keydown", "input", "hashchange"]) addEventListener(move, () => (returnToPlace = null), { capture: true });

addEventListener("scroll", () => {
  if (innerWidth !== width) return;
  place = blocks.findIndex((block) => block.getBoundingClientRect().bottom > READING_LINE);
  const block = blocks[place]?.getBoundingClientRect();
  past = block ? (READING_LINE - block.top) / block.height : 0;
});
addEventListener("resize", () => {
  if (innerWidth !== width && scrollY) holdPlace(place, past);
  width = innerWidth;
});

// Whenever the reader rests, because a phone may drop a page with no warning.
let resting;
addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(() => history.replaceState({ place, past }, ""), 150);
});
for (const link of all(".switch")) link.addEventListener("click", () => scrollY && (link.hash = `at-${place}`));
if (history.state) holdPlace(history.state.place, history.state.past);
else if (location.hash.startsWith("#at-")) holdPlace(Number(location.hash.slice(4)), 0);
